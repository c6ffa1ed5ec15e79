"""Counter actions: the advantage attack, engagement, counter spells and the feint."""

import pytest

from tests.support.arena import refused
from tests.support.armory import ALERT, along, ca, fizzled, rule, skip_to, totals

MISS = [1, 9]


@rule("C24")
def test_an_advantage_attack_costs_one_and_does_not_stop_the_move():
    fight = ca("B A . .", bram={"main_hand": "sword"})
    fight.ada.move(path=along(2, 3))
    fight.bram.advantage_attack(dice=[5, 5, 8])
    assert (fight.ada.health, fight.ada.at, fight.bram.actions) == (12, (3, 0), 2)


@rule("C24")
@pytest.mark.parametrize(
    ("weapon", "stopped_at"), [(None, (1, 1)), ("sword", (1, 1)), ("pike", (2, 1)), ("bow", None), ("dart", None)]
)
def test_an_advantage_attack_comes_at_the_edge_of_the_main_hands_melee_reach(weapon, stopped_at):
    fight = ca("B A . .\n. . . .", bram={"main_hand": weapon})
    fight.ada.move(path=along(1, 3, y=1))
    assert (fight.waiting and fight.ada.at) == stopped_at


@rule("C24", "G2")
def test_stepping_round_a_corner_is_leaving_reach():
    fight = ca("B A\n# .")
    fight.ada.move(path=[(1, 1)])
    assert fight.waiting == ("bram", "advantage_attack")


@rule("C24", "G5")
def test_a_large_creature_leaves_reach_with_its_last_tile():
    fight = ca("A . . . .\n. . . . .\n. B . . .", ada={"size": 2})
    fight.ada.move(path=along(1, 3))
    assert (fight.waiting, fight.ada.at) == (("bram", "advantage_attack"), (2, 0))


@rule("C24")
def test_passing_keeps_the_rounds_one_advantage_attack_on_that_enemy():
    fight = ca("B A .")
    fight.ada.move(path=[(2, 0), (1, 0), (2, 0), (1, 0), (2, 0), (1, 0)])
    fight.bram.pass_()
    fight.bram.advantage_attack(dice=MISS)
    assert (fight.waiting, fight.ada.movement) == (None, 0)
    skip_to(fight, "ada")
    fight.ada.move(path=[(2, 0)])
    assert fight.waiting == ("bram", "advantage_attack")


@rule("C24")
@pytest.mark.parametrize(
    ("house", "ada", "targets", "asked"),
    [
        ({}, {}, ["bram"], ["dov"]),
        ({}, {}, ["bram", "dov"], ["bram"]),
        ({}, {"main_hand": "bow"}, ["bram"], ["bram", "dov"]),
        ({"engagement": False}, {}, ["bram"], ["bram", "dov"]),
    ],
)
def test_you_are_engaged_with_the_target_of_your_latest_melee_attack_alone(house, ada, targets, asked):
    fight, prompted = ca("B A .\nD . .", house_rules=house, ada=ada | {"actions": 4}), []
    for target in targets:
        fight.ada.attack(target, dice=MISS)
    fight.ada.move(path=[(2, 0)])
    while fight.waiting:
        prompted.append(fight.waiting[0])
        fight[fight.waiting[0]].pass_()
    assert prompted == asked


@rule("C24")
def test_engagement_outlasts_the_round_and_ends_with_a_step_out_of_reach():
    fight = ca("B A .")
    fight.ada.attack("bram", dice=MISS)
    skip_to(fight, "ada")
    fight.ada.move(path=[(2, 0), (1, 0), (2, 0)])
    assert (fight.waiting, fight.ada.movement) == (("bram", "advantage_attack"), 20)


@rule("C24")
def test_engagement_is_one_way_and_an_advantage_attack_makes_none():
    fight = ca(". B A .")
    fight.ada.move(path=[(3, 0), (2, 0)])
    fight.bram.advantage_attack(dice=MISS)
    fight.ada.attack("bram", dice=MISS)
    fight.ada.end_turn()
    fight.bram.move(path=[(0, 0)])
    assert fight.waiting == ("ada", "advantage_attack")


@rule("C24")
def test_engagement_ends_for_good_when_the_target_goes_down():
    fight = ca("B A .")
    fight.ada.attack("bram", dice=MISS)
    fight.gm.damage("bram", amount=99)
    fight.gm.heal("bram", amount=5)
    fight.ada.move(path=[(2, 0)])
    assert fight.waiting == ("bram", "advantage_attack")


def warded(kind, drawing="A . . . B\n. # . . .", reach=30, **bram):
    ward = {"actions": 1, "essence": 1, "damage": "1d4", "counter": kind, "range": reach}
    ada = {"main_hand": "bow", "spells": ["bolt", "mend"], "abilities": ["shout"]}
    bram = {"spells": ["ward", "bolt"]} | bram
    return ca(drawing, spells={"ward": ward}, abilities={"shout": {"heal": "1"}}, ada=ada, bram=bram)


@rule("C25", "C27")
@pytest.mark.parametrize(
    ("kind", "deed"),
    [
        ("attacks", lambda ada: ada.attack("bram")),
        ("attacks", lambda ada: ada.cast("bram", spell="bolt")),
        ("casts", lambda ada: ada.cast(spell="mend")),
        ("in_reach", lambda ada: ada.move(path=along(1, 3))),
        ("appears", lambda ada: ada.move(path=[(0, 1), (0, 0)])),
    ],
)
def test_a_counter_spell_is_offered_on_its_trigger_and_goes_at_that_enemy(kind, deed):
    fight = warded(kind)
    fight.gm.set("ada", gauge="health", to=4)
    deed(fight.ada)
    with refused("C25"):
        fight.bram.cast(spell="bolt")
    fight.bram.cast(spell="ward", dice=[5, 5, 4])
    assert (fight.ada.down, fight.bram.actions, fight.bram.essence) == (True, 2, 9)


@rule("C25", "C27")
def test_an_ability_is_no_cast():
    fight = warded("casts")
    fight.ada.ability(name="shout")
    assert fight.waiting is None


@rule("C25")
@pytest.mark.parametrize("unable", [{"essence": 0}, {"reach": 5}, {"side": "party", "reach": 30}])
def test_a_counter_spell_needs_an_enemy_essence_and_a_legal_target(unable):
    fight = warded("casts", **unable)
    fight.ada.cast(spell="mend", dice=[1])
    assert fight.waiting is None


@rule("C25")
def test_a_counter_spell_may_name_another_target():
    fight = warded("casts", "A . C B", reach=5)
    fight.ada.cast(spell="mend")
    with refused("C8"):
        fight.bram.cast(spell="ward")
    fight.bram.cast("cora", spell="ward", dice=[5, 5, 4, 1])
    assert fight.cora.health == 16


@rule("C25", "C1", "C29")
def test_a_counter_spell_is_countered_in_turn_but_not_by_whose_turn_it_is():
    mage = {"spells": ["mend", "rebuke"]}
    fight = ca("A C . B", ada=mage, bram=mage | {"essence": 1}, cora=mage)
    fight.gm.set("bram", gauge="health", to=1)
    fight.ada.cast(spell="mend")
    fight.bram.cast(spell="rebuke")
    assert fight.waiting == ("cora", "counter_action")
    assert fizzled(fight.cora.cast(spell="rebuke", dice=[5, 5, 1, 3])) == ["bram"]


@rule("C31")
def test_a_feint_costs_two_and_makes_this_attack_unlucky_whomever_it_is_at():
    fight = ca("B A . D", ada={"main_hand": "bow"}, bram={"orders": ALERT})
    fight.ada.attack("dov")
    assert totals(fight.bram.feint(dice=[9, 2, 5])) == [2, 5]
    assert (fight.bram.actions, fight.ada.conditions) == (1, [])


@rule("C31")
@pytest.mark.parametrize(("drawing", "weapon"), [("A . B", "sword"), ("A B", "bow")])
def test_a_feint_needs_melee_reach(drawing, weapon):
    fight = ca(drawing, ada={"main_hand": "pike"}, bram={"orders": ALERT, "main_hand": weapon})
    fight.ada.attack("bram", dice=MISS)
    assert fight.waiting is None


@rule("C31", "C25")
def test_a_feint_comes_before_a_counter_spell_and_nobody_is_feinted_twice():
    fight = ca("B A D", ada={"spells": ["bolt"]}, bram={"orders": ALERT, "spells": ["rebuke"]}, dov={"orders": ALERT})
    fight.ada.cast("bram", spell="bolt")
    fight.bram.feint()
    assert fight.waiting == ("bram", "counter_action")
    fight.bram.pass_(dice=[9, 2, 5])
    assert fight.waiting is None


@rule("C31", "C25")
def test_a_feint_is_spent_on_a_defense_that_comes_before_the_attack():
    fight = ca("A B", ada={"spells": ["bolt"]}, bram={"orders": ALERT, "spells": ["rebuke"]})
    fight.ada.cast("bram", spell="bolt")
    fight.bram.feint()
    assert totals(fight.bram.cast(spell="rebuke", dice=[1, 9, 2, 3, 9])) == [1, 2, 3, 9]


@rule("C31", "C36")
def test_a_feint_outlasts_a_fizzle_and_spoils_the_next_check():
    fight = ca(
        ". A B",
        ada={"actions": 4},
        bram={"orders": ALERT, "spells": ["ward"]},
        spells={"ward": {"actions": 1, "heal": "1", "counter": "attacks"}},
    )
    fight.ada.attack("bram")
    fight.bram.feint()
    fight.gm.place("ada", at=(0, 0))
    assert fizzled(fight.bram.pass_()) == ["ada"]
    assert totals(fight.ada.check(skill="lore", dice=[8, 3])) == [3]
    assert fight.ada.conditions == []
