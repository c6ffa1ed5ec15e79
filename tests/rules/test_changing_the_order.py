"""Moving equals in the turn order, one initiative for a group, and delaying."""

import pytest

from counterturn_domain.engine.events import Rolled
from counterturn_server.systems import SYSTEMS
from tests.support.arena import arena, refused
from tests.support.armory import rule


@pytest.fixture(params=SYSTEMS)
def rules(request):
    return request.param


def rest_of_the_round(fight):
    turns, round = [], fight.round
    while fight.round == round:
        turns.append(fight.turn)
        fight[fight.turn].end_turn()
    return turns


@rule("G54")
def test_equals_change_places_and_nobody_gains_or_loses_a_turn(rules):
    tied = {"initiative": 20}
    fight = arena("A . B . C . D", rules, bram=tied, cora=tied)
    fight.ada.end_turn()
    fight.gm.reorder("ada", after="cora")
    fight.gm.reorder("cora", before="bram")
    assert fight.view("party").order == ("cora", "bram", "ada", "dov")
    assert rest_of_the_round(fight) == ["bram", "cora", "dov"]
    assert rest_of_the_round(fight) == ["cora", "bram", "ada", "dov"]
    with refused("G54"):
        fight.gm.reorder("dov", before="ada")


def test_the_gm_rolls_one_initiative_for_a_side_even_in_mid_round(rules):
    fight = arena("A . B . C . D", rules, ada={"initiative": -5}, cora={"initiative": -6}, dov={"initiative": -7})
    fight.bram.end_turn()
    fight.gm.group_initiative(side="foes", dice=[10])
    assert fight.view().order == ("bram", "dov", "ada", "cora")
    assert rest_of_the_round(fight) == ["ada", "dov", "cora"]


def test_a_group_with_one_initiative_rolls_once_and_its_latecomers_share_it(rules):
    pack = {"group": "pack", "initiative": None}
    groups = [{"id": "pack", "one_initiative": True}]
    fight = arena(
        "A . B D F", rules, staging=True, bram=pack, dov=pack, finn=pack | {"reinforcement": True}, groups=groups
    )
    events = fight.gm.start(dice=None) + fight.gm.reinforce(dice=None)
    assert sum(isinstance(event, Rolled) for event in events) == 1
    assert len({fight.state.fighters[who].initiative for who in ("bram", "dov", "finn")}) == 1


def test_a_delayed_turn_is_taken_up_where_it_was_left(rules):
    fight = arena("A . . . B . C . D", rules)
    fight.ada.move(path=[(1, 0)])
    fight.gm.condition("ada", name="blessed", until="this_turn")
    left = fight.state.fighters["ada"]
    fight.gm.delay("ada", after="cora")
    assert fight.told("party", 1) == ["The GM lets Ada delay.", "Bram's turn."]
    fight.bram.end_turn()
    fight.cora.end_turn()
    now = fight.state.fighters["ada"]
    assert (now.gauges, now.marks, now.turns) == (left.gauges, left.marks, left.turns)
    assert rest_of_the_round(fight) == ["ada", "dov"]
    assert fight.view().tokens["ada"].conditions == ()
    assert rest_of_the_round(fight) == ["bram", "cora", "ada", "dov"]


def test_one_delays_only_to_a_later_place_of_a_round_in_which_its_turn_is_not_over(rules):
    fight = arena("A . B . C . D", rules)
    fight.ada.end_turn()
    for who, after in (("ada", "cora"), ("bram", "ada"), ("dov", "cora"), ("bram", "bram")):
        with refused("G54"):
            fight.gm.delay(who, after=after)
    fight.gm.delay("cora", after="dov")
    assert rest_of_the_round(fight) == ["bram", "dov", "cora"]


def test_a_delay_that_is_never_taken_up_ends_with_the_fight(rules):
    fight = arena("A . B", rules)
    fight.gm.delay("ada", after="bram")
    fight.gm.explore()
    assert fight.state.fighters["ada"].marks == ()
