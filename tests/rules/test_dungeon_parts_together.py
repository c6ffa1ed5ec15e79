"""Where a dungeon's parts meet: fog with bodies, a fight with waiting groups, and delaying with secrets."""

from unittest.mock import ANY

import pytest

from counterturn_domain.engine.events import InitiativeSet
from counterturn_projections.wire.view import FallenView
from tests.rules.test_exploring import CORNER, EAST, exploring
from tests.support.arena import arena
from tests.support.armory import rule

DOOR = (2, 0)


def beyond_a_door(fate):
    fight = exploring(". A + . B . .", fog=True)
    fight.ada.open(at=DOOR)
    if fate == "yielded":
        fight.gm.morale("bram", to="yield")
    else:
        fight.gm.death("bram")
    assert fight.view("party").fallen == ()
    fight.ada.close(at=DOOR)
    return fight


@rule("G36")
@pytest.mark.parametrize("fate", ["dead", "yielded"])
def test_the_fallen_are_remembered_until_their_place_is_seen_again(fate):
    fight = beyond_a_door(fate)
    fight.gm.remove("bram")
    assert fight.view("party").fallen == (FallenView("Bram", "foes", (4, 0), 1, fate, ANY),)
    assert fight.view().fallen == ()
    fight.ada.open(at=DOOR)
    fight.ada.close(at=DOOR)
    assert fight.view("party").fallen == ()


def test_covering_forgets_the_fallen_and_revealing_shows_none():
    fight = beyond_a_door("yielded")
    fight.gm.cover_map(tiles=[(4, 0)])
    fight.gm.reveal_map(tiles=[(4, 0)])
    assert fight.view("party").fallen == ()


@rule("G44")
def test_a_move_in_a_fight_stops_where_it_wakes_a_group():
    fight = exploring(CORNER)
    fight.gm.start()
    fight.ada.move(path=EAST[:5])
    assert (fight.ada.at, fight.state.dormant) == ((4, 0), {})
    fight.ada.move(path=[(5, 0)])


def test_a_move_in_a_fight_goes_on_past_an_enemy_who_is_awake():
    fight = arena(CORNER)
    fight.ada.move(path=EAST[:5])
    assert fight.ada.at == (5, 0)


@rule("G54")
def test_delaying_does_not_tell_a_side_the_initiative_of_a_foe():
    fight = arena("A . C . B . D", cora={"initiative": 30})
    events = [*fight.gm.delay("cora", after="bram"), *fight.gm.delay("ada", after="cora")]
    assert [event.seen_by for event in events if isinstance(event, InitiativeSet)] == [(), ()]
    assert [one.initiative for one in fight.view("party").vitals.values()] == [None, None]
    assert fight.view("party").order == ("bram", "cora", "ada", "dov")
    assert fight.view().vitals["ada"].initiative == 19
    fight.gm.explore()
    assert fight.view("party").vitals["ada"].initiative == 20


@pytest.mark.parametrize("rules", ["action-points", "counter-actions"])
def test_a_menu_does_not_refuse_an_attack_for_being_far_from_the_dead(rules):
    fight = arena("A . . . . B # D", rules)
    fight.gm.death("bram")
    refusals = [str(option.refused) for option in fight.options("ada") if option.group == "Attack"]
    assert any("has no target" in text for text in refusals)
    assert not any("Bram" in text for text in refusals)


@rule("G55")
@pytest.mark.parametrize(("wall", "gets_past"), [(". . . . . .", True), ("# # # # # #", False)])
def test_a_follower_does_not_walk_into_the_trap_that_its_leader_has_just_found(wall, gets_past):
    snare = {"tiles": [[2, 0]], "damage": "1d4", "once": False}
    fight = exploring(f"C A . . . .\n{wall}", traps=[snare])
    fight.cora.follow("ada")
    fight.ada.move(path=[(2, 0)], dice=None)
    fight.ada.move(path=[(3, 0), (4, 0), (5, 0)], dice=None)
    assert fight.cora.unharmed
    assert (fight.cora.at[0] == 4) == gets_past
