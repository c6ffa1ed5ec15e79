"""Getting to a fight with no map: Quick fight, and No map when preparing."""

import tomllib

from playwright.sync_api import expect

from tests.browser.browsers import SMALL_PHONE
from tests.browser.prepare_page import PreparePage
from tests.browser.seat import Seat
from tests.browser.test_accessibility import assert_usable

ROSTER = "Name\tTeam\tTemplate\tCount\nAda\tparty\tknight\t\nRat\tfoes\t{}\t2"
COUNT_TAPS = "addEventListener('pointerdown', () => sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1, true)"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_round_one(page, *names):
    expect(page.locator(".header .round")).to_have_text("Round 1")
    Seat(page).open_pane("Fight")
    expect(page.locator(".fighter")).to_have_count(len(names))
    for name in names:
        expect(page.locator(".fighter .profile", has_text=name).first).to_be_visible()


def test_six_taps_and_the_names_lead_from_the_lobby_to_round_one_and_the_party_is_remembered(browsers):
    page = browsers.visit(f"{browsers.url}/#host={browsers.server.host_key}", SMALL_PHONE)
    page.add_init_script(COUNT_TAPS)
    page.evaluate(COUNT_TAPS)
    page.get_by_role("link", name="Quick fight").click()
    page.get_by_label("Name of hero 1").click()
    page.keyboard.type("Ada\nBram\nCleo", delay=20)
    for foe in ("Goblin", "Goblin", "Ogre"):
        press(page, f"Add {foe}")
    assert_usable(page)
    press(page, "Start the fight")
    expect(page.locator(".header .round")).to_have_text("Round 1")
    assert page.evaluate("sessionStorage.taps") == "6"
    expect_round_one(page, "Ada", "Bram", "Cleo", "Goblin 1", "Goblin 2", "Ogre")

    gm = Seat(page)
    gm.rule("end_encounter", on="the table")
    gm.confirm()
    page.get_by_role("link", name="Quick fight").click()
    press(page, "Add Wolf")
    press(page, "Start the fight")
    expect_round_one(page, "Ada", "Bram", "Cleo", "Wolf")

    page.goto(f"{browsers.url}/prepare?quick=1")
    expect(page.get_by_label("Name of hero 3")).to_have_value("Cleo")
    expect(page.get_by_label("Template of hero 3")).to_have_value("ranger")


def test_each_fault_is_named_where_it_is_and_a_pasted_roster_is_enough(browsers):
    page = browsers.lobby()
    expect(page.get_by_role("button", name="The windmill raid")).to_contain_text("no map")
    page.get_by_role("link", name="Quick fight").click()
    press(page, "Counter actions")
    press(page, "Start the fight")
    party, foes, roster = (page.get_by_role("region", name=it) for it in ("The party", "The foes", "A roster"))
    expect(party.get_by_role("alert")).to_contain_text("hero’s name")
    expect(foes.get_by_role("alert")).to_contain_text("at least one foe")
    press(page, "Add Wolf")
    page.get_by_label("How many of Wolf").fill("0")
    expect(foes.get_by_role("alert")).to_contain_text("from 1 to 200")
    roster.get_by_role("textbox").fill(ROSTER.format("gobbler"))
    expect(roster.get_by_role("alert")).to_contain_text("gobbler")

    press(page, "Remove Wolf")
    roster.get_by_role("textbox").fill(ROSTER.format("goblin"))
    expect(roster).to_contain_text("Rat 1, Rat 2")
    press(page, "Start the fight")
    expect_round_one(page, "Ada", "Rat 1", "Rat 2")


def test_a_bad_cell_is_named_though_other_rules_would_leave_its_column_unread(browsers):
    page = browsers.lobby()
    page.get_by_role("link", name="Quick fight").click()
    press(page, "SRD 5")
    roster = page.get_by_role("region", name="A roster")
    roster.get_by_role("textbox").fill("Name\tHP\tDamage\nRat\t4\tlots")
    expect(roster.get_by_role("alert")).to_contain_text("row 2, column C (Damage)")


def test_a_draft_switches_its_map_off_and_on_and_loses_nothing(browsers):
    desk = PreparePage.at(browsers)
    desk.draw("Wall", (2, 2), (6, 2))
    desk.add("knight")
    desk.add("goblin")
    desk.place("goblin", (9, 9))
    with_map = desk.saved()

    desk.box("No map").check()
    expect(desk.page.get_by_role("navigation").get_by_role("button").first).to_have_text("Combatants")
    assert tomllib.loads(desk.saved())["map"] is False
    desk.page.reload()
    desk.settled().box("No map").uncheck()
    assert desk.saved() == with_map

    desk.box("No map").check()
    desk.add("wolf")
    assert_usable(desk.page)
    desk.open_table().start()
    expect_round_one(desk.page, "Knight", "Goblin", "Wolf")
