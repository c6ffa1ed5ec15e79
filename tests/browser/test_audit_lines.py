"""A line of the story: opening it, sharing it, contesting it, and seeing it undone."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP, Browsers
from tests.browser.encounters import DUEL
from tests.browser.replay_page import Replay, ask_why, contest, parried, reload
from tests.support.processes import Server

# The spy, whom the party does not see, rolls for initiative before Cleo does.
UNRANKED = """
rules = "action-points"
map = "..#."
combatants = [
  { id = "spy", name = "Spy", side = "foes", at = [3, 0] },
  { id = "cleo", name = "Cleo", side = "party", at = [1, 0] },
  { id = "ada", name = "Ada", side = "party", at = [0, 0] },
]
"""


@pytest.fixture
def struck(duel):
    gm, ada = duel
    parried(gm, ada)
    gm.choose("pass")
    expect(ada.headline).to_have_text("Your turn, Ada")
    return gm, ada


def test_a_link_from_the_gms_filtered_view_holds_no_secret_and_opens_on_the_same_event(browsers):
    gm = browsers.host(UNRANKED)
    ada = browsers.join(gm.invite("Ada"), LAPTOP)
    gm.start()
    replay = Replay.opened_from(gm)
    replay.choose("View as", "Spy")
    expect(replay.token("spy")).to_be_visible()
    expect(replay.token("cleo")).to_have_count(0)
    assert "spy" not in replay.page.get_by_label("Link to this moment").input_value()
    replay.choose("View as", "GM")
    expect(replay.token("cleo")).to_be_visible()
    replay.go_to("Cleo rolls", under="rolled for initiative")
    replay.choose("Combatant", "Spy")
    link = replay.page.get_by_label("Link to this moment").input_value()
    assert set(parse_qs(urlsplit(link).query)) == {"at", "event"}
    replay.page.wait_for_function("() => history.state?.who === 'spy'")
    assert replay.page.url == link
    replay.page.reload()
    expect(replay.page.get_by_role("combobox", name="Combatant")).to_have_value("spy")

    ada.page.goto(link)
    expect(Replay(ada.page).caption).to_contain_text("Cleo rolls")
    replay.go_to("Spy rolls")
    ada.page.goto(replay.page.get_by_label("Link to this moment").input_value() + "&as=gm")
    expect(ada.page.get_by_text("Ada was not told the line")).to_be_visible()
    expect(ada.page.locator("body")).not_to_contain_text("Spy")

    replay.page.goto(link + "&tv")
    expect(replay.caption).to_contain_text("Cleo rolls")
    expect(replay.token("spy")).to_have_count(0)


def test_the_gm_downloads_the_spectators_replay_unless_they_choose_their_own(struck):
    replay = Replay.opened_from(struck[0])
    assert b"Lurker" not in replay.download("Download the replay")
    replay.choose("The replay as seen by", "GM")
    expect(replay.page.get_by_text("It holds every secret").first).to_be_visible()
    assert b"Lurker" in replay.download("Download the replay")


def test_any_line_explains_the_blow_and_the_gms_dialog_opens_on_the_contested_one(struck):
    gm, ada = struck
    roll = ada.story().get_by_role("group").filter(has_text="for attack")
    roll.locator("summary").click()
    expect(roll.get_by_role("row").filter(has_text="d20")).to_have_count(2)
    dialog = ask_why(ada, "Bram rolls for parry")
    expect(dialog.get_by_role("list", name="Causes")).to_contain_text("Ada attacks Bram")
    expect(dialog.get_by_role("article")).to_contain_text(["for attack", "Withheld: the bonuses", "parries"])
    expect(dialog.get_by_role("list", name="Reactions")).to_contain_text("Cleo")
    contest(dialog, "That parry is too high")
    gm.page.get_by_role("button", name="Rule on it").click()
    expect(gm.page.get_by_role("dialog").locator(".sentence[aria-current=true]")).to_contain_text("for parry")


def test_an_undone_line_is_struck_out_and_offers_no_contest_until_it_is_redone(struck):
    gm, ada = struck
    ada.open_pane("Sheet")
    ada.pane.get_by_role("group", name="defense").get_by_role("button", name="never").click()
    dialog = ask_why(ada, "Bram parries")
    expect(dialog.get_by_role("button", name="Contest")).to_be_visible()
    for _ in range(2):
        gm.settle()
        gm.page.get_by_role("button", name="Undo").click()
    expect(dialog).to_contain_text("This was undone")
    expect(dialog.get_by_role("button", name="Contest")).to_have_count(0)
    gone = gm.told().get_by_role("deletion")
    expect(gone.filter(has_text="Bram parries")).to_have_count(1)
    expect(gm.story()).to_contain_text("standing order")
    expect(gone.filter(has_text="standing order")).to_have_count(0)

    gm.page.get_by_role("button", name="Redo").click()
    expect(gone.filter(has_text="Bram parries")).to_have_count(0)
    expect(dialog.get_by_role("button", name="Contest")).to_be_visible()


def test_back_closes_an_explanation_and_half_typed_chat_is_kept(struck):
    _, ada = struck
    page, table = ada.page, ada.page.url
    ada.story()
    page.get_by_label("Chat").fill("I was about to")
    steps = page.evaluate("history.length")
    for close in (page.go_back, page.get_by_role("button", name="Close").click, page.go_back):
        dialog = ask_why(ada, "Bram parries")
        expect(dialog).to_contain_text("Ada attacks")
        close()
        expect(dialog).to_be_hidden()
        page.wait_for_function("() => !history.state?.dialogs")
    assert (page.url, page.evaluate("history.length")) == (table, steps + 1)

    ada.open_pane("Map")
    ada.story()
    expect(page.get_by_label("Chat")).to_have_value("I was about to")
    reload(ada)
    ada.story()
    expect(page.get_by_label("Chat")).to_have_value("I was about to")


def test_a_link_that_the_gm_copies_starts_with_the_players_address(chromium, tmp_path):
    with Server(tmp_path, "--public-url", "https://table.example.org") as server:
        browsers = Browsers(chromium, server)
        link = Replay.opened_from(browsers.host(DUEL)).page.get_by_label("Link to this moment").input_value()
        browsers.close()
    assert link.startswith("https://table.example.org/t/")
