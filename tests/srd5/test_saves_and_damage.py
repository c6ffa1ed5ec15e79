"""Saves, damage types, conditions and areas."""

import pytest

from tests.support.arena import arena, refused
from tests.support.armory import rule


def hex_(*effects, **keys):
    return {"effects": list(effects), **keys}


def harm(amount, kind=None):
    return {"do": "damage", "amount": amount, "type": kind}


def save(using, **keys):
    return {"do": "check", "with": using, "difficulty": 13, "fail": [harm(7, "fire")], **keys}


def duel(ability, drawing="A B", ada=None, **bram):
    """Ada has the ability, which costs nothing, and Bram has 40 hit points."""
    ada = {"abilities": ["it"], **(ada or {})}
    return arena(drawing, "srd5", ada=ada, bram={"hp": 40, **bram}, abilities={"it": ability})


@rule("S21")
@pytest.mark.parametrize(
    ("using", "sheet", "least"),
    [
        ("dex_save", {"dex": 15}, 11),
        ("dex_save", {"dex": 9}, 14),
        ("wis_save", {"wis": 20, "saves": {"wis": 8}}, 5),
        ("athletics", {"str": 16}, 10),
        ("athletics", {"str": 16, "skills": {"athletics": 5}}, 8),
    ],
)
def test_a_save_or_a_check_succeeds_on_the_dc(using, sheet, least):
    fight = duel(hex_(save(using)), **sheet)
    fight.ada.ability("bram", name="it", dice=[least])
    assert fight.bram.health == 40
    fight.ada.ability("bram", name="it", dice=[least - 1])
    assert fight.bram.health == 33


@pytest.mark.parametrize(("using", "told"), [("dex_save", "the Dexterity save"), ("athletics", "a check")])
def test_the_story_names_the_save_that_is_rolled(using, told):
    fight = duel(hex_(save(using)))
    fight.ada.ability("bram", name="it", dice=[15])
    assert f"Bram rolls 15 for {told}." in fight.told()


@rule("S21")
def test_a_spells_dc_is_8_and_proficiency_and_the_casting_modifier():
    fight = duel(hex_(save("con_save", difficulty="me.spell_dc")), ada={"level": 5, "int": 18, "casting": "int"})
    fight.ada.ability("bram", name="it", dice=[15])
    fight.ada.ability("bram", name="it", dice=[14])
    assert fight.bram.health == 33


@rule("S22")
@pytest.mark.parametrize(
    ("sheet", "taken"),
    [
        ({"resistant": ["fire"]}, 12 + 3),
        ({"vulnerable": ["fire"]}, 50 + 3),
        ({"resistant": ["fire"], "vulnerable": ["fire"]}, 24 + 3),
        ({"immune": ["fire"], "vulnerable": ["fire"]}, 3),
        ({"resistant": ["fire", "all"], "conditions": ["petrified"]}, 12 + 1),
    ],
)
def test_each_type_is_halved_once_and_then_doubled(sheet, taken):
    fight = duel(hex_(harm(25, "fire"), harm(3, "cold")), hp=99, **sheet)
    fight.ada.ability("bram", name="it")
    assert fight.bram.health == 99 - taken


@rule("S22")
@pytest.mark.parametrize(
    ("defense", "tag", "taken"),
    [
        ("nonmagical", "silver", 0),
        ("nonmagical", "magical", 8),
        ("nonmagical_nonsilver", "silver", 8),
        ("nonmagical_nonsilver", "adamantine", 0),
        ("nonmagical_nonadamantine", "adamantine", 8),
    ],
)
def test_magic_silver_and_adamantine_get_past_a_defense_against_plain_weapons(defense, tag, taken):
    sword = {"damage": "1d8", "type": "slashing", "tags": [tag]}
    bram = {"hp": 40, "immune": [defense]}
    fight = arena("A B", "srd5", ada={"main_hand": "sword"}, bram=bram, weapons={"sword": sword | {"to_hit": 0}})
    fight.ada.attack("bram", dice=[15, 8])
    assert fight.bram.health == 40 - taken


@rule("S23")
def test_temporary_hit_points_go_first_and_do_not_add_up():
    fight = duel(hex_({"do": "heal", "amount": 5, "temporary": True}))
    for _ in range(2):
        fight.ada.ability("bram", name="it")
    fight.gm.damage("bram", amount=7)
    assert fight.bram.health == 38


@rule("S24")
@pytest.mark.parametrize("condition", ["paralyzed", "stunned", "unconscious"])
def test_the_motionless_fail_a_dexterity_save_unrolled_and_roll_a_wisdom_save(condition):
    fight = duel(hex_(save("dex_save"), save("wis_save")), conditions=[condition])
    fight.ada.ability("bram", name="it", dice=[13])
    assert fight.bram.health == 33
    fight.ada.end_turn()
    with refused("G13"):
        fight.bram.attack("ada")


@rule("S24")
def test_poison_hampers_checks_and_not_saves_and_being_restrained_only_dexterity_saves():
    fight = duel(hex_(save("athletics"), save("con_save"), save("dex_save")), conditions=["poisoned", "restrained"])
    fight.ada.ability("bram", name="it", dice=[20, 1, 13, 20, 1])
    assert fight.bram.health == 40 - 14


@rule("S24")
def test_the_charmed_cannot_attack_the_charmer_and_the_immune_are_not_charmed():
    charm = hex_({"do": "apply", "condition": "charmed"})
    fight, immune = duel(charm), duel(charm, immune=["charmed"])
    for one in (fight, immune):
        one.ada.ability("bram", name="it")
        one.ada.end_turn()
    with refused("G13"):
        fight.bram.attack("ada")
    assert "charmed" not in immune.bram.conditions


@rule("S25")
def test_exhaustion_adds_up_to_death():
    fight = duel(hex_({"do": "apply", "condition": "exhaustion"}, save("con_save", fail=[])))
    for dice in ([1], [1], [1, 1], [1, 1]):
        fight.ada.ability("bram", name="it", dice=dice)
    fight.gm.heal("bram", amount=30)
    assert fight.bram.health == 20
    fight.ada.ability("bram", name="it", dice=[1, 1])
    fight.ada.ability("bram", name="it")
    assert fight.state.fighters["bram"].dead


@rule("S31")
def test_an_area_is_rolled_once_and_each_saves_for_half():
    blast = hex_(save("dex_save", half=True, fail=[harm("2d6", "fire")]), area={"shape": "burst", "size": 5})
    fight = duel(blast, "A . . B\n. . . .\n. . . D", resistant=["fire"])
    fight.ada.ability(name="it", at=[3, 1], dice=[6, 1, 13, 12])
    assert (fight.bram.health, fight.dov.health) == (39, 3)


@rule("S31")
def test_cover_from_the_point_of_origin_adds_to_a_dexterity_save():
    blast = hex_(save("dex_save"), area={"shape": "burst", "size": 10})
    fight = duel(blast, "A . . . . . \n . . . B D .")
    fight.ada.ability(name="it", at=[5, 1], dice=[11, 11])
    assert (fight.bram.health, fight.dov.health) == (40, 3)


@rule("S24")
def test_the_frightened_attack_with_disadvantage_and_move_no_closer():
    fight = duel(hex_({"do": "apply", "condition": "frightened"}), "A . B . C")
    fight.ada.ability("bram", name="it")
    fight.ada.end_turn()
    with refused("S24"):
        fight.bram.move(path=[(1, 0)])
    fight.bram.move(path=[(3, 0)])
    fight.bram.attack("cora", dice=[19, 2])
    assert fight.cora.unharmed
