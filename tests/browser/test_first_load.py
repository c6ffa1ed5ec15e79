"""What a browser fetches to open a table: how much, and what it keeps."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.browsers import Browsers
from tests.browser.encounters import DUEL
from tests.support.limited_server import with_limits
from tests.support.processes import Server

FETCHED = """["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .map(({ name, transferSize }) => [name, transferSize])"""


def fetched(page):
    """The bytes that crossed the network for each path, with headers. What came from the cache has none."""
    return {urlsplit(url).path: size for url, size in page.evaluate(FETCHED)}


def scripts(page):
    return {path: size for path, size in fetched(page).items() if path.endswith(".js")}


def test_a_players_first_load_is_under_150_kb_and_leaves_out_the_gms_script(duel):
    gm, ada = duel
    print(f"A player fetches {sum(fetched(ada.page).values()):,} bytes.")
    assert all(scripts(ada.page).values())
    assert sum(fetched(ada.page).values()) < 150_000
    assert scripts(ada.page).keys() < scripts(gm.page).keys()


def test_no_script_is_fetched_a_second_time(browsers):
    gm = browsers.host(DUEL)
    first = scripts(gm.page)
    gm.page.reload()
    browsers.seated(gm.page)
    assert scripts(gm.page) == dict.fromkeys(first, 0)


def test_the_gm_is_told_if_their_script_does_not_load(browsers):
    page = browsers.host(DUEL).page
    named = page.evaluate("[...document.scripts].map(({ src }) => src)")
    page.route(lambda url: "/chunk-" in url and url not in named, lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("alert")).to_have_text("This did not load. Reload the page to try again.")
    browsers.excuse("ERR_FAILED")
    page.unroute_all()
    page.reload()
    browsers.seated(page)


def test_the_start_of_a_long_story_comes_when_it_is_asked_for(chromium, tmp_path):
    with Server(tmp_path, program=with_limits(PAGE_OF_LINES=2)) as server:
        browsers = Browsers(chromium, server)
        gm = browsers.host(DUEL)
        for words in ("First words", "Second words", "Third words"):
            gm.say(words)
            expect(gm.story()).to_contain_text(words)
        gm.page.reload()
        expect(gm.story()).to_contain_text("Third words")
        expect(gm.story()).not_to_contain_text("First words")
        gm.story().get_by_role("button", name="Show earlier").click()
        expect(gm.story().get_by_text(re.compile("(First|Second|Third) words"))).to_contain_text(
            ["First", "Second", "Third"]
        )
        expect(gm.story().get_by_text("Second words")).to_have_count(1)
        expect(gm.story().get_by_role("button", name="Show earlier")).to_be_hidden()
        browsers.close()
    assert browsers.console_errors == server.errors == []
