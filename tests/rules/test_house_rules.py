"""The house rules for defaults that the games do not state, and a table's own rule for pain."""

import pytest

from counterturn_server.importers.errors import UnusableFile
from tests.support.arena import refused
from tests.support.armory import ap, ca, rule, skip_to

PAIN_TABLE = [
    {"damage": 2, "pain": 1},
    {"damage": 6, "pain": 3},
    {"damage": 5, "end": 3, "pain": 1},
    {"damage": 1, "part": "head", "pain": 5},
    {"damage": 1, "part": "Arm", "pain": 2},
]


@rule("A23")
def test_a_head_at_zero_need_not_knock_out_and_the_rule_holds_as_soon_as_it_is_set():
    fight = ap("A B", house_rules={"head_knocks_out": False})
    fight.gm.damage("bram", amount=10, part="head")
    assert not fight.bram.down
    fight.gm.house_rule(name="head_knocks_out", to=True)
    assert fight.bram.down


@rule("A25")
@pytest.mark.parametrize(
    ("sheet", "part", "damage", "pain"),
    [
        ({}, "torso", 1, 0),
        ({}, "torso", 5, 1),
        ({}, "torso", 6, 3),
        ({"end": -2}, "torso", 20, 3),
        ({"end": 4}, "torso", 4, 0),
        ({"end": 3}, "torso", 20, 1),
        ({"end": 3}, "head", 1, 5),
        ({"body": "four_legged"}, "left_foreleg", 9, 2),
    ],
)
def test_a_pain_table_is_read_by_part_then_end_then_damage(sheet, part, damage, pain):
    fight = ap("A B", house_rules={"pain_table": PAIN_TABLE}, bram=sheet)
    fight.gm.house_rule(name="pain", to="sum")
    fight.gm.damage("bram", amount=damage, part=part)
    assert fight.bram.pain == pain


@rule("A25")
def test_two_rows_for_the_same_wound_are_refused():
    with pytest.raises(UnusableFile, match="2 rows for 2 damage at END 0"):
        ap("A B", house_rules={"pain_table": [*PAIN_TABLE, {"damage": 2, "pain": 9}]})


@rule("C5", "C6")
def test_a_step_need_not_spoil_a_full_turn_or_a_long_task():
    fight = ca("A . . . . B", house_rules={"step_spoils_full_turn": False}, ada={"carries": ["coat"]})
    for x in (1, 2, 3):
        fight.ada.move(path=[(x, 0)])
        fight.ada.don(armor="coat")
        skip_to(fight, "ada")
    assert fight.ada.armor == "coat"
    fight.gm.give("ada", what="shirt")
    fight.ada.talk()
    with refused("C5"):
        fight.ada.don(armor="coat")


@rule("C36")
@pytest.mark.parametrize(("tier", "left"), [(2, 3), (3, 2)])
def test_the_novice_tier_is_the_tables_to_set(tier, left):
    fight = ca("A B", house_rules={"novice_tier": tier}, ada={"skills": {"perception": 2}})
    fight.ada.check(skill="perception", dice=[5])
    assert fight.ada.actions == left


@rule("C24")
@pytest.mark.parametrize(("once", "again"), [(True, None), (False, ("bram", "advantage_attack"))])
def test_an_enemy_who_leaves_twice_may_draw_two_advantage_attacks(once, again):
    fight = ca("B A .", house_rules={"one_advantage_attack": once})
    fight.ada.move(path=[(2, 0), (1, 0), (2, 0)])
    fight.bram.advantage_attack(dice=[1, 9])
    assert fight.waiting == again


@rule("A25")
def test_a_pain_table_is_typed_in_mid_fight_and_taken_away_again():
    fight = ap("A B")
    fight.gm.house_rule(name="pain_table", to="Damage 1, pain 2; damage: 1, part: left arm, pain = 7;")
    fight.gm.damage("bram", amount=1, part="left_arm")
    fight.gm.damage("ada", amount=1)
    assert (fight.bram.pain, fight.ada.pain) == (7, 2)
    for mistyped in ("1, 2", "damage 1", "damage 1, pain 1; damage 1, pain 2"):
        with refused("GM"):
            fight.gm.house_rule(name="pain_table", to=mistyped)
    fight.gm.house_rule(name="pain_table", to="none")
    assert fight.state.house_rules.pain_table == ()
