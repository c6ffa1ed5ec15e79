"""Counter actions: the roll, damage, luck, and what attacks cost."""

import pytest

from tests.support.arena import refused
from tests.support.armory import ca, rollers, rule, skip_to, totals

MISS = [1, 9]
TWO_SWORDS = {"actions": 5, "main_hand": "sword", "off_hand": "sword"}


@rule("C8")
@pytest.mark.parametrize(("dice", "health"), [([5, 3, 3, 8], 15), ([4, 3, 3], 20)])
def test_the_attacker_wins_a_tie_against_the_armors_dice_and_the_defense_skill(dice, health):
    fight = ca(
        "A B", ada={"main_hand": "sword", "skills": {"one_handed": 2}}, bram={"armor": "coat", "skills": {"defense": 1}}
    )
    fight.ada.attack("bram", dice=dice)
    assert (fight.bram.health, fight.bram.actions) == (health, 3)


@rule("C8", "C13")
@pytest.mark.parametrize(
    ("held", "fields", "skill"),
    [
        ({"main_hand": "sword"}, {}, "one_handed"),
        ({"main_hand": "coilgun"}, {}, "one_handed"),
        ({"main_hand": "maul"}, {}, "two_handed"),
        ({"main_hand": "bow"}, {}, "archery"),
        ({"main_hand": "musket"}, {}, "gun"),
        ({"off_hand": "sword"}, {"hand": "off"}, "off_hand"),
        ({}, {"hand": "off"}, "martial_arts"),
        ({"off_hand": "sword"}, {"hand": "off", "limb": "left_fist"}, "martial_arts"),
        ({"main_hand": "maul"}, {"limb": "head"}, "martial_arts"),
    ],
)
def test_each_way_of_attacking_has_its_skill(held, fields, skill):
    musket = {"hands": 2, "damage": "1d12", "loading": "ram_rod"}
    fight = ca("A B", weapons={"musket": musket}, ada=held | {"skills": {skill: 3}})
    assert totals(fight.ada.attack("bram", **fields, dice=[2, 9]))[0] == 5


@rule("C8")
def test_the_down_roll_no_defense_and_only_a_jam_saves_them():
    fight = ca("A B", ada={"main_hand": "saw", "actions": 4, "skills": {"one_handed": -9}}, bram={"health": 0})
    assert rollers(fight.ada.attack("bram", dice=[2, 4])) == [("ada", "attack"), ("ada", "damage")]
    assert rollers(fight.ada.attack("bram", dice=[1])) == [("ada", "attack")]


@rule("C9")
@pytest.mark.parametrize(("dice", "health"), [([9, 1, 1, 1], 20), ([10, 1, 1, 4, 3], 15), ([10, 6, 6], 20)])
def test_a_natural_ten_that_hits_rolls_the_dice_twice_and_adds_the_bonus_once(dice, health):
    fight = ca("A B", ada={"main_hand": "knife"}, bram={"armor": "coat"})
    fight.ada.attack("bram", dice=dice)
    assert fight.bram.health == health


@rule("C9", "C22", "C39")
def test_bursts_and_then_poison_follow_a_critical_once_before_reduction():
    ada = {"main_hand": "saw", "actions": 5, "belt": ["venom"], "masteries": ["handle_poison"]}
    fight = ca("A B", ada=ada, bram={"armor": "shirt", "health": 50})
    fight.ada.poison(item="venom")
    fight.ada.attack("bram", bursts=2, dice=[10, 1, 8, 7, 6, 5, 12])
    assert fight.bram.health == 13


@rule("C9")
def test_health_stops_at_zero_and_that_is_down():
    fight = ca("A B", bram={"health": 2})
    fight.ada.attack("bram", dice=[5, 5, 4])
    assert (fight.bram.health, fight.bram.down) == (0, True)


@rule("C10")
@pytest.mark.parametrize(
    ("lucks", "dice", "attack"),
    [
        (["lucky"], [3, 7], 7),
        (["unlucky"], [3, 7], 3),
        (["lucky", "lucky"], [7, 3], 7),
        (["lucky", "lucky", "unlucky"], [4], 4),
    ],
)
def test_luck_never_stacks_and_any_number_of_both_cancel(lucks, dice, attack):
    fight = ca("A B")
    for number, luck in enumerate(lucks):
        fight.gm.modifier("ada", label=f"omen {number}", on="attack", luck=luck)
    assert totals(fight.ada.attack("bram", dice=[*dice, 9]))[0] == attack


@rule("C10", "C21")
@pytest.mark.parametrize(
    ("luck", "dice", "health", "conditions"),
    [("lucky", [1, 10, 5, 2, 3], 15, []), ("unlucky", [1, 10], 20, ["jammed"])],
)
def test_the_kept_die_decides_criticals_and_jams(luck, dice, health, conditions):
    fight = ca("A B", ada={"main_hand": "saw"})
    fight.gm.modifier("ada", label="omen", on="attack", luck=luck)
    fight.ada.attack("bram", dice=dice)
    assert (fight.bram.health, fight.ada.conditions) == (health, conditions)


@rule("C10")
def test_an_unlucky_defense_takes_its_whole_set_twice():
    fight = ca("A B", bram={"armor": "coat", "conditions": ["feinted"]})
    assert totals(fight.ada.attack("bram", dice=[1, 6, 1, 2, 4])) == [1, 6]


@rule("C11", "C12")
def test_a_two_handed_attack_costs_two_and_neither_starts_nor_joins_a_chain():
    fight, left = ca("A B", ada={"main_hand": "maul"}), []
    fight.gm.set("ada", gauge="actions", to=6)
    for fields in ({"limb": "head"}, {}, {"limb": "left_knee"}):
        fight.ada.attack("bram", **fields, dice=MISS)
        left.append(fight.ada.actions)
    assert left == [4, 2, 0]


@rule("C12")
@pytest.mark.parametrize(
    ("hands", "left"), [(["main", "off", "main"], 1), (["main", "main", "off"], 0), (["off", "main"], 2)]
)
def test_changing_weapons_costs_one_even_between_two_copies(hands, left):
    fight = ca("A B", ada=TWO_SWORDS)
    for hand in hands:
        fight.ada.attack("bram", hand=hand, dice=MISS)
    assert fight.ada.actions == left


@rule("C12")
@pytest.mark.parametrize(
    ("between", "cost"),
    [
        (lambda fight: fight.ada.move(path=[(0, 1)]), 1),
        (lambda fight: (fight.ada.talk(), fight.ada.talk()), 1),
        (lambda fight: fight.ada.fast_walk(), 2),
        (lambda fight: fight.ada.use(item="charm"), 2),
        (lambda fight: skip_to(fight, "ada"), 2),
    ],
)
def test_only_moves_and_free_actions_keep_a_chain(between, cost):
    fight = ca("A B\n. .", items={"charm": {"actions": 0}}, ada=TWO_SWORDS | {"belt": ["charm"]})
    fight.ada.attack("bram", dice=MISS)
    between(fight)
    before = fight.ada.actions
    fight.ada.attack("bram", hand="off", dice=MISS)
    assert before - fight.ada.actions == cost


@rule("C13")
@pytest.mark.parametrize(("limb", "left"), [("right_fist", 1), ("left_fist", 2), ("right_elbow", 2)])
def test_an_empty_main_hand_is_the_right_fist_and_each_limb_is_its_own_weapon(limb, left):
    fight = ca("A B", ada={"actions": 5})
    fight.ada.attack("bram", dice=MISS)
    fight.ada.attack("bram", limb=limb, dice=[5, 5, 4])
    assert (fight.ada.actions, fight.bram.health) == (left, 16)


@rule("C13")
def test_a_limb_reaches_five_feet_whatever_the_hands_hold():
    with refused("C8"):
        ca("A . B", ada={"main_hand": "pike"}).ada.attack("bram", limb="left_foot")


@rule("C14", "C12")
def test_a_quick_strike_is_unlucky_once_a_round_and_links_a_chain():
    fight = ca("A B", ada={"main_hand": "sword", "actions": 5})
    with refused("C14"):
        fight.ada.quick_strike("bram")
    fight.ada.attack("bram", dice=MISS)
    assert totals(fight.ada.quick_strike("bram", dice=[9, 2, 5])) == [2, 5]
    with refused("C14"):
        fight.ada.quick_strike("bram")
    fight.ada.attack("bram", limb="head", dice=MISS)
    assert (fight.ada.actions, fight.ada.essence) == (1, 8)


@rule("C14")
@pytest.mark.parametrize("ada", [{"main_hand": "bow"}, {"main_hand": "sword", "off_hand": "knife"}, {"essence": 1}])
def test_a_quick_strike_needs_melee_a_free_off_hand_and_essence(ada):
    fight = ca("A B", ada=ada)
    fight.ada.attack("bram", dice=MISS)
    with refused("C14"):
        fight.ada.quick_strike("bram")


@rule("C14")
def test_a_spells_attack_roll_opens_a_quick_strike_with_two_hands():
    fight = ca("A B", ada={"main_hand": "maul", "spells": ["spark"]})
    fight.ada.cast("bram", spell="spark", dice=MISS)
    fight.ada.quick_strike("bram", dice=[5, 6, 5, 1, 2])
    assert fight.bram.health == 17
