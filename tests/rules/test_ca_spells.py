"""Counter actions: spells, abilities and long spells."""

import pytest

from tests.support.arena import refused
from tests.support.armory import ALERT, ca, fizzled, rule, skip_to

MISS = [1, 9]
MAGE = {"actions": 5, "spells": ["bolt", "spark", "mend", "storm", "rebuke"]}


@rule("C33", "C9")
@pytest.mark.parametrize(("dice", "health"), [([3, 2, 3, 4], 15), ([10, 2, 3, 4, 6], 9), ([2, 2, 3], 20)])
def test_a_damaging_spell_is_an_attack_with_channeling_that_ignores_reduction(dice, health):
    fight = ca("A . B", ada=MAGE | {"skills": {"channeling": 2}}, bram={"armor": "coat"})
    fight.ada.cast("bram", spell="bolt", dice=dice)
    assert (fight.bram.health, fight.ada.actions, fight.ada.essence) == (health, 3, 8)


@rule("C33")
@pytest.mark.parametrize(
    ("masteries", "cast", "barred"),
    [
        ([], ["spark"], "bolt"),
        ([], ["bolt", "spark"], "spark"),
        (["energetically_ready"], ["spark"] * 3, "bolt"),
    ],
)
def test_only_one_action_spells_follow_the_first(masteries, cast, barred):
    fight = ca("A . B", ada=MAGE | {"masteries": masteries})
    for spell in cast:
        fight.ada.cast("bram", spell=spell, dice=MISS)
    with refused("C33"):
        fight.ada.cast("bram", spell=barred)


@rule("C33")
def test_abilities_and_spells_on_anothers_turn_are_not_counted():
    bram = MAGE | {"abilities": ["roar"]}
    fight = ca("A . B", abilities={"roar": {"actions": 1, "heal": "1"}}, ada={"spells": ["mend"]}, bram=bram)
    fight.ada.cast(spell="mend")
    fight.bram.cast(spell="rebuke", dice=[*MISS, 1])
    fight.ada.end_turn()
    fight.bram.ability(name="roar")
    fight.bram.cast("ada", spell="bolt", dice=MISS)
    fight.bram.ability(name="roar")
    assert fight.bram.actions == 0


@rule("C33")
@pytest.mark.parametrize(
    ("hex_", "dice", "conditions"),
    [
        ({}, [], ["helpless"]),
        ({"damage": "1"}, [5, 5], ["helpless"]),
        ({"damage": "1"}, MISS, []),
        ({"area": 0, "difficulty": 6}, [5], ["helpless"]),
        ({"area": 0, "difficulty": 6}, [6], []),
    ],
)
def test_a_condition_applies_unless_the_attack_misses_or_the_check_succeeds(hex_, dice, conditions):
    fight = ca("A . B", spells={"hex": hex_ | {"condition": "helpless"}}, ada={"spells": ["hex"]})
    fight.ada.cast("bram", spell="hex", dice=dice)
    assert fight.bram.conditions == conditions


@rule("C33")
def test_healing_raises_the_down_prone_and_stops_at_full_health():
    fight = ca("A . C", ada=MAGE, cora={"health": 4})
    fight.gm.damage("cora", amount=9)
    fight.ada.cast("cora", spell="mend", dice=[6])
    assert (fight.cora.health, fight.cora.down, fight.cora.conditions) == (4, False, ["prone"])


@rule("C33")
@pytest.mark.parametrize(("ada", "why"), [({}, "C33"), (MAGE | {"essence": 1}, "C33"), (MAGE, "C8")])
def test_a_spell_must_be_known_paid_for_and_in_range(ada, why):
    with refused(why):
        ca("A . . . . . . B", ada=ada).ada.cast("bram", spell="bolt")


@rule("C34")
def test_a_long_spell_is_paid_on_its_first_turn_and_lands_on_the_last_turns_target():
    fight = ca("A . B D", ada=MAGE | {"essence": 4})
    fight.ada.cast("bram", spell="storm")
    assert (fight.ada.essence, fight.ada.actions, fight.turn) == (0, 0, "bram")
    skip_to(fight, "ada")
    fight.ada.cast("dov", spell="storm", dice=[5, 5, 12])
    assert (fight.bram.health, fight.dov.health) == (20, 8)


@rule("C34")
@pytest.mark.parametrize(("damage", "dice", "essence"), [(1, [5, 5, 1], 6), (2, [], 2)])
def test_only_lost_health_restarts_a_long_spell_which_then_pays_again(damage, dice, essence):
    fight = ca("A B", ada=MAGE | {"armor": "shirt"})
    fight.ada.cast("bram", spell="storm")
    fight.bram.attack("ada", dice=[5, 5, damage])
    fight.bram.end_turn()
    fight.ada.cast("bram", spell="storm", dice=dice)
    assert fight.ada.essence == essence


@rule("C34", "C25", "C27")
def test_each_turn_of_a_long_spell_is_a_cast_and_a_wound_on_the_last_spoils_it():
    fight = ca("A . B", ada=MAGE, bram=MAGE)
    fight.ada.cast("bram", spell="storm")
    fight.bram.pass_()
    fight.bram.end_turn()
    fight.ada.cast("bram", spell="storm")
    assert fizzled(fight.bram.cast(spell="rebuke", dice=[5, 5, 1])) == ["ada"]
    assert (fight.bram.unharmed, fight.turn) == (True, "bram")


@rule("C34", "C31")
def test_a_long_spell_is_an_attack_only_on_its_last_turn():
    fight = ca("A B", ada=MAGE, bram={"orders": ALERT})
    fight.ada.cast("bram", spell="storm")
    fight.bram.end_turn()
    fight.ada.cast("bram", spell="storm")
    assert fight.waiting == ("bram", "feint")


@rule("C34")
@pytest.mark.parametrize(("actions", "spared"), [(3, 1), (2, 0)])
def test_with_the_counter_mastery_counter_actions_neither_bar_nor_restart_a_long_spell(actions, spared):
    fight = ca(". A B C .", bram=MAGE | {"masteries": ["counter"]})
    fight.gm.set("bram", gauge="actions", to=actions)
    fight.ada.move(path=[(0, 0)])
    fight.bram.advantage_attack(dice=MISS)
    fight.ada.end_turn()
    fight.bram.cast("ada", spell="storm")
    assert fight.bram.actions == spared
    fight.cora.end_turn()
    fight.ada.move(path=[(1, 0), (0, 0)])
    fight.bram.advantage_attack(dice=MISS)
    fight.ada.end_turn()
    fight.bram.cast("ada", spell="storm", dice=[5, 5, 7])
    assert (fight.ada.health, fight.bram.essence) == (13, 6)


@rule("C34", "C5")
def test_the_counter_mastery_spares_nothing_for_other_long_tasks():
    fight = ca("A B", ada={"masteries": ["counter"], "carries": ["shirt"]})
    fight.ada.don(armor="shirt")
    assert fight.ada.actions == 0
