import tomllib

import pytest
from playwright.sync_api import expect

from counterturn_server.importers.encounter_file import parse_encounter
from tests.browser.browsers import LAPTOP, PHONE
from tests.browser.prepare_page import DROP, PreparePage, figure
from tests.browser.test_accessibility import assert_usable
from tests.files.samples import export, picture

ROSTER = "Name\tTeam\tTemplate\tCount\tInit\nAda\tparty\tknight\t\t20\nGoblin\tfoes\tgoblin\t2\t1"
MARKUP = "<img src=x onerror=alert(1)>"


def test_from_an_empty_lobby_through_a_dropped_map_and_a_pasted_roster_to_a_first_attack(browsers):
    page = browsers.lobby()
    page.get_by_role("link", name="Prepare a fight").click()
    prepare_page = PreparePage(page).settled()
    prepare_page.drop("cellar.dd2vtt", export())
    prepare_page.paste(ROSTER)
    expect(page.get_by_role("list", name="Preview").get_by_role("listitem")).to_have_count(3)
    expect(prepare_page.tokens).to_have_count(0)
    prepare_page.press("Add 3 to the encounter")
    expect(prepare_page.tokens).to_have_count(3)
    for who, tile in (("goblin_2", (4, 3)), ("goblin_1", (5, 1)), ("ada", (4, 1))):
        prepare_page.place(who, tile)
    gm = prepare_page.open_table()
    gm.start()
    gm.attack((5, 1))
    expect(gm.story()).to_contain_text("Ada attacks Goblin 1")


def test_a_draft_survives_a_reload_and_a_refused_file_and_loads_from_its_own(browsers):
    prepare_page = PreparePage.at(browsers)
    prepare_page.drop("cellar.dd2vtt", export())
    prepare_page.add("goblin", 4)
    prepare_page.open_sheet("Goblin 4")
    prepare_page.box("Token picture").set_input_files(
        {"name": "g.png", "mimeType": "image/png", "buffer": picture(size=(9, 9))}
    )
    expect(prepare_page.tokens.locator("image")).to_have_count(1)
    before = prepare_page.saved()
    assert len(parse_encounter(before, "toml").pictures) == 2

    prepare_page.page.reload()
    prepare_page.settled().drop("broken.dd2vtt", b"{}")
    expect(prepare_page.page.get_by_role("alert")).to_contain_text(
        "broken.dd2vtt cannot be used: it is not a Universal VTT"
    )
    prepare_page.page.evaluate(DROP, ["party.csv", list(b"Name,Init\nAda,fast")])
    expect(prepare_page.page.get_by_role("alert")).to_contain_text("row 2, column B (Init)")
    browsers.excuse("400")
    assert prepare_page.saved() == before

    prepare_page.press("New")
    expect(prepare_page.tokens).to_have_count(0)
    prepare_page.drop("cellar.toml", before.encode())
    assert prepare_page.saved() == before


def test_a_map_is_drawn_by_pointer_and_by_keys_and_its_doors_are_retyped(browsers):
    prepare_page = PreparePage.at(browsers)
    prepare_page.draw("Room", (2.1, 1.9), (4.2, 3.1))
    prepare_page.draw("Door", (2.5, 2.1))
    prepare_page.draw("Door", (4.1, 2.5))
    prepare_page.draw("Erase", (3.5, 3.05))
    prepare_page.draw("Difficult", (6.5, 6.5), (7.5, 6.5))
    prepare_page.draw("Rock", (7.5, 6.5))
    prepare_page.draw("Rock", (9.5, 9.5))
    prepare_page.press("Undo")
    prepare_page.box("Opening 1").select_option("locked")
    prepare_page.box("Opening 2").select_option("window")
    prepare_page.press("Wall")
    for key in ("ArrowLeft", "ArrowUp", "Enter", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "Enter"):
        prepare_page.page.get_by_role("application").press(key)
    drawn = tomllib.loads(prepare_page.saved())["map"]
    assert sorted(drawn["walls"]) == [[0, 0, 1, 1], [2, 2, 2, 3], [2, 3, 3, 3], [3, 2, 4, 2]]
    assert drawn["doors"] == [{"at": [2, 2], "span": [2, 2, 3, 2], "state": "locked"}]
    assert (drawn["windows"], drawn["difficult"], drawn["solid"]) == ([[4, 2, 4, 3]], [[6, 6]], [[7, 6]])


def test_the_grid_is_fitted_to_a_picture(browsers):
    prepare_page = PreparePage.at(browsers)
    prepare_page.drop("crypt 12x8.png", picture())
    expect(prepare_page.box("Height")).to_have_value("8")
    prepare_page.draw("Fit by dragging", (1, 1), (7, 7))
    fitted = tomllib.loads(prepare_page.saved())["map"]
    assert (fitted["width"], fitted["height"]) == (6, 4)
    assert fitted["picture"]["corners"] == pytest.approx([-0.5, -0.5, 5.5, 3.5], abs=0.05)


def test_what_follows_from_a_sheet_and_a_new_weapon_shows_as_it_is_typed_and_the_library_keeps_both(browsers):
    prepare_page = PreparePage.at(browsers)
    prepare_page.tab("Armory")
    prepare_page.box("Name of a new one").fill("Boathook")
    prepare_page.press("Add")
    expect(prepare_page.page.locator(".flaw")).to_contain_text("Boathook's damage is missing")
    prepare_page.box("Damage").fill("1d6")
    prepare_page.box("Kind").select_option("two_handed")
    prepare_page.box("Parry").fill("3")
    prepare_page.tab("Combatants")
    prepare_page.press("Blank sheet")
    prepare_page.box("END").fill("2")
    expect(figure(prepare_page.page, "AP")).to_have_text("24")
    prepare_page.box("Main hand").select_option("boathook")
    expect(figure(prepare_page.page, "Parry, Boathook")).to_have_text("d20-2")
    prepare_page.box("Add to special moves").fill("Rush")
    prepare_page.page.keyboard.press("Enter")
    prepare_page.box("Extra uses").fill("1")
    expect(figure(prepare_page.page, "Uses of rush")).to_have_text("12")
    prepare_page.keep("Ferryman")

    other = PreparePage.at(browsers)
    other.tab("Library")
    other.box("How many").fill("2")
    other.press("Add Ferryman")
    other.open_sheet("Ferryman 2")
    expect(figure(other.page, "Parry, Boathook")).to_have_text("d20-2")


def test_a_kept_map_and_house_rules_go_into_another_draft_until_they_are_deleted(browsers):
    prepare_page = PreparePage.at(browsers)
    prepare_page.drop("cellar.dd2vtt", export())
    prepare_page.drag((3, 1.5), (3, 1.5))
    expect(prepare_page.box("Opening 1")).to_have_value("locked")
    prepare_page.keep("Cellar")
    prepare_page.tab("Rules")
    prepare_page.box("Diagonals").select_option("alternating")
    prepare_page.keep("Ours")
    kept = prepare_page.saved()

    other = PreparePage.at(browsers)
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
def test_every_screen_is_usable_and_markup_stays_text(browsers, device, scheme, rules):
    prepare_page = PreparePage.at(browsers, device | {"color_scheme": scheme})
    page = prepare_page.page
    prepare_page.box("Rule system").select_option(rules)
    prepare_page.drop("cellar.dd2vtt", export())
    prepare_page.paste(f"Name,Team,{MARKUP}\n{MARKUP},party,x\nBram,foes,y")
    expect(page.locator(".remarks")).to_contain_text(MARKUP)
    assert_usable(page)
    prepare_page.press("Add 2 to the encounter")
    prepare_page.open_sheet(MARKUP)
    assert_usable(prepare_page.settled().page)
    for tab in ("Map", "Combatants", "Armory", "Rules", "Library"):
        prepare_page.tab(tab)
        assert_usable(page)
    prepare_page.keep(MARKUP)
    prepare_page.tab("Play")
    prepare_page.box("Fights").fill("2")
    prepare_page.box("Seed").fill("7")
    prepare_page.press("Will it be a fair fight?")
    expect(page.get_by_role("list", name="Who goes down")).to_contain_text(MARKUP)
    expect(prepare_page.leaf).to_contain_text("2 fights, seed 7")
    assert_usable(page)
    expect(page.locator('img[src="x"]')).to_have_count(0)


def test_pasted_cells_outlast_another_tab_and_other_rules_until_they_are_added(browsers):
    prepare_page, cells = PreparePage.at(browsers), "Name,Template\nTor,knight"
    prepare_page.paste(cells)
    prepare_page.tab("Armory")
    prepare_page.box("Rule system").select_option(label="Counter actions")
    prepare_page.settled().tab("Roster")
    expect(prepare_page.page.get_by_label("Paste cells")).to_have_value(cells)
    prepare_page.press("Preview")
    prepare_page.press("Add 1 to the encounter")
    prepare_page.tab("Roster")
    expect(prepare_page.page.get_by_label("Paste cells")).to_be_empty()
