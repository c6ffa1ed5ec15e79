"""The recap of a fight, on phones, the GM's page, the TV and in the replay."""

from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP, PHONE
from tests.browser.replay_page import Replay
from tests.browser.scripted import Scripted
from tests.browser.test_accessibility import assert_usable
from tests.browser.test_audience import TV
from tests.browser.test_sharing import shared

YARD = """
title = "The yard"
rules = "action-points"
map = '''
......
......
'''
combatants = [
  { id = "ada", name = "Ada", side = "party", at = [1, 0], initiative = 15, main_hand = "sword" },
  { id = "cleo", name = "Cleo", side = "party", at = [0, 1], initiative = 12 },
  { id = "bram", name = "Bram", side = "foes", at = [2, 0], initiative = 8, hp = { torso = 6 } },
]
"""


def won(browsers):
    table = Scripted(browsers, YARD)
    table.take("gm", "start")
    table.take("ada", "attack", target="bram", part="torso")
    table.take("bram", "pass", (19, 7))
    return table


def recap(seat):
    return seat.page.get_by_role("article", name="Recap of fight")


def test_each_screen_gets_its_own_recap_when_the_encounter_ends_and_loses_it_with_an_undo(browsers):
    table = won(browsers)
    gm, ada, tv = table.gm(), browsers.join(table.link("ada")), table.gm(TV, "?tv")
    stream = browsers.join(table.link(role="spectator", delay=0.1, query="?tv"), TV)
    table.take("gm", "end_encounter")
    for seat in gm, ada, tv, stream:
        expect(recap(seat).get_by_role("heading", name="The party won")).to_be_visible()
        blow = "Ada hits Bram in the torso" + (" for 7." if seat is gm else ", rolling 7 damage.")
        expect(recap(seat).get_by_role("listitem")).to_contain_text([blow, "Kept out of it"])
    for seat in gm, ada, tv:
        assert_usable(seat.page)

    recap(ada).get_by_role("button", name="Share this moment").first.click()
    assert "Bram goes down" in shared(ada.page)[0]
    table.take("gm", "undo")
    for seat in gm, ada, tv, stream:
        expect(seat.page.locator(".recap, .recap-bar")).to_have_count(0)


def test_it_stays_put_away_on_one_device_alone_and_can_be_opened_again(browsers):
    table = won(browsers)
    link = table.link("ada")
    table.take("gm", "end_encounter")
    ada = browsers.join(link)
    ada.page.get_by_role("button", name="Put the recap away").click()
    expect(recap(browsers.join(link, LAPTOP))).to_be_visible()
    ada.page.reload()
    ada.page.get_by_role("button", name="The party won Recap").click()
    expect(recap(ada)).to_be_visible()


def test_exploring_goes_on_beside_it_and_the_replay_has_one_for_each_fight(browsers, tmp_path):
    table = won(browsers)
    gm, ada, tv = table.gm(), browsers.join(table.link("ada"), PHONE), table.gm(TV, "?tv")
    table.take("gm", "explore")
    expect(recap(tv)).to_be_visible()
    expect(ada.page.locator(".recap-bar")).to_contain_text("The party won")
    ada.tap((0, 0))
    expect(gm.token("ada")).to_have_attribute("data-at", "0,0")
    expect(recap(tv)).to_be_hidden()
    expect(ada.page.locator(".recap-bar")).to_be_hidden()
    ada.open_pane("Story")
    ada.page.locator(".recap-bar").click()
    expect(recap(ada)).to_contain_text("The party won")

    table.take("gm", "start")
    expect(recap(ada)).to_be_hidden()
    table.take("gm", "explore")
    expect(recap(gm)).to_contain_text("No side won")
    served = Replay.opened_from(ada)
    (tmp_path / "replay.html").write_bytes(served.download("Download the replay"))
    for replay in served, Replay(browsers.visit((tmp_path / "replay.html").as_uri(), LAPTOP | {"offline": True})):
        replay.press("Recap")
        expect(recap(replay).locator("h3")).to_have_text(["The party won", "No side won"])
        assert_usable(replay.page)
        replay.page.get_by_role("button", name="Watch this moment").first.click()
        expect(replay.caption).to_contain_text("Ada hits Bram")
