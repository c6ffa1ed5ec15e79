"""Action points: two weapons, damage, ruined parts and pain."""

import pytest

from tests.support.arena import refused
from tests.support.armory import ap, rule, skip_to, totals

TWO_WEAPONS = {"main_hand": "sword", "off_hand": "knife"}


@rule("A19", "A20")
@pytest.mark.parametrize(("off", "rolled"), [("knife", [7, 3]), ("sword", [5, 1])])
def test_the_off_hand_follows_once_for_nothing_at_any_target(off, rolled):
    fight = ap("D A B", ada={"main_hand": "sword", "off_hand": off})
    assert totals(fight.ada.attack("bram", dice=[10, 4])) == [8, 4]
    assert totals(fight.ada.attack("dov", hand="off", dice=[10, 4])) == rolled
    assert fight.ada.ap == 10
    with refused("A20"):
        fight.ada.attack("bram", hand="off")


@rule("A19")
def test_a_punch_beside_an_off_hand_weapon_is_at_minus_two():
    assert totals(ap("A B", ada={"off_hand": "knife"}).ada.attack("bram", dice=[2])) == [0]


@rule("A20")
@pytest.mark.parametrize(
    "between",
    [
        lambda fight: fight.ada.stow(),
        lambda fight: fight.ada.maneuver("bram", name="trip", dice=[5]),
        lambda fight: skip_to(fight, "ada"),
    ],
)
def test_any_other_declaration_loses_the_off_hand_attack(between):
    fight = ap("A B", ada=TWO_WEAPONS)
    fight.ada.attack("bram", dice=[1])
    between(fight)
    with refused("A20"):
        fight.ada.attack("bram", hand="off")


@rule("A20")
def test_an_answer_and_a_refused_step_keep_the_off_hand_attack():
    fight = ap(". A B", ada=TWO_WEAPONS, bram={"main_hand": "sword"})
    fight.ada.attack("bram")
    fight.bram.parry(dice=[1, 20])
    fight.bram.counter()
    fight.ada.dodge(to=(0, 0), dice=[11, 1])
    with refused("A7"):
        fight.ada.reload()
    fight.ada.attack("bram", hand="off")
    assert (fight.waiting, fight.ada.ap) == (("bram", "defense"), 5)


@rule("A20", "G18")
def test_a_fizzle_earns_no_off_hand_attack():
    fight = ap("D A B .", ada=TWO_WEAPONS)
    fight.ada.attack("bram")
    fight.gm.place("bram", at=(3, 0))
    with refused("A20"):
        fight.ada.attack("dov", hand="off")


@rule("A20", "A23")
def test_with_a_useless_main_hand_the_off_hand_attacks_for_its_own_ap():
    fight = ap("A B", ada=TWO_WEAPONS | {"hp": {"right_arm": 0}})
    with refused("A23"):
        fight.ada.attack("bram")
    for left in (14, 8):
        assert totals(fight.ada.attack("bram", hand="off", dice=[10, 4])) == [7, 3]
        assert fight.ada.ap == left


@rule("A22", "A24")
@pytest.mark.parametrize(("part", "left", "pain"), [("torso", 30, 0), ("left_leg", 11, 1), ("left_arm", 0, 2)])
def test_damage_is_dice_and_stat_less_that_parts_armor_and_nothing_goes_below_zero(part, left, pain):
    bram = {"armor": {"torso": 9, "left_leg": 3}, "hp": {"left_arm": 2}}
    fight = ap("A B", ada={"main_hand": "sword", "str": 2}, bram=bram)
    fight.ada.attack("bram", part=part, dice=[10, 5])
    assert (fight.bram.hp[part], fight.bram.pain) == (left, pain)


@rule("A23")
@pytest.mark.parametrize(
    ("part", "down", "hands"),
    [
        ("torso", True, ("sword", "knife")),
        ("head", True, ("sword", "knife")),
        ("right_arm", False, (None, "knife")),
        ("left_arm", False, ("sword", None)),
        ("left_leg", False, ("sword", "knife")),
    ],
)
def test_each_part_at_zero_has_its_own_effect(part, down, hands):
    fight = ap("A B", bram=TWO_WEAPONS)
    fight.gm.damage("bram", amount=30, part=part)
    assert (fight.bram.down, (fight.bram.main_hand, fight.bram.off_hand)) == (down, hands)


@rule("A23")
@pytest.mark.parametrize("arm", ["right_arm", "left_arm"])
def test_either_arm_drops_a_weapon_that_fills_both_until_it_is_healed(arm):
    fight = ap("A B", ada={"main_hand": "maul"})
    fight.gm.damage("ada", amount=15, part=arm)
    with refused("A23"):
        fight.ada.pick_up(weapon="maul")
    fight.gm.heal("ada", amount=1, part=arm)
    fight.ada.pick_up(weapon="maul")
    assert fight.ada.main_hand == "maul"


@rule("A23")
def test_without_legs_there_is_no_moving_or_dodging():
    fight = ap("A B .", bram={"hp": {"left_leg": 0, "right_leg": 0}})
    fight.ada.attack("bram", dice=[5, 1])
    fight.ada.end_turn()
    with refused("A23"):
        fight.bram.move(path=[(2, 0)])


@rule("A24")
def test_pain_lasts_through_the_victims_next_turn_which_is_not_the_present_one():
    fight, pains = ap("A B"), []
    for who in ("ada", "bram"):
        fight.gm.damage(who, amount=3)
    for _ in range(4):
        pains.append((fight.ada.pain, fight.bram.pain))
        fight[fight.turn].end_turn()
    assert pains == [(1, 1), (1, 1), (1, 0), (0, 0)]


@rule("A25", "G20")
@pytest.mark.parametrize(
    ("house", "end", "part", "damage", "pain"),
    [
        ({}, 0, "torso", 8, 2),
        ({}, 1, "head", 7, 3),
        ({}, 9, "torso", 1, 1),
        ({}, -5, "torso", 4, 4),
        ({}, 0, "left_arm", 21, 7),
        ({"pain_base": 1}, 1, "torso", 8, 4),
        ({"pain_weights": {"torso": 3}}, 0, "torso", 4, 4),
        ({"pain_weights": {"torso": 3}}, 0, "head", 6, 2),
    ],
)
def test_pain_is_damage_times_weight_over_toughness(house, end, part, damage, pain):
    fight = ap("A B", house_rules=house, bram={"end": end})
    fight.gm.damage("bram", amount=damage, part=part)
    assert fight.bram.pain == pain


@rule("A25")
@pytest.mark.parametrize(("pain", "both"), [("worst", 3), ("sum", 5)])
def test_each_wound_ends_on_its_own(pain, both):
    fight = ap("A B", house_rules={"pain": pain})
    fight.gm.damage("bram", amount=9)
    fight.ada.end_turn()
    fight.gm.damage("bram", amount=6)
    assert fight.bram.pain == both
    fight.bram.end_turn()
    assert fight.bram.pain == 2
