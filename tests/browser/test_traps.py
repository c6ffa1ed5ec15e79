"""Searching, a secret door and traps, as a player's phone and the GM's screen show them."""

from playwright.sync_api import expect

from tests.browser.browsers import SMALL_PHONE

VAULT = """
rules = "counter-actions"
map = '''
########
#...+..#
#...#..#
#...#..#
########
'''
doors = [{ at = [4, 1], secret = true, find = 0 }]
traps = [
    { kind = "pit", tiles = [[2, 2]], find = 0 },
    { kind = "darts", tiles = [[1, 3]], find = 99 },
    { kind = "lava", tiles = [[5, 3], [6, 3]] },
]

[[combatants]]
id = "ada"
name = "Ada"
side = "party"
at = [3, 1]
"""


def test_a_player_finds_a_pit_and_a_secret_door_and_steps_on_what_the_search_missed(browsers):
    gm, ada = browsers.start_with_ada(VAULT, SMALL_PHONE)
    expect(gm.page.locator(".trap.unfound")).to_have_count(2)
    expect(gm.page.locator(".secret-door")).to_have_count(1)
    expect(ada.page.locator(".trap, .door")).to_have_count(0)

    ada.settle()
    ada.choose_from_more("search")
    expect(ada.page.locator(".trap text")).to_have_text(["pit"])
    expect(ada.page.locator(".door.closed")).to_have_count(1)

    ada.settle()
    ada.walk_to((1, 3))
    expect(gm.story()).to_contain_text("Ada sets off a trap: darts.")
    expect(gm.story()).not_to_contain_text("sets off a trap: pit")
    expect(ada.page.locator(".trap.spent text")).to_have_text("darts")
