"""Slots, cantrips, casting times and concentration."""

import pytest

from tests.support.arena import arena, refused
from tests.support.armory import rule

ZAP = [{"do": "damage", "amount": "1d6"}]
ENOUGH = {"at_least": {"rank": "act.rank"}}
SPELLS = {
    "zap": {"rank": 1, "effects": ZAP, "per_rank": {"dice": "1d6"}},
    "spark": {"rank": 0, "effects": ZAP, "per_rank": {"dice": "1d6"}},
    "quick": {"rank": 1, "effects": ZAP, "pay": {"bonus_action": 1}},
    "bind": {"rank": 1, "concentration": True, "effects": [{"do": "apply", "condition": "restrained"}]},
    "foil": {
        "rank": 3,
        "when": "declared",
        "if": {"tags": ["spell"], "actor": {"is": "enemy"}},
        "per_rank": {},
        "effects": [
            {"do": "cancel", "if": ENOUGH},
            {"do": "check", "to": "me", "with": "casting", "difficulty": "10+act.rank", "pass": [{"do": "cancel"}]}
            | {"if": {"not": ENOUGH}},
        ],
    },
}


def duel(bram=None, **ada):
    ada = {"hp": 90, "spells": ["zap", "spark", "quick", "bind"], "slots": [2, 1], **ada}
    return arena("A . B D", "srd5", ada=ada, bram={"hp": 40, **(bram or {})}, spells=SPELLS)


def slots(fight, who="ada"):
    return [left for gauge, left in fight.state.fighters[who].gauges.items() if gauge.endswith("_slot")]


def next_round(fight):
    for who in ("ada", "bram", "dov"):
        fight[who].end_turn()


@rule("S26")
def test_a_spell_takes_the_lowest_slot_left_and_is_of_that_level():
    fight = duel(slots=[1, 0, 1])
    fight.ada.cast("bram", spell="zap", dice=[1])
    next_round(fight)
    with refused("S26"):
        fight.ada.cast("bram", spell="zap", rank=2)
    fight.ada.cast("bram", spell="zap", dice=[2, 2, 2])
    assert (fight.bram.health, slots(fight)) == (33, [0, 0])
    next_round(fight)
    with refused("S26"):
        fight.ada.cast("bram", spell="zap")


@rule("S26")
def test_an_innate_spell_takes_a_use_and_no_slot():
    fight = duel(slots=[], innate={"zap": 1, "bind": 0})
    fight.ada.cast("bram", spell="zap", dice=[1])
    next_round(fight)
    with refused("S26"):
        fight.ada.cast("bram", spell="zap")
    fight.ada.cast("bram", spell="bind")
    assert "restrained" in fight.bram.conditions


@rule("S26")
@pytest.mark.parametrize(("rank", "dice", "hp"), [(3, [13, 1, 1, 1, 1], 36), (3, [14], 40), (4, [], 40)])
def test_a_counter_from_a_lower_slot_needs_a_check_and_the_slot_is_spent_anyway(rank, dice, hp):
    fight = duel({"spells": ["foil"], "slots": [0, 0, 1, 1]}, slots=[0, 0, 0, 1])
    fight.ada.cast("bram", spell="zap")
    fight.bram.cast(spell="foil", rank=rank, dice=dice)
    assert (fight.bram.health, slots(fight), sum(slots(fight, "bram"))) == (hp, [0], 1)


@rule("S27")
@pytest.mark.parametrize(("level", "count"), [(4, 1), (5, 2), (11, 3), (17, 4)])
def test_a_cantrip_is_free_and_grows_with_level(level, count):
    fight = duel(level=level)
    fight.ada.cast("bram", spell="spark", dice=[1] * count)
    assert (fight.bram.health, slots(fight)) == (40 - count, [2, 1])


@rule("S28")
def test_a_bonus_actions_spell_shares_its_turn_only_with_a_cantrip():
    fight = duel()
    fight.ada.cast("bram", spell="quick", dice=[1])
    with refused("S28"):
        fight.ada.cast("bram", spell="zap")
    fight.ada.cast("bram", spell="spark", dice=[1])
    next_round(fight)
    fight.ada.cast("bram", spell="zap", dice=[1])
    with refused("S28"):
        fight.ada.cast("bram", spell="quick")


@rule("S28")
@pytest.mark.parametrize(("spell", "asked"), [("zap", ("ada", "reaction")), ("quick", None)])
def test_a_caster_counters_a_counter_on_her_own_turn_unless_she_cast_as_a_bonus_action(spell, asked):
    fight = duel({"spells": ["foil"], "slots": [0, 0, 1]}, spells=[spell, "foil"], slots=[1, 0, 1])
    fight.ada.cast("bram", spell=spell)
    fight.bram.cast(spell="foil")
    assert fight.waiting == asked


@rule("S29")
@pytest.mark.parametrize(("damage", "least"), [(1, 10), (21, 10), (23, 11)])
def test_damage_calls_for_a_save_against_10_or_half_of_it(damage, least):
    fight = duel()
    fight.ada.cast("bram", spell="bind")
    fight.gm.damage("ada", amount=damage, dice=[least])
    assert "restrained" in fight.bram.conditions
    assert "concentrating" in fight.ada.conditions
    fight.gm.damage("ada", amount=damage, dice=[least - 1])
    assert "restrained" not in fight.bram.conditions
    fight.gm.damage("ada", amount=damage)


@rule("S29")
def test_concentration_ends_with_the_next_such_spell_or_on_being_incapacitated():
    fight = duel()
    fight.ada.cast("bram", spell="bind")
    next_round(fight)
    fight.ada.cast("dov", spell="bind")
    assert ("restrained" in fight.bram.conditions, "restrained" in fight.dov.conditions) == (False, True)
    fight.gm.condition("ada", name="stunned")
    assert "restrained" not in fight.dov.conditions


@rule("S30")
def test_a_readied_spell_is_paid_for_at_once_and_lost_with_concentration():
    fight = duel()
    fight.ada.ready(when={"kind": "other", "text": "the bell rings"}, then={"do": "cast", "spell": "zap"})
    assert slots(fight) == [1, 1]
    fight.gm.damage("ada", amount=1, dice=[9])
    assert "Ada loses the readied action because the spell is no longer held" in " ".join(fight.told("party"))


@rule("S30")
def test_a_readied_spell_goes_off_at_its_level_and_takes_no_second_slot():
    fight = duel()
    fight.ada.ready(when={"kind": "in_reach"}, then={"do": "cast", "spell": "zap", "rank": 2})
    fight.bram.move(path=[(1, 0)])
    fight.ada.fire(dice=[3, 3])
    assert (fight.bram.health, slots(fight)) == (34, [2, 0])
    assert "concentrating" not in fight.ada.conditions
    fight.gm.damage("ada", amount=1)


@rule("S30")
def test_a_spell_is_countered_as_it_is_readied():
    fight = duel({"spells": ["foil"], "slots": [0, 0, 1]})
    fight.ada.ready(when={"kind": "in_reach"}, then={"do": "cast", "spell": "zap"})
    fight.bram.cast(spell="foil")
    fight.bram.move(path=[(1, 0)])
    assert (fight.waiting, slots(fight), fight.ada.conditions) == (None, [1, 1], [])


@rule("S30")
def test_a_held_spell_cannot_be_countered_as_it_is_let_go():
    fight = duel({"spells": ["foil"], "slots": [0, 0, 1]})
    fight.ada.ready(when={"kind": "in_reach"}, then={"do": "cast", "spell": "zap"})
    fight.bram.pass_()
    fight.bram.move(path=[(1, 0)])
    fight.ada.fire(dice=[3])
    assert (fight.waiting, fight.bram.health) == (None, 37)


def test_a_spells_button_names_its_slot_in_plain_words():
    assert "Zap (a level 1 slot)" in [option.label for option in duel().options("ada")]
