"""Counter actions: areas, and protecting an ally from one."""

import pytest
from msgspec.structs import replace

from counterturn_domain.counter_actions.areas import Area
from counterturn_domain.counter_actions.content import content
from counterturn_projections.views.map_queries import area
from tests.support.arena import refused
from tests.support.armory import ca, fizzled, rollers, rule


def blasted(drawing, at, dice=(), **more):
    """Ada casts a blast of 10 ft, with a difficulty of 6."""
    fight = ca(drawing, **more | {"ada": {"spells": ["blast"]} | more.get("ada", {})})
    return fight, fight.ada.cast(spell="blast", at=at, dice=dice)


def ways(fight, who):
    return {option.step["how"] for option in fight.options(who) if "how" in option.step and not option.refused}


@rule("C35", "G20")
def test_an_area_rolls_damage_once_and_all_in_it_check_in_turn_order_for_half():
    bram = {"instincts": {"reaction": 2}, "armor": "coat"}
    fight, events = blasted("D . A . B . F", (2, 0), [3, 4, 5, 4, 6], bram=bram)
    assert rollers(events) == [("ada", "damage"), ("ada", "check"), ("bram", "check"), ("dov", "check")]
    assert [fight[who].health for who in ("ada", "bram", "dov", "finn")] == [13, 17, 17, 20]
    assert fight.bram.actions == 3


@rule("C35", "G2")
def test_an_area_stops_at_walls_and_catches_the_hidden_without_showing_them():
    fight, _ = blasted("A . . D . # B", (4, 0), [3, 4, 1], dov={"hidden": True})
    assert (fight.bram.health, fight.dov.health, fight.dov.hidden) == (20, 13, True)


@rule("C35", "G1")
@pytest.mark.parametrize(("diagonals", "dice"), [("equal", [1, 1, 1]), ("alternating", [1, 1])])
def test_alternating_diagonals_round_an_area_off(diagonals, dice):
    fight, _ = blasted("A . . . . .\n. . . . . .\n. . . . . B", (3, 0), dice, house_rules={"diagonals": diagonals})
    assert fight.bram.unharmed == (diagonals == "alternating")


@rule("C35", "C31")
def test_the_down_fail_without_a_roll_and_the_feinted_check_unluckily():
    fight, events = blasted("A . . B . D", (4, 0), [3, 4, 9, 2], bram={"health": 0}, dov={"conditions": ["feinted"]})
    assert rollers(events) == [("ada", "damage"), ("dov", "check")]
    assert (fight.dov.health, fight.dov.conditions) == (13, [])


@rule("C35", "G5")
def test_an_area_aimed_at_a_large_creature_lands_on_a_tile_that_the_caster_can_reach():
    fight = ca("B . . . . . . A\n. . . . . . . .", ada={"spells": ["blast"]}, bram={"size": 2})
    fight.ada.cast("bram", spell="blast", dice=[3, 4, 1])
    assert fight.bram.health == 13


@rule("C35")
@pytest.mark.parametrize("at", [(2, 0), (3, 0), (9, 9)])
def test_an_area_needs_a_clear_line_to_its_center(at):
    with refused("C33"):
        blasted("A . # B", at)


@rule("C32")
def test_the_protector_steps_in_front_fails_unrolled_and_the_ally_checks_with_luck():
    fight, _ = blasted("A . . . . D\n. . . . . B", (3, 0))
    fight.bram.protect(ally="dov", how="front", dice=[4, 4, 2, 6])
    assert (fight.bram.at, fight.bram.actions, fight.bram.health, fight.dov.health) == ((4, 0), 2, 12, 16)


@rule("C32", "G16")
def test_an_ally_pushed_out_of_the_area_is_safe_and_provokes_nothing():
    fight, _ = blasted("A . . . . D .\n. . . . C B .", (3, 0))
    fight.bram.protect(ally="dov", how="push", dice=[4, 4, 1])
    assert (fight.bram.at, fight.bram.health, fight.dov.at, fight.dov.health) == ((5, 0), 12, (6, 0), 20)


@rule("C32")
@pytest.mark.parametrize(
    ("drawing", "bram", "possible"),
    [
        ("A . . . D .\n. . . . B .", {}, {"front", "push"}),
        ("A . . . D #\n. . . . B .", {}, {"front"}),
        ("A . . C D .\n. . . . B .", {}, {"push"}),
        ("A . . . D .\n. . . . B .", {"conditions": ["prone"]}, {"stay"}),
        ("A . . B D .", {"conditions": ["defensive_stance"]}, {"front"}),
        ("A . . D B .", {}, {"stay"}),
        ("A . D B . .", {}, {"stay"}),
    ],
)
def test_stay_is_allowed_only_where_neither_front_nor_push_is(drawing, bram, possible):
    fight, _ = blasted(drawing, (2, 0), bram=bram)
    assert ways(fight, "bram") == possible


@rule("C32", "G5")
@pytest.mark.parametrize(
    ("how", "dice", "bram", "dov"), [("front", [1, 1, 1, 1], (3, 0), (1, 0)), ("push", [1, 1], (2, 1), (0, 0))]
)
def test_a_large_ally_is_protected_at_its_tile_nearest_the_center(how, dice, bram, dov):
    fight, _ = blasted(". D . . . . . . A\n. . . B . . . . .", (4, 0), dov={"size": 2})
    fight.bram.protect(ally="dov", how=how, dice=dice)
    assert (fight.bram.at, fight.dov.at) == (bram, dov)


@rule("C32")
def test_nobody_protects_or_is_protected_twice():
    fight, _ = blasted("A . . B D F", (4, 0))
    fight.bram.protect(ally="dov", how="stay", dice=[1, 1, 1, 1, 1])
    assert (fight.waiting, fight.finn.actions) == (None, 3)


@rule("C32")
@pytest.mark.parametrize(
    ("drawing", "dov", "dice"),
    [
        ("A . . . . D B", {}, [1, 1, 1]),
        ("A . . B . D", {}, [1, 1, 1, 1]),
        ("A . . B D", {"health": 0}, [1, 1, 1]),
    ],
)
def test_protect_needs_both_in_the_area_adjacent_and_standing(drawing, dov, dice):
    fight, _ = blasted(drawing, (3, 0), dice, dov=dov)
    assert fight.waiting is None


@rule("C32", "C1")
def test_the_casters_ally_may_protect_and_the_caster_may_not():
    fight, _ = blasted("A C .", (2, 0))
    assert fight.waiting == ("cora", "protect")


@rule("C32", "C25")
def test_protect_comes_after_all_other_reactions_and_not_if_the_spell_fizzles():
    fight, _ = blasted("A . . B D", (4, 0), ada={"health": 1}, dov={"spells": ["rebuke"]})
    assert fight.waiting == ("dov", "counter_action")
    assert fizzled(fight.dov.cast(spell="rebuke", dice=[5, 5, 1])) == ["ada"]
    assert fight.waiting is None


@rule("C32")
def test_nobody_is_protected_from_healing():
    fight = ca("A . . B D", spells={"dew": {"heal": "1d4", "area": 5}}, ada={"spells": ["dew"]})
    fight.gm.damage("dov", amount=5)
    fight.ada.cast(spell="dew", at=(3, 0), dice=[3])
    assert (fight.waiting, fight.dov.health) == (None, 18)


@pytest.mark.parametrize("diagonals", ["alternating", "equal"])
def test_the_tiles_shown_for_an_area_are_those_on_which_it_catches_somebody(diagonals):
    drawing = "A . . . . . .\n. . . # . . .\n. . . # . . .\n. . . + . . .\n. . . # . . B"
    fight = ca(drawing, house_rules={"diagonals": diagonals})
    blast, state = Area("", "ada", (2, 2), content(fight.state).spells["blast"]), fight.state
    floor = [(x, y) for y in range(5) for x in range(7) if state.board.is_floor((x, y))]
    caught = tuple(tile for tile in floor if blast.holds(state, replace(state.fighters["ada"], at=tile)))
    assert area(fight.table, (2, 2), 10) == caught
    assert ((1, 2) in caught, (4, 2) in caught, (0, 0) in caught) == (True, False, diagonals == "equal")
