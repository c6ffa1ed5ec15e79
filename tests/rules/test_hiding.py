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
