"""Light and darkness on the map, and a move that goes further than the listed routes."""

from playwright.sync_api import expect

CELLAR = """
title = "The dark cellar"
rules = "action-points"
dark = true
lights = [{ at = [10, 1], radius = 5 }]
map = '''
#############
#.......#...#
#...........#
#.......#...#
#############
'''
combatants = [
  { id = "ada", name = "Ada", side = "party", at = [1, 2], initiative = 9, belt = ["torch"] },
  { id = "bram", name = "Bram", side = "foes", at = [5, 1], initiative = 8 },
]
"""
PLAIN = """
title = "The plain"
rules = "counter-actions"
fog = false
map = { width = 60, height = 60 }
combatants = [{ id = "ada", name = "Ada", side = "party", at = [30, 30], initiative = 9, speed = 300 }]
"""


def test_lighting_a_torch_shows_who_stood_in_the_dark(browsers):
    gm, ada = browsers.start_with_ada(CELLAR)
    expect(gm.page.locator(".lighting .light")).to_have_count(1)
    expect(ada.page.locator(".lighting .light")).to_have_count(0)
    expect(ada.token("bram")).to_have_count(0)
    ada.choose("light")
    expect(ada.token("bram")).to_be_visible()
    expect(gm.story()).to_contain_text("Ada lights the torch")
    expect(gm.page.locator(".lighting .light")).to_have_count(2)


def test_a_tile_past_the_listed_routes_can_be_walked_to(browsers):
    _, ada = browsers.start_with_ada(PLAIN)
    ada.tap((57, 30))
    expect(ada.form).to_contain_text("135 ft")
