"""Shield, Counterspell and Hellish Rebuke, alone and inside one another."""

import pytest

from tests.srd5.casting_ground import CASTER, CLUB, FAILS, SAVES, ground
from tests.support.arena import arena


def knows(*spells):
    return CASTER | {"spells": list(spells)}


def test_shield_turns_a_hit_into_a_miss_and_lasts_until_the_casters_turn():
    fight = ground("A B", ada=CLUB | {"attacks": 2}, bram=knows("shield"))
    fight.ada.attack("bram", dice=[14])  # 16 against 12, and then against 17.
    fight.bram.cast(spell="shield")
    fight.ada.attack("bram", dice=[14])
    assert (fight.bram.health, fight.waiting) == (100, None)
    fight.ada.end_turn()
    assert not fight.bram.conditions


def test_shield_does_not_stop_a_critical_hit():
    fight = ground("A B", ada=CLUB, bram=knows("shield") | {"ac": 20})
    fight.ada.attack("bram", dice=[20])
    fight.bram.cast(spell="shield", dice=[4, 4])
    assert fight.bram.health == 92


def test_one_who_lets_a_hit_stand_is_asked_only_once():
    fight = ground("A B", ada=CLUB, bram=knows("shield"))
    fight.ada.attack("bram", dice=[14])
    fight.bram.pass_(dice=[4])
    assert (fight.bram.health, fight.waiting) == (96, None)


def test_shield_stops_every_dart_of_magic_missile_whoever_is_aimed_at_first():
    fight = ground("A . B D", ada=knows("magic_missile"), bram=knows("shield"))
    fight.ada.cast(spell="magic_missile", targets=["dov", "bram", "bram"], dice=None)
    fight.bram.cast(spell="shield", dice=None)
    assert (fight.bram.health, fight.waiting) == (100, None)
    assert 95 <= fight.dov.health <= 98


@pytest.mark.parametrize(("rank", "face", "damage"), [(1, FAILS, 20), (1, SAVES, 10), (2, FAILS, 30)])
def test_hellish_rebuke_burns_whoever_did_the_harm(rank, face, damage):
    fight = ground("A B", ada=CLUB, bram=knows("hellish_rebuke"))
    fight.ada.attack("bram", dice=[14, 4])
    fight.bram.cast(spell="hellish_rebuke", rank=rank, dice=[face, *[10] * (rank + 1)])
    assert (fight.ada.health, fight.bram.health) == (100 - damage, 96)


@pytest.mark.parametrize(
    ("rank", "countered_at", "check", "stopped"),
    [(3, 3, [], True), (4, 4, [], True), (4, 3, [11], True), (4, 3, [10], False)],
)
def test_counterspell_stops_a_spell_up_to_its_level_and_checks_against_a_higher(rank, countered_at, check, stopped):
    fight = ground("A . B", ada=knows("false_life"), bram=knows("counterspell"))
    fight.ada.cast(spell="false_life", rank=rank)
    fight.bram.cast(spell="counterspell", rank=countered_at, dice=check + [1] * (not stopped))
    fight.gm.damage("ada", amount=1)
    assert fight.ada.health == (99 if stopped else 100)


def test_counterspell_reaches_sixty_feet():
    fight = ground("A" + " ." * 12 + " B", ada=knows("blur"), bram=knows("counterspell"))
    fight.ada.cast(spell="blur")
    assert fight.waiting is None


def shield_countered():
    """Ada leaves an ogre's reach and is hit by 14 against her AC of 12. She casts Shield, and Dov counters it."""
    wizard = {"template": "wizard_5"}
    fight = arena(
        "C . A B . . D\n. . . . . . .",
        "srd5",
        ada=wizard,
        cora=wizard,
        bram={"template": "ogre"},
        dov={"template": "mage"},
    )
    fight.ada.move(path=[(1, 0)])
    fight.bram.opportunity_attack(dice=[8])
    fight.ada.cast(spell="shield")
    fight.dov.cast(spell="counterspell")
    assert fight.waiting == ("cora", "reaction")
    return fight


def slots_left(fight, who):
    return [fight.state.fighters[who].gauges[f"level_{level}_slot"] for level in (1, 2, 3)]


def test_a_countered_counterspell_lets_shield_turn_the_opportunity_attack_aside():
    fight = shield_countered()
    fight.cora.cast(spell="counterspell")
    assert (fight.ada.health, fight.ada.at, fight.waiting, fight.turn) == (32, (1, 0), None, "ada")
    assert [slots_left(fight, who) for who in ("ada", "dov", "cora")] == [[3, 3, 2], [4, 3, 2], [4, 3, 1]]
    assert {one.gauges["reaction"] for one in fight.state.fighters.values()} == {0}


def test_a_countered_shield_is_spent_and_the_blow_lands():
    fight = shield_countered()
    fight.cora.pass_(dice=[5, 4])
    assert (fight.ada.health, fight.ada.at, slots_left(fight, "ada")) == (32 - 13, (1, 0), [3, 3, 2])
