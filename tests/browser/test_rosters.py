"""Rosters and exported maps in the preparing page."""

import tomllib

from playwright.sync_api import expect

from tests.browser.prepare_page import PreparePage
from tests.files.samples import bestiary, export, line


def bring(prepare_page, name, text):
    prepare_page.tab("Roster")
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    prepare_page.leaf.locator("input[type=file]").set_input_files(file)


def test_the_gm_says_which_column_is_which_and_the_choices_outlast_a_visit_to_the_armory(browsers):
    prepare_page = PreparePage.at(browsers)
    bring(prepare_page, "soirée.csv", "Joueur;Équipe;PV;Init\nZoé;party;12/20;+2\nGobelin;foes;7;-1")
    expect(prepare_page.leaf.get_by_role("alert")).to_contain_text("no column is headed Name")
    prepare_page.box("A: Joueur").select_option(label="Name")
    prepare_page.box("B: Équipe").select_option(label="Side")
    prepare_page.box("C: PV").select_option(label="HP")
    prepare_page.tab("Armory")
    prepare_page.tab("Roster")
    prepare_page.press("Add 2 to the encounter")
    expect(prepare_page.tokens).to_have_count(2)
    assert '"hp.torso" = 12' in prepare_page.saved()
    gm = prepare_page.open_table()
    gm.start()
    expect(gm.story()).to_contain_text("initiative bonus")


def test_a_bestiary_goes_into_the_library(browsers):
    prepare_page = PreparePage.at(browsers)
    bring(prepare_page, "bestiary.csv", bestiary(690))
    expect(prepare_page.leaf).to_contain_text("And 490 more")
    expect(prepare_page.page.get_by_role("button", name="to the encounter")).to_have_count(0)
    prepare_page.press("Keep all 690 in the library")
    expect(prepare_page.page.locator(".tidings")).to_contain_text("All 690 are in the library")


def test_a_room_behind_a_window_is_named_until_the_window_is_made_a_door(browsers):
    walls = [line((12.2, 20), (12.2, 21.1)), line((12.2, 21.9), (12.2, 24))]
    prepare_page = PreparePage.at(browsers)
    portals = [{"bounds": line((12.2, 21.1), (12.2, 21.9)), "closed": False}]
    prepare_page.drop("hut.dd2vtt", export(line_of_sight=walls, portals=portals))
    expect(prepare_page.page.locator(".tidings")).to_contain_text("has no way in but a window")
    prepare_page.draw("Door", (2.2, 1.5))
    assert tomllib.loads(prepare_page.saved())["map"]["doors"] == [{"at": [2, 1], "span": [2.2, 1.1, 2.2, 1.9]}]
    expect(prepare_page.settled().page.get_by_text("has no way in")).to_have_count(0)
