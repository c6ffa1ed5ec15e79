"""A check to hide."""

import pytest

from tests.support.arena import refused
from tests.support.armory import ap, ca, either_system, rule, skip_to

CORNER = "A # B\n. . ."
SNEAK = {"skills": {"stealth": 2}}
WATCHFUL = {"skills": {"perception": 3}}


@rule("G42")
@pytest.mark.parametrize(("arena", "die", "hidden"), [(ap, 11, True), (ap, 10, False), (ca, 6, True), (ca, 5, False)])
@pytest.mark.parametrize("mover", ["ada", "bram"])
def test_an_enemy_with_a_clear_line_spots_one_whose_check_it_beats(arena, die, hidden, mover):
    fight = arena(CORNER, ada=SNEAK, bram=WATCHFUL)
    fight.ada.try_to_hide(dice=[die])
    assert fight.ada.hidden
    if mover == "bram":
        skip_to(fight, "bram")
    x = fight[mover].at[0]
    fight[mover].move(path=[(x, 1), (1, 1), (2 - x, 1)])
    assert (fight.ada.hidden, "ada" in fight.view("foes").tokens) == (hidden, not hidden)
    assert fight.told("foes", last=1).count("Bram spots Ada.") == (not hidden)


@rule("G42", "A4", "C36")
def test_it_costs_ten_ap_or_as_much_as_a_check():
    points, actions = ap(CORNER), ca(CORNER)
    for fight in (points, actions):
        fight.ada.try_to_hide(dice=[5])
    assert (points.ada.ap, actions.ada.actions) == (10, 1)


@rule("G42")
@either_system
@pytest.mark.parametrize(("die", "hidden"), [(10, True), (1, False)])
def test_nobody_hides_in_plain_sight_unless_the_gm_allows_it(arena, die, hidden):
    fight = arena("A . B")
    with refused("G42"):
        fight.ada.try_to_hide(seat=fight.seat("ada").id)
    (allow,) = (option for option in fight.options("gm") if option.step["do"] == "allow")
    fight.take(fight.command("gm", allow.step, faces=(die,)))
    assert fight.ada.hidden == hidden


@rule("G42", "G8")
def test_an_attack_ends_it_and_one_whom_the_gm_then_hides_is_not_spotted():
    fight = ca("A # .\n. . .\n. . .\n# # #\nB . .", ada={"actions": 5})
    fight.ada.try_to_hide(dice=[1])
    fight.gm.place("bram", at=(0, 1))
    fight.ada.attack("bram", dice=[1, 9])
    assert not fight.ada.hidden
    fight.gm.hide("ada")
    skip_to(fight, "bram")
    fight.bram.move(path=[(1, 1)])
    assert fight.ada.hidden


@rule("G42", "C36")
@pytest.mark.parametrize(("skill", "hidden"), [("stealth", True), ("sneak", True), ("lore", False)])
def test_an_ordinary_check_of_a_skill_for_hiding_hides(skill, hidden):
    fight = ca(CORNER)
    fight.ada.check(skill=skill, dice=[5])
    assert (fight.ada.hidden, fight.ada.actions) == (hidden, 1)


@rule("G42", "C36")
def test_in_plain_sight_it_is_only_a_check_and_the_player_is_told_why():
    fight = ca("A . B")
    fight.ada.check(skill="stealth", dice=[10])
    assert not fight.ada.hidden
    assert any("Bram can see Ada" in line for line in fight.told("party", last=1))


@rule("G42")
def test_a_try_to_hide_adds_the_skill_by_whichever_name_the_sheet_has_it():
    fight = ca(CORNER, ada={"skills": {"sneak": 3}})
    fight.ada.try_to_hide(dice=[2])
    fight.ada.move(path=[(0, 1), (1, 1), (2, 1)])
    assert fight.ada.hidden


@rule("G42", "G6")
@either_system
@pytest.mark.parametrize(("die", "hidden"), [(10, True), (1, False)])
@pytest.mark.parametrize("by_ruling", [False, True])
def test_a_door_that_opens_can_give_one_away(arena, die, hidden, by_ruling):
    fight = arena("A + B")
    fight.ada.try_to_hide(dice=[die])
    skip_to(fight, "bram")
    if by_ruling:
        fight.gm.door(at=(1, 0), to="open")
    else:
        fight.bram.open(at=(1, 0))
    assert fight.ada.hidden == hidden


@rule("G42")
@pytest.mark.parametrize(("die", "hidden"), [(11, True), (10, False)])
def test_one_who_teleports_into_a_clear_line_spots_as_one_who_walks_there(die, hidden):
    blink = {"range": 30, "effects": [{"do": "move", "how": "teleport", "to": "me", "feet": 30}]}
    fight = ap("A . .\n# # .\nB . .", ada=SNEAK, bram=WATCHFUL | {"abilities": ["blink"]}, abilities={"blink": blink})
    fight.ada.try_to_hide(dice=[die])
    skip_to(fight, "bram")
    fight.bram.move(path=[(1, 2), (2, 2)])
    assert fight.ada.hidden
    fight.bram.ability(name="blink")
    fight.bram.go(at=(2, 0))
    assert fight.ada.hidden == hidden
