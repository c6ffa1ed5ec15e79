"""Nothing that was typed, drawn or stored on the preparation page is lost unsaid."""

import tomllib

from playwright.sync_api import expect

from tests.browser.prepare_page import PreparePage
from tests.browser.test_accessibility import assert_usable
from tests.files.samples import export
from tests.preparing.drafts import ADA, BOATHOOK, draft

WALLED = """
rules = "action-points"
[map]
width = 10
height = 8
walls = [[0, 1.5, 10, 1.5], [0, 6, 4, 4]]
windows = [[6.02, 3, 6.02, 4]]
doors = [{ span = [7, 3, 8, 3] }]
"""


def saved(prepare_page):
    return tomllib.loads(prepare_page.saved())


def test_the_library_asks_keeps_old_versions_and_a_foes_own_sword_and_says_when_it_is_down(browsers):
    prepare_page = PreparePage.at(browsers)

    def set_sword(damage):
        prepare_page.tab("Armory")
        prepare_page.press("Sword")
        prepare_page.box("Damage").fill(damage)

    prepare_page.add("bandit")
    set_sword("3d12")
    prepare_page.open_sheet("Bandit")
    prepare_page.keep("Thug")
    prepare_page.box("Speed").fill("5")
    prepare_page.press("Keep in the library")
    prepare_page.box("Name in the library").fill("Thug")
    prepare_page.press("Keep")
    expect(prepare_page.page.get_by_role("dialog")).to_contain_text("already has a different Thug")
    assert_usable(prepare_page.page)
    prepare_page.press("Replace")
    browsers.excuse("409")

    prepare_page.press("New")
    prepare_page.add("bandit")
    prepare_page.tab("Library")
    prepare_page.box("Search the library").fill("thu")
    prepare_page.leaf.get_by_text("Older versions (1)").click()
    assert_usable(prepare_page.page)
    prepare_page.press("Add version 1 of Thug")
    expect(prepare_page.tokens).to_have_count(2)
    file = saved(prepare_page)
    assert [(one["main_hand"], one.get("speed")) for one in file["combatants"]] == [("sword", None), ("sword_2", None)]
    assert {key: weapon["damage"] for key, weapon in file["weapons"].items()} == {"sword_2": "3d12"}

    prepare_page.page.route("**/preparing/library*", lambda route: route.abort())
    prepare_page.tab("Map")
    prepare_page.tab("Library")
    expect(prepare_page.leaf).to_contain_text("The library cannot be read")
    expect(prepare_page.leaf).not_to_contain_text("None yet")
    browsers.excuse("ERR_FAILED")


def test_drawing_and_refitting_spare_what_is_there_and_erase_takes_part_of_a_wall(browsers):
    prepare_page = PreparePage.at(browsers)
    prepare_page.drop("walled.toml", WALLED.encode())
    before = saved(prepare_page)["map"]
    for width in ("3", "10"):
        prepare_page.box("Width").fill(width)
        prepare_page.box("Width").press("Enter")
        expect(prepare_page.leaf.get_by_text("now lies off the grid")).to_have_count(int(width == "3"))
        assert ("doors" in saved(prepare_page)["map"]) == (width == "10")
    assert saved(prepare_page)["map"] == before

    prepare_page.draw("Room", (6, 3), (8, 4))
    prepare_page.draw("Erase", (2.5, 1.5))
    prepare_page.draw("Erase", (5.5, 1.2), (6.5, 1.8))
    prepare_page.draw("Erase", (1.2, 4.2), (1.8, 5.8))
    after = saved(prepare_page)["map"]
    assert (after["doors"], after["windows"]) == (before["doors"], before["windows"])
    imported = [[0, 1.5, 2, 1.5], [3, 1.5, 5, 1.5], [7, 1.5, 10, 1.5], [0, 6, 1, 5.5], [2, 5, 4, 4]]
    assert sorted(after["walls"]) == sorted([*imported, [6, 3, 7, 3], [8, 3, 8, 4], [6, 4, 7, 4], [7, 4, 8, 4]])

    prepare_page.draw("Door", (6, 3.5))
    assert [door["span"] for door in saved(prepare_page)["map"]["doors"]] == [[7, 3, 8, 3], *before["windows"]]


def test_names_places_the_armory_and_pictures_outlast_a_map_other_rules_another_tab_and_a_reload(browsers):
    prepare_page = PreparePage.at(browsers)
    for cells, count in (("Name,X,Y\nGuard 1,4,1\nAfar,15,10", 2), ("Name,X,Y\nGuard,5,1", 1)):
        prepare_page.paste(cells)
        prepare_page.press(f"Add {count} to the encounter")
    prepare_page.drop("cellar.dd2vtt", export())
    prepare_page.press("Find a free tile")
    prepare_page.tab("Armory")
    prepare_page.press("Sword")
    prepare_page.box("Damage").fill("3d12")
    before = saved(prepare_page.settled())
    assert [(one["name"], one["at"]) for one in before["combatants"][::2]] == [("Guard 1", [4, 1]), ("Guard", [5, 1])]

    for rules in ("counter-actions", "action-points"):
        prepare_page.box("Rule system").select_option(rules)
        prepare_page.page.reload()
    assert saved(prepare_page.settled()) == before

    prepare_page.press("New")
    other = prepare_page.page.context.new_page()
    other.goto(prepare_page.page.url)
    PreparePage(other).settled()
    prepare_page.press("Undo")
    prepare_page.page.reload()
    assert saved(prepare_page.settled()) == saved(PreparePage(other).settled()) == before

    prepare_page.press("New")
    prepare_page.page.reload()
    prepare_page.settled().tab("Library")
    prepare_page.box("Earlier drafts").get_by_role("button").first.click()
    assert saved(prepare_page.settled()) == before


def test_a_forecast_keeps_its_result_seed_and_count_and_shows_the_one_before(browsers):
    prepare_page = PreparePage.at(browsers)
    prepare_page.add("knight")
    prepare_page.add("goblin")
    prepare_page.tab("Play")
    prepare_page.box("Fights").fill("2")
    prepare_page.press("Will it be a fair fight?")
    expect(prepare_page.leaf).to_contain_text("2 fights, seed")
    seed = prepare_page.box("Seed").input_value()

    prepare_page.add("goblin")
    prepare_page.page.reload()
    prepare_page.settled().tab("Play")
    expect(prepare_page.leaf).to_contain_text("The draft has changed since")
    prepare_page.press("Will it be a fair fight?")
    expect(prepare_page.leaf).to_contain_text(f"before the last change: 2 fights, seed {seed}")
    expect(prepare_page.leaf).to_contain_text(f"2 fights, seed {seed}. Ranges")
    expect(prepare_page.box("Chance to win").get_by_role("listitem").first).to_contain_text("was")
    assert_usable(prepare_page.page)


def test_a_draft_in_the_first_stored_format_opens_whole(browsers):
    prepare_page = PreparePage.at(browsers)
    old = draft(
        ADA | {"id": "hero", "at": [1, 1], "main_hand": "boathook"}, definitions={"weapons": {"boathook": BOATHOOK}}
    )
    prepare_page.page.evaluate(
        "(draft) => localStorage.setItem('counterturn.draft', JSON.stringify({ format: 1, draft }))", old
    )
    prepare_page.page.reload()
    file = saved(prepare_page.settled())
    assert (file["title"], file["combatants"], file["weapons"]) == (
        "The yard",
        old["combatants"],
        {"boathook": BOATHOOK},
    )
