"""Searching, a secret door and traps, as a player's phone and the GM's screen show them."""

from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP, SMALL_PHONE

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


def test_a_trap_has_the_same_inks_on_the_tv_and_its_line_says_once_that_it_went_off(browsers):
    corridor = VAULT.replace("[[1, 3]], find = 99", "[[1, 2], [2, 2], [3, 2]], find = 99").replace(
        "[[2, 2]]", "[[5, 1]]"
    )
    gm, ada = browsers.start_with_ada(corridor, SMALL_PHONE)
    tv = browsers.join(gm.invite("a spectator").replace("#", "?tv#"), LAPTOP)
    ada.walk_to((2, 3))
    expect(tv.story()).to_contain_text("Ada sets off a trap: darts")
    expect(gm.page.get_by_role("log")).to_contain_text("Ada's move is cut short")
    expect(tv.story()).not_to_contain_text("cut short")
    for part, ink in (("text", "fill"), (".edge", "stroke")):
        on_gms_map = gm.page.locator(f".trap.spent {part}").evaluate(f"it => getComputedStyle(it).{ink}")
        expect(tv.page.locator(f".trap.spent {part}")).to_have_css(ink, on_gms_map)
