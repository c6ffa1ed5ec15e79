"""Resting between fights, and what the story says there."""

import pytest

from tests.rules.test_exploring import BOTH, ROOMS, WARD, exploring
from tests.support.arena import arena, refused
from tests.support.armory import rule


def weary(rules):
    fight = exploring(ROOMS, rules, ada={"abilities": ["curse"]}, **WARD)
    fight.ada.ability(name="curse")
    for who in ("cora", "bram"):
        fight.gm.damage(target=who, amount=2, **({"part": "torso"} if rules == "action-points" else {}))
    fight.ada.ask_to_rest()
    return fight


def hurt(fight):
    return {who for who, token in fight.view().tokens.items() if token.health != "unhurt"}


@rule("G38")
@BOTH
@pytest.mark.parametrize(("full", "still_hurt"), [(False, {"cora", "bram"}), (True, {"bram"})])
def test_a_player_asks_for_a_rest_and_the_gm_grants_it_to_that_side_alone(rules, full, still_hurt):
    fight = weary(rules)
    assert fight.state.waiting.on == "gm"
    with refused("G14"):
        fight.ada.grant_rest(full=True)
    fight.gm.grant_rest(full=full)
    assert hurt(fight) == still_hurt
    assert f"Ada and the others take a {'full' if full else 'short'} rest." in fight.told("party", last=1)
    fight.ada.ability(name="curse")


@rule("G38")
def test_a_refused_rest_restores_nothing_and_none_is_asked_for_in_a_fight():
    fight = weary("action-points")
    fight.gm.do("pass")
    assert (hurt(fight), fight.state.waiting) == ({"cora", "bram"}, None)
    with refused("G38"):
        arena("A . B").ada.ask_to_rest()


def test_the_fallen_are_not_said_to_get_over_their_surprise():
    fight = exploring("A . B D")
    fight.gm.start(surprised="foes")
    fight.gm.death(target="bram")
    fight.gm.explore()
    assert not [line for line in fight.told("party", last=1) if "Bram" in line]


def test_a_trap_says_why_it_stops_a_mover():
    fight = exploring(ROOMS, traps=[{"tiles": [[1, 0]], "damage": "1"}])
    fight.ada.move(path=[[1, 0], [2, 0]])
    assert "Ada's move is cut short. It has set off a trap (G48)." in fight.told("party", last=1)
