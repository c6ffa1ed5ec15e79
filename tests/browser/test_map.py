"""What the map shows, and what a tap on it lands on."""

from playwright.sync_api import expect

from tests.browser.encounters import DUEL
from tests.browser.seat import MARKED

# The door is named by the tile on its far side.
THIN_DOOR = """
title = "The thin door"
rules = "action-points"
map = { width = 6, height = 3, walls = [[3, 0, 3, 1], [3, 2, 3, 3]], doors = [{ span = [3, 1, 3, 2] }] }
combatants = [
  { id = "ada", name = "Ada", side = "party", at = [2, 0], initiative = 9 },
  { id = "bram", name = "Bram", side = "foes", at = [5, 0], initiative = 8 },
]
"""
ON_THE_DOOR = (2.4, 1)


def test_a_door_between_two_tiles_is_worked_by_tapping_the_door(browsers):
    gm, ada = browsers.start_with_ada(THIN_DOOR)
    for deed in ("Open", "Close"):
        ada.tap((2, 1))
        expect(ada.form).to_have_accessible_name("Move")
        ada.tap(ON_THE_DOOR)
        expect(ada.form).to_have_accessible_name(f"{deed} door")
        assert ada.page.locator(".picked").evaluate(MARKED, [ON_THE_DOOR, (3, 1)]) == [list(ON_THE_DOOR)]
        ada.tap(ON_THE_DOOR)
        expect(gm.story()).to_contain_text(f"Ada {deed.lower()}s a door")


def test_the_rulers_number_the_tiles_and_stay_in_view_on_a_large_map(browsers):
    wide = DUEL.replace("#########\n'''", "#########\n" + "#.......#\n" * 40 + "'''").replace("[2, 2]", "[2, 30]")
    _, ada = browsers.start_with_ada(wide)
    x, y = ada.point_on(ada.tile_of("ada"))
    column = ada.page.locator(".rulers .across").get_by_text("2", exact=True)
    row = ada.page.locator(".rulers .down").get_by_text("30", exact=True)
    for number in (column, row):
        expect(number).to_be_in_viewport(ratio=0.8)
    across, down = column.bounding_box(), row.bounding_box()
    assert across["x"] < x < across["x"] + across["width"]
    assert down["y"] < y < down["y"] + down["height"]
