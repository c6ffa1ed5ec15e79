import tomllib

from playwright.sync_api import expect

from tests.browser.prepare_page import ON_SCREEN, PreparePage
from tests.browser.test_accessibility import assert_usable
from tests.files.samples import export
from tests.preparing.drafts import ADA, draft

CRYPT = '''
title = "Crypt"
rules = "action-points"
map = """
############
#....#.....#
#....+.....#
#....#.....#
############
"""
doors = [{ at = [5, 2], key = "iron_key" }]
lights = [{ at = [9, 1], radius = 10 }]
rooms = [{ at = [10, 3], name = "Vault", notes = "Dust." }]
traps = [{ kind = "pit", tiles = [[7, 2], [8, 2]] }]
items.iron_key = { name = "Iron key" }
combatants = [
    { id = "ada", template = "knight", side = "party", at = [1, 1] },
    { id = "gob", template = "goblin", at = [10, 1] },
]
'''


def choose(page, menu, item):
    page.get_by_role("combobox", name=menu, exact=True).select_option(label=item)


def saved(prepare_page):
    return tomllib.loads(prepare_page.settled().saved())


def with_crypt(browsers):
    prepare_page = PreparePage.at(browsers)
    prepare_page.drop("crypt.toml", CRYPT.encode())
    prepare_page.tab("Dungeon")
    return prepare_page


def test_a_dungeon_is_furnished_on_the_map_and_comes_back_whole_from_its_file(browsers):
    prepare_page = PreparePage.at(browsers)
    page = prepare_page.page
    prepare_page.draw("Room", (2, 2), (9, 8))
    prepare_page.add("knight")
    prepare_page.add("goblin", 2)
    prepare_page.tab("Dungeon")
    page.get_by_label("Fog:").uncheck()
    prepare_page.draw("Darkness", (2.5, 2.5), (8.5, 7.5))
    prepare_page.draw("Light", (3.5, 3.5))
    prepare_page.box("Radius").fill("10")
    prepare_page.draw("Secret door", (9.05, 4.5))
    choose(page, "Add a detail", "A key")
    choose(page, "A key", "A new item…")
    prepare_page.box("Its name").fill("Bone key")
    prepare_page.press("OK")
    prepare_page.draw("Chest", (7.5, 7.5))
    prepare_page.box("Coins").fill("40")
    choose(page, "Add to: Gear", "Bone key")
    prepare_page.box("Other loot 1").fill("A silver comb")
    prepare_page.draw("Note", (12.5, 3.5))
    prepare_page.box("Name").fill("Yard")
    prepare_page.box("Notes").fill("It rains.")
    prepare_page.press("Trap")
    prepare_page.draw("Darts", (11.5, 6.5), (12.5, 6.5))
    prepare_page.box("Damage").fill("3d4")
    prepare_page.draw("Change its tiles", (12.5, 7.5))
    prepare_page.draw("Select", (3.5, 3.5), (4.5, 2.5))
    prepare_page.press("← All things")
    expect(page.get_by_role("list", name="Groups of foes")).to_contain_text("By room: Goblin 1, Goblin 2")
    prepare_page.press("Change Goblin 1 and 1 more")
    prepare_page.box("Name").fill("Sentries")
    prepare_page.press("Come in a round")
    assert_usable(page)

    file = saved(prepare_page)
    assert (file["fog"], file["darkness"], file["lights"]) == (False, [[2, 2, 8, 7]], [{"at": [4, 2], "radius": 10}])
    assert file["doors"] == [{"at": [9, 4], "secret": True, "key": "bone_key"}]
    assert file["map"]["doors"] == [{"at": [9, 4], "span": [9, 4, 9, 5], "state": "locked"}]
    assert file["chests"] == [{"at": [7, 7], "gear": ["bone_key"], "loot": ["A silver comb"], "coins": 40}]
    assert file["rooms"] == [{"at": [12, 3], "name": "Yard", "notes": "It rains."}]
    assert [(it["damage"], it["tiles"]) for it in file["traps"]] == [("3d4", [[11, 6], [12, 6], [12, 7]])]
    assert file["groups"] == [{"id": "group_1", "name": "Sentries"}]
    assert [(it["group"], it["arrives_in_round"]) for it in file["combatants"][1:]] == [("group_1", 2)] * 2

    text = prepare_page.saved()
    page.reload()
    assert prepare_page.settled().saved() == text
    prepare_page.press("New")
    prepare_page.drop("again.toml", text.encode())
    assert saved(prepare_page) == file


def test_nothing_dangles_when_a_door_goes_the_grid_shrinks_or_the_rules_change_and_a_fault_is_pointed_at(browsers):
    prepare_page = with_crypt(browsers)
    page, whole = prepare_page.page, saved(prepare_page)
    prepare_page.tab("Map")
    prepare_page.draw("Erase", (5.5, 2.5))
    assert "doors" not in saved(prepare_page)
    prepare_page.press("Undo")

    prepare_page.draw("Rock", (9.5, 1.5))
    page.get_by_role("button", name="To mend: the light at [9, 1]").click()
    expect(page.get_by_role("region", name="The selected thing")).to_contain_text("in a wall")
    expect(page.locator(".thing.flawed.selected")).to_have_count(1)
    prepare_page.press("Undo")

    prepare_page.box("Rule system").select_option("counter-actions")
    expect(page.locator(".flaw")).to_contain_text("there is no such item")
    prepare_page.box("Rule system").select_option("action-points")

    prepare_page.place("gob", (3, 3))
    prepare_page.tab("Map")
    for width, tiles in ((8, [[[7, 2]]]), (5, []), (12, [[[7, 2], [8, 2]]])):
        prepare_page.box("Width").fill(str(width))
        page.keyboard.press("Enter")
        file = saved(prepare_page)
        assert [trap["tiles"] for trap in file.get("traps", [])] == tiles
    assert [file[part] for part in ("doors", "lights", "rooms")] == [whole[it] for it in ("doors", "lights", "rooms")]


def test_a_map_brings_its_lights_and_the_library_keeps_a_maps_own_things_for_any_rules(browsers):
    prepare_page = with_crypt(browsers)
    whole = saved(prepare_page)
    prepare_page.tab("Map")
    prepare_page.keep("Crypt")
    prepare_page.press("New")
    prepare_page.box("Rule system").select_option("counter-actions")
    prepare_page.drop("cellar.dd2vtt", export(lights=[{"position": {"x": 11.5, "y": 21.5}, "range": 3}]))
    assert saved(prepare_page)["lights"] == [{"at": [1, 1], "radius": 15}]
    prepare_page.tab("Library")
    prepare_page.page.get_by_role("button", name="Use").click()
    expect(prepare_page.page.locator(".tidings")).to_contain_text("Crypt is in the draft")
    file, parts = saved(prepare_page), ("doors", "lights", "rooms", "items")
    assert [file[part] for part in parts] == [whole[part] for part in parts]


def test_the_gm_has_the_same_tools_at_the_table_and_nobody_else_loads_them(browsers):
    gm = browsers.host(CRYPT)
    ada = browsers.join(gm.invite_to_play("Knight"))
    gm.start()
    page = gm.page
    gm.open_pane("Rulings")
    page.get_by_role("button", name="Edit the map").click()
    editor = page.get_by_role("region", name="Editing the map")

    def press(name):
        editor.get_by_role("button", name=name, exact=True).click()
        expect(editor).to_have_attribute("aria-busy", "false")

    def draw(tool, start, end=None):
        press(tool)
        entry = gm.entry
        for point, then in ((start, page.mouse.down), (end or start, page.mouse.up)):
            page.mouse.move(*editor.locator(".floor").evaluate(ON_SCREEN, list(point)), steps=2)
            then()
        expect(page.locator(".table")).not_to_have_attribute("data-entry", str(entry))
        expect(editor).to_have_attribute("aria-busy", "false")

    press("Trap")
    draw("Lava", (3.5, 3.5), (4.5, 3.5))
    expect(ada.page.locator(".trap")).to_have_count(1)
    editor.get_by_label("Name").fill("Coals")
    editor.get_by_label("Damage", exact=True).fill("3d")
    press("Apply")
    expect(editor.get_by_role("alert")).to_be_visible()
    editor.get_by_label("Damage", exact=True).fill("1d4")
    press("Apply")
    expect(ada.page.locator(".trap")).to_contain_text("Coals")
    assert_usable(page)

    draw("Secret door", (5.5, 1.5))
    draw("Light", (2.5, 2.5))
    draw("Select", (2.5, 2.5), (3.5, 1.5))
    draw("Darkness", (6.5, 1.5), (10.5, 3.5))
    draw("Chest", (1.5, 3.5))
    draw("Note", (4.5, 1.5))
    draw("Remove", (8.5, 2.5))
    press("← All things")
    for listed in ("Secret door 5, 1", "Light 3, 1", "Darkness 6, 1", "Chest 1, 3", "Note 4, 1", "Vault 10, 3"):
        expect(editor.get_by_role("button", name=listed)).to_be_visible()
    expect(editor.get_by_role("button", name="Pit")).to_have_count(0)
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(editor.get_by_role("button", name="Pit 7, 2")).to_be_visible()

    press("Walls")
    draw("Wall", (3, 1), (3, 4))
    draw("Door", (3.05, 2.5))
    expect(ada.page.locator(".door")).to_have_count(2)
    press("Things")
    draw("Remove", (5.5, 1.5))
    expect(editor.get_by_role("button", name="Secret door 5, 1")).to_have_count(0)
    expect(editor.get_by_role("alert")).to_have_count(0)
    editor.get_by_role("button", name="Door with a key").click()
    press("Locked")
    editor.get_by_role("button", name="Done").click()
    expect(page.locator(".field .door circle")).to_have_count(1)
    expect(page.locator(".dock")).to_be_visible()
    expect(page.locator(".door-key")).to_have_count(1)
    expect(ada.page.locator(".door-key, .waiting-group")).to_have_count(0)
    assert not ada.page.evaluate("performance.getEntriesByType('resource').some(it => /ditor/.test(it.name))")


def test_a_draft_from_before_dungeons_opens_with_fog_and_its_unnamed_door_can_be_made_secret(browsers):
    prepare_page = PreparePage.at(browsers)
    old = draft(ADA, map={"width": 8, "height": 6, "doors": [{"span": [3, 2, 3, 3], "state": "open"}]})
    del old["dungeon"]
    prepare_page.page.evaluate("draft => localStorage['counterturn.draft'] = JSON.stringify({format: 1, draft})", old)
    prepare_page.page.reload()
    prepare_page.settled().tab("Dungeon")
    expect(prepare_page.page.get_by_label("Fog:")).to_be_checked()
    prepare_page.draw("Secret door", (3.05, 2.5))
    assert saved(prepare_page)["doors"] == [{"at": [3, 2], "secret": True}]
    prepare_page.press("Remove the door")
    file = saved(prepare_page)
    assert ("doors" in file, "doors" in file["map"], file["map"]["walls"]) == (False, False, [[3, 2, 3, 3]])
