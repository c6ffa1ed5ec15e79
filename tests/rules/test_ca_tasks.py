"""Counter actions: handling things, checks, armor, care and poison."""

import pytest

from tests.support.arena import refused
from tests.support.armory import ca, rule, skip_to, totals

MISS = [2, 9]


@rule("C23")
def test_drawing_two_and_picking_up_cost_one_and_heaving_two():
    fight = ca("A B", ada={"actions": 4, "carries": ["knife", "knife", "maul"]})
    for main, off in (("maul", "knife"), ("knife", "sword")):
        with refused("C23"):
            fight.ada.draw_two(main=main, off=off)
    fight.ada.draw_two(main="knife", off="knife")
    fight.ada.drop(hand="off")
    fight.ada.pick_up(weapon="knife", hand="off")
    fight.ada.heave()
    assert (fight.ada.main_hand, fight.ada.off_hand, fight.ada.actions) == ("knife", "knife", 0)


@rule("C23")
@pytest.mark.parametrize(("place", "item", "cost"), [("belt", "tonic", 1), ("pack", "tonic", 2), ("belt", "splint", 3)])
def test_an_item_costs_by_where_it_is_kept_taken_out_or_not_unless_its_cost_is_fixed(place, item, cost):
    fight = ca("A B", ada={place: [item]})
    fight.gm.damage("ada", amount=5)
    fight.ada.take_out(item=item)
    fight.ada.use(item=item, dice=[2])
    assert (fight.ada.actions, fight.ada.health) == (3 - cost, 17)


@rule("C23")
def test_an_item_is_used_on_the_adjacent_and_a_weapon_is_no_item():
    fight = ca("A C E", ada={"belt": ["tonic"], "carries": ["sword"]})
    fight.gm.damage("cora", amount=5)
    for fields in ({"item": "tonic", "target": "edda"}, {"item": "sword"}):
        with refused("C23"):
            fight.ada.use(**fields)
    fight.ada.use("cora", item="tonic", dice=[2])
    assert fight.cora.health == 17


@rule("C36")
@pytest.mark.parametrize(
    ("house", "fields", "rolled", "cost"),
    [
        ({}, {"skill": "perception"}, 9, 0),
        ({}, {"skill": "lore"}, 8, 2),
        ({}, {"instinct": "will"}, 7, 2),
        ({"general_skills": ["lore"]}, {"skill": "lore"}, 8, 1),
        ({"general_skills": ["lore"]}, {"skill": "perception"}, 9, 2),
    ],
)
def test_only_a_general_skill_is_cheap_to_check_and_free_from_novice_tier(house, fields, rolled, cost):
    fight = ca("A B", house_rules=house, ada={"skills": {"perception": 4, "lore": 3}, "instincts": {"will": 2}})
    assert totals(fight.ada.check(**fields, dice=[5])) == [rolled]
    assert fight.ada.actions == 3 - cost


@rule("C37")
@pytest.mark.parametrize(
    ("kind", "turns"),
    [
        ("hauberk", 1),
        ("banded", 3),
        ("brigandine", 3),
        ("cuirass", 3),
        ("chain_mail", 4),
        ("scale", 4),
        ("lamellar", 6),
        ("full_plate", 6),
    ],
)
def test_armor_takes_its_turns_despite_wounds_and_the_old_serves_until_the_turn_after(kind, turns):
    fight = ca("A . B", armors={"suit": {"kind": kind}}, ada={"armor": "shirt", "carries": ["suit"]})
    for _ in range(turns):
        fight.ada.don(armor="suit")
        fight.gm.damage("ada", amount=1)
        assert fight.ada.armor == "shirt"
        fight.bram.end_turn()
    assert fight.ada.armor == "suit"
    fight.ada.don(armor="shirt")


@rule("C37")
@pytest.mark.parametrize("armor", ["shirt", "coat"])
def test_one_who_dons_armor_is_offered_no_counter_action_even_from_a_new_pool(armor):
    fight = ca(". A B", bram={"carries": [armor]})
    fight.ada.end_turn()
    fight.bram.don(armor=armor)
    fight.ada.move(path=[(0, 0)])
    assert (fight.bram.actions, fight.waiting) == (3, None)


@rule("C38")
@pytest.mark.parametrize(("items", "dice", "cost"), [(["gauze", "gauze"], [1, 4], 2), (["gauze", "splint"], [4, 8], 3)])
def test_treating_costs_two_or_three_however_many_supplies(items, dice, cost):
    fight = ca("A C", ada={"pack": items})
    fight.gm.damage("cora", amount=20)
    fight.ada.treat("cora", items=items, dice=dice)
    assert (fight.ada.actions, fight.cora.health, fight.cora.conditions) == (3 - cost, sum(dice), ["prone"])
    assert fight.state.fighters["ada"].gear == ()


@rule("C38")
@pytest.mark.parametrize(
    ("target", "items"), [("ada", ["tonic"]), ("ada", ["gauze", "gauze"]), ("ada", []), ("cora", ["gauze"])]
)
def test_treating_takes_medical_supplies_that_you_have_and_a_patient_at_hand(target, items):
    with refused("C38"):
        ca("A . C", ada={"pack": ["gauze", "tonic"]}).ada.treat(target, items=items)


@rule("C39")
def test_a_dose_replaces_the_last_outlasts_a_miss_and_goes_with_one_hit():
    ada = {"main_hand": "sword", "actions": 4, "belt": ["venom", "venom"]}
    fight = ca("A B", ada=ada)
    for _ in range(2):
        fight.ada.poison(item="venom", dice=[3])
        assert fight.ada.actions == 1
        skip_to(fight, "ada")
    fight.ada.attack("bram", dice=MISS)
    fight.ada.attack("bram", dice=[5, 5, 1, 12])
    skip_to(fight, "ada")
    fight.ada.attack("bram", dice=[5, 5, 1])
    assert fight.bram.health == 6


@rule("C39")
@pytest.mark.parametrize("fields", [{}, {"text": "the latch"}])
def test_a_two_spills_the_dose_on_the_unskilled(fields):
    fight = ca("A B", ada={"main_hand": "sword", "belt": ["venom"]})
    fight.ada.poison(item="venom", **fields, dice=[2])
    skip_to(fight, "ada")
    fight.ada.attack("bram", dice=[5, 5, 1])
    assert (fight.ada.conditions, fight.bram.health) == (["poisoned"], 19)
