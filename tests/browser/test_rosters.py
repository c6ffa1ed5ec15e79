"""Rosters and exported maps in the preparing page."""

import tomllib

from playwright.sync_api import expect

from tests.browser.prepare_page import Desk
from tests.files.samples import bestiary, export, line


def bring(desk, name, text):
    desk.tab("Roster")
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    desk.leaf.locator("input[type=file]").set_input_files(file)


def test_the_gm_says_which_column_is_which_and_the_choices_outlast_a_visit_to_the_armory(room):
    desk = Desk.at(room)
    bring(desk, "soirée.csv", "Joueur;Équipe;PV;Init\nZoé;party;12/20;+2\nGobelin;foes;7;-1")
    expect(desk.leaf.get_by_role("alert")).to_contain_text("no column is headed Name")
    desk.box("A: Joueur").select_option(label="Name")
    desk.box("B: Équipe").select_option(label="Side")
    desk.box("C: PV").select_option(label="HP")
    desk.tab("Armory")
    desk.tab("Roster")
    desk.press("Add 2 to the encounter")
    expect(desk.tokens).to_have_count(2)
    assert '"hp.torso" = 12' in desk.saved()
    gm = desk.open_table()
    gm.start()
    expect(gm.story()).to_contain_text("initiative bonus")


def test_a_bestiary_goes_into_the_library(room):
    desk = Desk.at(room)
    bring(desk, "bestiary.csv", bestiary(690))
    expect(desk.leaf).to_contain_text("And 490 more")
    expect(desk.page.get_by_role("button", name="to the encounter")).to_have_count(0)
    desk.press("Keep all 690 in the library")
    expect(desk.page.locator(".tidings")).to_contain_text("All 690 are in the library")


def test_a_room_behind_a_window_is_named_until_the_window_is_made_a_door(room):
    walls = [line((12.2, 20), (12.2, 21.1)), line((12.2, 21.9), (12.2, 24))]
    desk = Desk.at(room)
    portals = [{"bounds": line((12.2, 21.1), (12.2, 21.9)), "closed": False}]
    desk.drop("hut.dd2vtt", export(line_of_sight=walls, portals=portals))
    expect(desk.page.locator(".tidings")).to_contain_text("has no way in but a window")
    desk.draw("Door", (2.2, 1.5))
    assert tomllib.loads(desk.saved())["map"]["doors"] == [{"at": [2, 1], "span": [2.2, 1.1, 2.2, 1.9]}]
    expect(desk.settled().page.get_by_text("has no way in")).to_have_count(0)
