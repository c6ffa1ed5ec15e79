"""Multiattack, recharge, legendary actions and legendary resistance."""

import pytest

from tests.support.arena import arena, refused
from tests.support.armory import rule

HURT = [{"do": "damage", "amount": 3}]
ABILITIES = {
    "claw": {"range": 5, "pay": {"action": 1}, "effects": [{"do": "attack", "with": "flat", "hit": HURT}]},
    "multiattack": {"pay": {"action": 1}, "effects": [{"do": "use", "ability": "claw", "times": 2}]},
    "breath": {"pay": {"action": 1}, "recharge": 5, "effects": HURT},
    "tail": {"pay": {"legendary": 1}, "effects": HURT},
    "wings": {"pay": {"legendary": 2}, "effects": HURT},
    "trip": {"effects": [{"do": "check", "with": "dex_save", "difficulty": 15, "fail": HURT}]},
}


def lair(**bram):
    return arena("A B C", "srd5", ada={"hp": 30, "abilities": ["trip"]}, bram=bram, abilities=ABILITIES)


@rule("S38")
def test_a_multiattack_makes_both_attacks_for_one_action():
    fight = lair(abilities=["multiattack", "claw"])
    fight.ada.end_turn()
    fight.bram.ability("ada", name="multiattack", dice=[10, 10])
    assert (fight.ada.health, fight.state.fighters["bram"].gauges["action"]) == (24, 0)


@rule("S38")
def test_a_breath_comes_back_on_a_5():
    fight = lair(abilities=["breath"])
    fight.ada.end_turn()
    fight.bram.ability("ada", name="breath")
    for face in (4, 5):
        with refused("G24"):
            fight.bram.ability("ada", name="breath")
        fight.bram.end_turn()
        fight.cora.end_turn()
        fight.ada.end_turn(dice=[face])
    fight.bram.ability("ada", name="breath")
    assert fight.ada.health == 24


@rule("S39")
def test_one_legendary_action_follows_each_other_turn_and_they_return_with_its_own():
    fight = lair(abilities=["tail", "wings"], legendary_actions=3)
    fight.ada.end_turn()
    fight.bram.ability("ada", name="wings")
    assert (fight.waiting, fight.turn) == (None, "bram")
    fight.bram.end_turn()
    assert (fight.waiting, fight.turn) == (None, "cora")
    fight.cora.end_turn()
    fight.bram.ability("ada", name="wings")
    fight.ada.end_turn()
    with refused("G23"):
        fight.bram.ability("ada", name="wings")
    fight.bram.ability("ada", name="tail")
    assert fight.ada.health == 21


@rule("S39")
def test_the_incapacitated_take_no_legendary_action():
    fight = lair(abilities=["tail"], legendary_actions=3, conditions=["stunned"])
    fight.ada.end_turn()
    assert fight.waiting is None


@rule("S40")
@pytest.mark.parametrize(("conditions", "dice"), [([], [14]), (["paralyzed"], [])])
def test_legendary_resistance_turns_a_failed_save_until_it_is_used_up(conditions, dice):
    fight = lair(legendary_resistance=1, conditions=conditions)
    fight.ada.ability("bram", name="trip", dice=dice)
    fight.bram.resist()
    assert fight.bram.health == 10
    fight.ada.ability("bram", name="trip", dice=dice)
    assert (fight.waiting, fight.bram.health) == (None, 7)


@rule("S39")
def test_standing_orders_take_only_one_legendary_action_at_a_time():
    fight = lair(abilities=["tail", "wings"], legendary_actions=3, orders={"tail": "always", "wings": "always"})
    fight.ada.end_turn()
    assert (fight.ada.health, fight.turn) == (27, "bram")
