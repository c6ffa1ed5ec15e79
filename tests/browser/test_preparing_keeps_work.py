"""Nothing that was typed, drawn or stored on the preparation page is lost unsaid."""

import tomllib

from playwright.sync_api import expect

from tests.browser.prepare_page import Desk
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


def saved(desk):
    return tomllib.loads(desk.saved())


def test_the_library_asks_keeps_old_versions_and_a_foes_own_sword_and_says_when_it_is_down(room):
    desk = Desk.at(room)

    def set_sword(damage):
        desk.tab("Armory")
        desk.press("Sword")
        desk.box("Damage").fill(damage)

    desk.add("bandit")
    set_sword("3d12")
    desk.open_sheet("Bandit")
    desk.keep("Thug")
    desk.box("Speed").fill("5")
    desk.press("Keep in the library")
    desk.box("Name in the library").fill("Thug")
    desk.press("Keep")
    expect(desk.page.get_by_role("dialog")).to_contain_text("already has a different Thug")
    assert_usable(desk.page)
    desk.press("Replace")
    room.excuse("409")

    desk.press("New")
    desk.add("bandit")
    desk.tab("Library")
    desk.box("Search the library").fill("thu")
    desk.leaf.get_by_text("Older versions (1)").click()
    assert_usable(desk.page)
    desk.press("Add version 1 of Thug")
    expect(desk.tokens).to_have_count(2)
    file = saved(desk)
    assert [(one["main_hand"], one.get("speed")) for one in file["combatants"]] == [("sword", None), ("sword_2", None)]
    assert {key: weapon["damage"] for key, weapon in file["weapons"].items()} == {"sword_2": "3d12"}

    desk.page.route("**/preparing/library*", lambda route: route.abort())
    desk.tab("Map")
    desk.tab("Library")
    expect(desk.leaf).to_contain_text("The library cannot be read")
    expect(desk.leaf).not_to_contain_text("None yet")
    room.excuse("ERR_FAILED")


def test_drawing_and_refitting_spare_what_is_there_and_erase_takes_part_of_a_wall(room):
    desk = Desk.at(room)
    desk.drop("walled.toml", WALLED.encode())
    before = saved(desk)["map"]
    for width in ("3", "10"):
        desk.box("Width").fill(width)
        desk.box("Width").press("Enter")
        expect(desk.leaf.get_by_text("now lies off the grid")).to_have_count(int(width == "3"))
        assert ("doors" in saved(desk)["map"]) == (width == "10")
    assert saved(desk)["map"] == before

    desk.draw("Room", (6, 3), (8, 4))
    desk.draw("Erase", (2.5, 1.5))
    desk.draw("Erase", (5.5, 1.2), (6.5, 1.8))
    desk.draw("Erase", (1.2, 4.2), (1.8, 5.8))
    after = saved(desk)["map"]
    assert (after["doors"], after["windows"]) == (before["doors"], before["windows"])
    imported = [[0, 1.5, 2, 1.5], [3, 1.5, 5, 1.5], [7, 1.5, 10, 1.5], [0, 6, 1, 5.5], [2, 5, 4, 4]]
    assert sorted(after["walls"]) == sorted([*imported, [6, 3, 7, 3], [8, 3, 8, 4], [6, 4, 7, 4], [7, 4, 8, 4]])

    desk.draw("Door", (6, 3.5))
    assert [door["span"] for door in saved(desk)["map"]["doors"]] == [[7, 3, 8, 3], *before["windows"]]


def test_names_places_the_armory_and_pictures_outlast_a_map_other_rules_another_tab_and_a_reload(room):
    desk = Desk.at(room)
    for cells, count in (("Name,X,Y\nGuard 1,4,1\nAfar,15,10", 2), ("Name,X,Y\nGuard,5,1", 1)):
        desk.paste(cells)
        desk.press(f"Add {count} to the encounter")
    desk.drop("cellar.dd2vtt", export())
    desk.press("Find a free tile")
    desk.tab("Armory")
    desk.press("Sword")
    desk.box("Damage").fill("3d12")
    before = saved(desk.settled())
    assert [(one["name"], one["at"]) for one in before["combatants"][::2]] == [("Guard 1", [4, 1]), ("Guard", [5, 1])]

    for rules in ("counter-actions", "action-points"):
        desk.box("Rule system").select_option(rules)
        desk.page.reload()
    assert saved(desk.settled()) == before

    desk.press("New")
    other = desk.page.context.new_page()
    other.goto(desk.page.url)
    Desk(other).settled()
    desk.press("Undo")
    desk.page.reload()
    assert saved(desk.settled()) == saved(Desk(other).settled()) == before

    desk.press("New")
    desk.page.reload()
    desk.settled().tab("Library")
    desk.box("Earlier drafts").get_by_role("button").first.click()
    assert saved(desk.settled()) == before


def test_a_forecast_keeps_its_result_seed_and_count_and_shows_the_one_before(room):
    desk = Desk.at(room)
    desk.add("knight")
    desk.add("goblin")
    desk.tab("Play")
    desk.box("Fights").fill("2")
    desk.press("Will it be a fair fight?")
    expect(desk.leaf).to_contain_text("2 fights, seed")
    seed = desk.box("Seed").input_value()

    desk.add("goblin")
    desk.page.reload()
    desk.settled().tab("Play")
    expect(desk.leaf).to_contain_text("The draft has changed since")
    desk.press("Will it be a fair fight?")
    expect(desk.leaf).to_contain_text(f"before the last change: 2 fights, seed {seed}")
    expect(desk.leaf).to_contain_text(f"2 fights, seed {seed}. Ranges")
    expect(desk.box("Chance to win").get_by_role("listitem").first).to_contain_text("was")
    assert_usable(desk.page)


def test_a_draft_in_the_first_stored_format_opens_whole(room):
    desk = Desk.at(room)
    old = draft(
        ADA | {"id": "hero", "at": [1, 1], "main_hand": "boathook"}, definitions={"weapons": {"boathook": BOATHOOK}}
    )
    desk.page.evaluate(
        "(draft) => localStorage.setItem('counterturn.draft', JSON.stringify({ format: 1, draft }))", old
    )
    desk.page.reload()
    file = saved(desk.settled())
    assert (file["title"], file["combatants"], file["weapons"]) == (
        "The yard",
        old["combatants"],
        {"boathook": BOATHOOK},
    )
