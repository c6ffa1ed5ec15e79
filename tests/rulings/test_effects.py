"""Conditions, modifiers, readied actions, house rules and dice at the GM's word."""

import pytest

from tests.support.arena import refused
from tests.support.armory import ALERT, ap, ca, fizzled, skip_to, totals


@pytest.mark.parametrize(
    ("lasting", "turns"),
    [
        ({"until": "this_turn"}, 1),
        ({"until": "next_turn_starts"}, 1),
        ({"until": "next_turn_ends"}, 2),
        ({"until": "this_round"}, 3),
        ({"rounds": 1}, 6),
        ({}, 8),
    ],
)
def test_a_condition_and_a_modifier_last_as_long_as_the_gm_says(lasting, turns):
    fight, marks = ap("A B C"), []
    fight.gm.condition("bram", name="blinded", **lasting)
    fight.gm.modifier("bram", label="dazzled", on="attack", amount=-2, **lasting)
    for _ in range(8):
        marks.append(len(fight.state.fighters["bram"].marks))
        fight[fight.turn].end_turn()
    assert marks == [2] * turns + [0] * (8 - turns)


@pytest.mark.parametrize(
    ("who", "on", "dice", "torso"),
    [
        ("ada", "attack", [8, 4], 26),
        ("ada", "damage", [11, 4], 23),
        ("bram", "dodge", [13], 30),
        ("bram", "armor", [11, 4], 29),
    ],
)
def test_a_modifier_counts_in_an_exchange(who, on, dice, torso):
    fight = ap("A B .")
    fight.gm.modifier(who, label="high ground", on=on, amount=3)
    fight.ada.attack("bram")
    fight.bram.dodge(to=(2, 0), dice=dice)
    assert fight.bram.hp["torso"] == torso


@pytest.mark.parametrize(("on", "dice", "health"), [("defense", [7, 5], 20), ("reduction", [5, 5, 4], 19)])
def test_a_modifier_counts_in_a_defense(on, dice, health):
    fight = ca("A B")
    fight.gm.modifier("bram", label="cover", on=on, amount=3)
    fight.ada.attack("bram", dice=dice)
    assert fight.bram.health == health


def test_a_modifier_to_pool_or_speed_counts_from_the_next_refill_until_it_is_lifted():
    fight = ca("A B")
    for on, amount in (("pool", 1), ("speed", 10)):
        fight.gm.modifier("ada", label="haste", on=on, amount=amount)
    skip_to(fight, "ada")
    assert (fight.ada.actions, fight.ada.movement) == (4, 40)
    fight.gm.lift("ada", name="haste")
    skip_to(fight, "ada")
    assert (fight.ada.actions, fight.ada.movement) == (3, 30)


def test_a_hold_that_the_gm_lays_on_is_lifted_or_escaped_from_anybody_adjacent():
    fight = ap("A B")
    for free in (
        lambda: fight.gm.lift("ada", name="grappled"),
        lambda: fight.ada.maneuver("bram", name="escape", dice=[5]),
    ):
        fight.gm.condition("ada", name="grappled")
        free()
        assert fight.ada.conditions == []


def test_an_ambush_is_staged_with_hiding_readying_and_surprise():
    fight = ca("A . . B\nC . . D", staging=True, bram={"main_hand": "bow"})
    fight.gm.hide("bram")
    fight.bram.ready(when={"kind": "other", "text": "the whistle"}, then={"do": "attack"})
    fight.gm.surprise(side="party")
    fight.gm.initiative("dov", to=30)
    fight.gm.start()
    fight.gm.trigger("cora", owner="bram", dice=[5, 5, 6])
    assert (fight.turn, fight.cora.health, fight.bram.hidden, fight.bram.actions) == ("dov", 14, False, 1)
    skip_to(fight, "ada")
    assert fight.round == 2


def test_a_cancelled_readied_action_gives_its_cost_back():
    fight = ca("A B")
    fight.ada.ready(when={"kind": "attacks"}, then={"do": "attack"})
    fight.gm.cancel_readied(owner="ada")
    assert (fight.ada.readied, fight.ada.actions) == (False, 3)
    with refused("C27"):
        fight.gm.trigger(owner="ada")


def test_a_readied_action_fired_amid_an_interrupt_resolves_before_it():
    fight = ca("A B D .", ada={"main_hand": "bow"}, bram={"health": 1}, dov={"orders": ALERT})
    fight.ada.ready(when={"kind": "other", "text": "the whistle"}, then={"do": "attack"})
    fight.gm.edit("dov", key="side", to="party")
    fight.bram.attack("dov")
    assert fizzled(fight.gm.trigger("bram", owner="ada", dice=[5, 5, 1])) == ["bram"]
    assert (fight.waiting, fight.turn) == (None, "dov")


def test_a_house_rule_changes_at_once_and_one_weight_leaves_the_others():
    fight = ap("A B")
    fight.gm.house_rule(name="pain_weights.torso", to=3)
    fight.gm.house_rule(name="pain", to="sum")
    for part in ("torso", "head"):
        fight.gm.damage("bram", amount=3, part=part)
    assert fight.bram.pain == 5
    for name, to in (("pain", "most"), ("engagement", False)):
        with refused("GM"):
            fight.gm.house_rule(name=name, to=to)


@pytest.mark.parametrize(
    ("arena", "sheet", "name"),
    [
        (ap, {"str": 3}, "str"),
        (ap, {"skills": {"lore": 3}}, "lore"),
        (ca, {"skills": {"lore": 3}}, "lore"),
        (ca, {"instincts": {"will": 3}}, "will"),
    ],
)
def test_a_check_that_the_gm_calls_for_costs_nothing_and_needs_no_turn(arena, sheet, name):
    fight = arena("A B", bram=sheet)
    before = fight.state
    assert totals(fight.gm.call_check("bram", name=name, difficulty=8, dice=[5])) == [8]
    assert fight.state == before


@pytest.mark.parametrize("secret", [False, True])
def test_the_table_hears_of_a_roll_or_check_unless_it_is_secret(secret):
    fight = ca("A B")
    assert totals(fight.gm.roll(notation="2d6+1", secret=secret, dice=[3, 4])) == [8]
    fight.gm.call_check("ada", name="perception", secret=secret, dice=[5])
    assert (fight.told("party", last=2) == []) == secret


def test_the_table_sees_that_the_gm_ruled_and_on_what_as_far_as_it_may_know():
    fight = ca("A B D", dov={"hidden": True})
    fight.gm.set("bram", gauge="essence", to=7, reason="a curse")
    assert "7" in " ".join(fight.told("foes", last=1))
    assert "a curse" in " ".join(fight.told(last=1))
    heard = " ".join(fight.told("party", last=1))
    assert "GM" in heard and "Bram" in heard and "7" not in heard
    fight.gm.damage("dov", amount=1)
    assert fight.told("party", last=1) == []


@pytest.mark.parametrize(
    ("name", "to", "words"),
    [("entered_dice", True, "entered dice to on"), ("pain_weights.head", 3, "pain weights (head) to 3")],
)
def test_a_house_rule_is_told_in_words(name, to, words):
    fight = ap("A B")
    fight.gm.house_rule(name=name, to=to)
    assert fight.told("party", last=1) == [f"The GM sets the house rule for {words}."]
