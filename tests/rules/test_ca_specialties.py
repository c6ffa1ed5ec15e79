"""Counter actions: specialty attacks and the coup de grace."""

import pytest

from tests.support.arena import refused
from tests.support.armory import ALERT, along, ca, fizzled, rule, totals


@rule("C15")
@pytest.mark.parametrize(
    ("kind", "conditions", "held"),
    [("trip", ["prone"], "sword"), ("grapple", ["grappled"], "sword"), ("disarm", [], None)],
)
def test_a_tussle_has_its_effect_in_place_of_damage_and_spends_no_ammunition(kind, conditions, held):
    fight = ca("A B", ada={"main_hand": "bow", "skills": {"archery": 2}}, bram={"main_hand": "sword"})
    assert totals(fight.ada.specialty("bram", kind=kind, dice=[10, 5])) == [12, 5]
    assert (fight.bram.conditions, fight.bram.main_hand, fight.bram.health) == (conditions, held, 20)
    assert (fight.ada.actions, fight.ada.loaded) == (1, 1)


@rule("C15")
def test_a_tussle_needs_an_adjacent_target_whatever_the_weapons_reach():
    with refused("C8"):
        ca("A . B", ada={"main_hand": "pike"}).ada.specialty("bram", kind="trip")


@rule("C15", "G13")
def test_only_an_escape_that_hits_frees_you():
    fight = ca("A B", bram={"actions": 4})
    fight.ada.specialty("bram", kind="grapple", dice=[5, 5])
    fight.ada.end_turn()
    fight.bram.specialty("ada", kind="escape", dice=[4, 5])
    assert fight.bram.conditions == ["grappled"]
    fight.bram.specialty("ada", kind="escape", dice=[5, 5])
    assert fight.bram.conditions == []


@rule("C15")
def test_another_specialty_is_rolled_and_left_to_the_gm():
    fight = ca("A . B", ada={"main_hand": "bow"})
    fight.ada.specialty("bram", kind="other", text="Pin the sleeve", dice=[10, 1])
    assert (fight.bram.unharmed, fight.ada.loaded) == (True, 0)


@rule("C15")
def test_a_called_shot_is_unlucky_and_critical_on_any_hit():
    fight = ca("A B", ada={"main_hand": "knife"})
    fight.ada.specialty("bram", kind="called_shot", dice=[9, 3, 3, 2, 4])
    assert fight.bram.health == 13


@rule("C15")
def test_a_charge_moves_and_then_attacks_with_luck():
    fight = ca("A . . B")
    fight.ada.specialty("bram", kind="charge", path=along(1, 2), dice=[2, 6, 6, 3])
    assert (fight.ada.at, fight.ada.movement, fight.ada.actions, fight.bram.health) == ((2, 0), 20, 1, 17)


@rule("C15")
@pytest.mark.parametrize("path", [[(1, 0)], [(1, 0), (2, 1)]])
def test_a_charge_is_two_or_more_steps_in_one_direction(path):
    with refused("C15"):
        ca("A . B\n. . .").ada.specialty("bram", kind="charge", path=path)


@rule("C15", "C24", "C31")
def test_a_charge_provokes_on_its_way_and_is_feinted_at_its_end():
    fight = ca("D A . . B", bram={"orders": ALERT})
    fight.ada.specialty("bram", kind="charge", path=along(2, 3))
    fight.dov.advantage_attack(dice=[1, 9])
    assert (fight.ada.at, fight.waiting) == ((3, 0), ("bram", "feint"))
    assert totals(fight.bram.feint(dice=[4, 9])) == [4, 9]


@rule("C15", "G18")
def test_a_charge_that_is_stopped_short_fizzles():
    fight = ca("A . D . B", dov={"hidden": True})
    assert fizzled(fight.ada.specialty("bram", kind="charge", path=along(1, 3))) == ["ada"]
    assert (fight.ada.at, fight.ada.actions) == ((1, 0), 1)


def poised():
    fight = ca("A B .\n. . .", ada={"main_hand": "knife"}, bram={"conditions": ["helpless"], "armor": "coat"})
    fight.ada.coup_de_grace("bram")
    return fight


@rule("C16")
def test_a_coup_de_grace_doubles_a_critical_before_reduction_with_no_roll_to_hit():
    fight = poised()
    fight.bram.end_turn()
    fight.ada.coup_de_grace("bram", dice=[2, 3])
    assert (fight.bram.health, fight.ada.actions, fight.turn) == (11, 0, "bram")


@rule("C16")
@pytest.mark.parametrize(
    "upset",
    [
        lambda fight: fight.gm.damage("ada", amount=1),
        lambda fight: fight.gm.place("ada", at=(0, 1)),
        lambda fight: (fight.gm.lift("bram", name="helpless"), fight.gm.condition("bram", name="helpless")),
        lambda fight: fight.bram.move(path=[(2, 0), (1, 0)]),
    ],
)
def test_a_coup_de_grace_starts_over_if_either_is_disturbed(upset):
    fight = poised()
    upset(fight)
    fight.bram.end_turn()
    fight.ada.coup_de_grace("bram")
    assert fight.bram.unharmed


@rule("C16")
@pytest.mark.parametrize(
    ("drawing", "weapon", "health"), [("A B", "sword", 20), ("A . B", "sword", 0), ("A B", "bow", 0)]
)
def test_a_coup_de_grace_needs_a_target_at_your_mercy_in_melee_reach(drawing, weapon, health):
    with refused("C16"):
        ca(drawing, ada={"main_hand": weapon}, bram={"health": health}).ada.coup_de_grace("bram")
