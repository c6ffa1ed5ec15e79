import tomllib

import pytest
from playwright.sync_api import expect

from counterturn_server.importers.encounter_file import parse_encounter
from tests.browser.browsers import LAPTOP, PHONE
from tests.browser.prepare_page import DROP, Desk, figure
from tests.browser.test_accessibility import assert_usable
from tests.files.samples import export, picture

ROSTER = "Name\tTeam\tTemplate\tCount\tInit\nAda\tparty\tknight\t\t20\nGoblin\tfoes\tgoblin\t2\t1"
MARKUP = "<img src=x onerror=alert(1)>"


def test_from_an_empty_lobby_through_a_dropped_map_and_a_pasted_roster_to_a_first_attack(room):
    page = room.lobby()
    page.get_by_role("link", name="Prepare a fight").click()
    desk = Desk(page).settled()
    desk.drop("cellar.dd2vtt", export())
    desk.paste(ROSTER)
    expect(page.get_by_role("list", name="Preview").get_by_role("listitem")).to_have_count(3)
    expect(desk.tokens).to_have_count(0)
    desk.press("Add 3 to the encounter")
    expect(desk.tokens).to_have_count(3)
    for who, tile in (("goblin_2", (4, 3)), ("goblin_1", (5, 1)), ("ada", (4, 1))):
        desk.place(who, tile)
    gm = desk.open_table()
    gm.start()
    gm.attack((5, 1))
    expect(gm.story()).to_contain_text("Ada attacks Goblin 1")


def test_a_draft_survives_a_reload_and_a_refused_file_and_loads_from_its_own(room):
    desk = Desk.at(room)
    desk.drop("cellar.dd2vtt", export())
    desk.add("goblin", 4)
    desk.open_sheet("Goblin 4")
    desk.box("Token picture").set_input_files(
        {"name": "g.png", "mimeType": "image/png", "buffer": picture(size=(9, 9))}
    )
    expect(desk.tokens.locator("image")).to_have_count(1)
    before = desk.saved()
    assert len(parse_encounter(before, "toml").pictures) == 2

    desk.page.reload()
    desk.settled().drop("broken.dd2vtt", b"{}")
    expect(desk.page.get_by_role("alert")).to_contain_text("broken.dd2vtt cannot be used: it is not a Universal VTT")
    desk.page.evaluate(DROP, ["party.csv", list(b"Name,Init\nAda,fast")])
    expect(desk.page.get_by_role("alert")).to_contain_text("row 2, column B (Init)")
    room.excuse("400")
    assert desk.saved() == before

    desk.press("New")
    expect(desk.tokens).to_have_count(0)
    desk.drop("cellar.toml", before.encode())
    assert desk.saved() == before


def test_a_map_is_drawn_by_pointer_and_by_keys_and_its_doors_are_retyped(room):
    desk = Desk.at(room)
    desk.draw("Room", (2.1, 1.9), (4.2, 3.1))
    desk.draw("Door", (2.5, 2.1))
    desk.draw("Door", (4.1, 2.5))
    desk.draw("Erase", (3.5, 3.05))
    desk.draw("Difficult", (6.5, 6.5), (7.5, 6.5))
    desk.draw("Rock", (7.5, 6.5))
    desk.draw("Rock", (9.5, 9.5))
    desk.press("Undo")
    desk.box("Opening 1").select_option("locked")
    desk.box("Opening 2").select_option("window")
    desk.press("Wall")
    for key in ("ArrowLeft", "ArrowUp", "Enter", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        desk.page.get_by_role("application").press(key)
    drawn = tomllib.loads(desk.saved())["map"]
    assert sorted(drawn["walls"]) == [[0, 0, 1, 1], [2, 2, 2, 3], [2, 3, 3, 3], [3, 2, 4, 2]]
    assert drawn["doors"] == [{"at": [2, 2], "span": [2, 2, 3, 2], "state": "locked"}]
    assert (drawn["windows"], drawn["difficult"], drawn["solid"]) == ([[4, 2, 4, 3]], [[6, 6]], [[7, 6]])


def test_the_grid_is_fitted_to_a_picture(room):
    desk = Desk.at(room)
    desk.drop("crypt 12x8.png", picture())
    expect(desk.box("Height")).to_have_value("8")
    desk.draw("Fit by dragging", (1, 1), (7, 7))
    fitted = tomllib.loads(desk.saved())["map"]
    assert (fitted["width"], fitted["height"]) == (6, 4)
    assert fitted["picture"]["corners"] == pytest.approx([-0.5, -0.5, 5.5, 3.5], abs=0.05)


def test_what_follows_from_a_sheet_and_a_new_weapon_shows_as_it_is_typed_and_the_library_keeps_both(room):
    desk = Desk.at(room)
    desk.tab("Armory")
    desk.box("Name of a new one").fill("Boathook")
    desk.press("Add")
    expect(desk.page.locator(".flaw")).to_contain_text("Boathook's damage is missing")
    desk.box("Damage").fill("1d6")
    desk.box("Kind").select_option("two_handed")
    desk.box("Parry").fill("3")
    desk.tab("Combatants")
    desk.press("Blank sheet")
    desk.box("END").fill("2")
    expect(figure(desk.page, "AP")).to_have_text("24")
    desk.box("Main hand").select_option("boathook")
    expect(figure(desk.page, "Parry, Boathook")).to_have_text("d20-2")
    desk.box("Add to special moves").fill("Rush")
    desk.page.keyboard.press("Enter")
    desk.box("Extra uses").fill("1")
    expect(figure(desk.page, "Uses of rush")).to_have_text("12")
    desk.keep("Ferryman")

    other = Desk.at(room)
    other.tab("Library")
    other.box("How many").fill("2")
    other.press("Add Ferryman")
    other.open_sheet("Ferryman 2")
    expect(figure(other.page, "Parry, Boathook")).to_have_text("d20-2")


def test_a_kept_map_and_house_rules_go_into_another_draft_until_they_are_deleted(room):
    desk = Desk.at(room)
    desk.drop("cellar.dd2vtt", export())
    desk.drag((3, 1.5), (3, 1.5))
    expect(desk.box("Opening 1")).to_have_value("locked")
    desk.keep("Cellar")
    desk.tab("Rules")
    desk.box("Diagonals").select_option("alternating")
    desk.keep("Ours")
    kept = desk.saved()

    other = Desk.at(room)
    other.box("Title").fill("cellar")
    other.tab("Library")
    for name in ("Cellar", "Ours"):
        other.press(f"Use {name}")
        expect(other.page.locator(".tidings")).to_contain_text(f"{name} is in the draft")
    assert other.saved() == kept and "alternating" in kept
    other.press("Remove Ours")
    other.press("Delete for good")
    expect(other.page.get_by_role("button", name="Use Ours")).to_have_count(0)


@pytest.mark.parametrize(
    ("device", "scheme", "rules"),
    [(PHONE, "light", "counter-actions"), (LAPTOP, "dark", "action-points")],
    ids=["phone", "laptop"],
)
def test_every_screen_is_usable_and_markup_stays_text(room, device, scheme, rules):
    desk = Desk.at(room, device | {"color_scheme": scheme})
    page = desk.page
    desk.box("Rule system").select_option(rules)
    desk.drop("cellar.dd2vtt", export())
    desk.paste(f"Name,Team,{MARKUP}\n{MARKUP},party,x\nBram,foes,y")
    expect(page.locator(".remarks")).to_contain_text(MARKUP)
    assert_usable(page)
    desk.press("Add 2 to the encounter")
    desk.open_sheet(MARKUP)
    assert_usable(desk.settled().page)
    for tab in ("Map", "Combatants", "Armory", "Rules", "Library"):
        desk.tab(tab)
        assert_usable(page)
    desk.keep(MARKUP)
    desk.tab("Play")
    desk.box("Fights").fill("2")
    desk.box("Seed").fill("7")
    desk.press("Will it be a fair fight?")
    expect(page.get_by_role("list", name="Who goes down")).to_contain_text(MARKUP)
    expect(desk.leaf).to_contain_text("2 fights, seed 7")
    assert_usable(page)
    expect(page.locator('img[src="x"]')).to_have_count(0)


def test_pasted_cells_outlast_another_tab_and_other_rules_until_they_are_added(room):
    desk, cells = Desk.at(room), "Name,Template\nTor,knight"
    desk.paste(cells)
    desk.tab("Armory")
    desk.box("Rule system").select_option(label="Counter actions")
    desk.settled().tab("Roster")
    expect(desk.page.get_by_label("Paste cells")).to_have_value(cells)
    desk.press("Preview")
    desk.press("Add 1 to the encounter")
    desk.tab("Roster")
    expect(desk.page.get_by_label("Paste cells")).to_be_empty()
