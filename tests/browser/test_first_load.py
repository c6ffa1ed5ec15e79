"""What a browser fetches to open a table: how much, and what it keeps."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.encounters import DUEL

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
