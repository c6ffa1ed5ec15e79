"""A roster with the usual columns gives the sheet that a GM would expect."""

import pytest

from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.rosters.reading import read_roster
from counterturn_server.systems import SYSTEMS
from tests.support.arena import arena

USUAL = """Name,Team,AC,HP,STR,DEX,CON,INT,WIS,CHA,Initiative Bonus,Attack Bonus,Damage
Ada,party,15 (scale mail),22 (4d8+4),16 (+3),12,14,10,11,8,+2,+5,1d8+3 slashing
"""


def read(headings, cells):
    (row,) = read_roster(f"Name\tAC\t{headings}\nAda\t12\t{cells}", SYSTEMS["srd5"]).combatants
    return {key: value for key, value in row.items() if key not in ("id", "name", "side", "ac")}


def test_the_usual_columns_choose_these_rules_and_are_all_read():
    roster = read_roster(USUAL)
    assert (roster.rules, roster.remarks) == ("srd5", ())
    assert roster.combatants[0] == {
        "id": "ada",
        "name": "Ada",
        "side": "party",
        "ac": 15,
        "hp": 22,
        "initiative_bonus": 2,
        "str": 16,
        "dex": 12,
        "con": 14,
        "int": 10,
        "wis": 11,
        "cha": 8,
        "attack_bonus": 5,
        "damage": "1d8+3",
        "damage_type": "slashing",
    }


def test_the_rows_attack_is_made_with_its_own_numbers_and_nothing_is_added():
    fight = arena("A B", "srd5", ada=read_roster(USUAL).combatants[0], bram={"ac": 15, "hp": 30})
    fight.branch().ada.attack("bram", dice=[9])
    fight.ada.attack("bram", dice=[10, 8])
    assert fight.bram.health == 19


BITE = {"attack_bonus": 4, "damage": "2d4+2", "damage_type": "piercing"}
FIERY_BITE = BITE | {"extra_damage": "1d6", "extra_damage_type": "fire"}


@pytest.mark.parametrize(
    ("headings", "cells", "sheet"),
    [
        ("To hit\tDmg", "+4 to hit\t7 (2d4 + 2) piercing damage", BITE),
        ("Atk\tDamage\tDamage type", "4\t2D4 + 2\tPiercing", BITE),
        ("Attack", "Bite +4, 2d4+2 piercing", BITE),
        ("Attack", "Bite +4, 2d4+2 piercing plus 1d6 fire", FIERY_BITE),
        ("To hit\tDamage", "+4\t7 (2d4 + 2) piercing damage plus 3 (1d6) fire damage.", FIERY_BITE),
        ("To hit\tDamage", "+4\t2d4 + 2 piercing + 1d6 fire", FIERY_BITE),
        ("To hit\tDamage\tExtra damage", "+4\t2d4+2 piercing\t1d6 fire", FIERY_BITE),
        ("Attack", "+4 (2d4+2 piercing)", BITE),
        ("Attack\tTo hit\tDamage", "Bite\t+4\t2d4+2 (piercing)", BITE),
        ("Weapon\tTo hit\tDamage", "Spear\t+4\t2d4+2 piercing", BITE | {"main_hand": "spear"}),
        ("Attack", "Longbow +4, 2d4+2 piercing", BITE | {"main_hand": "longbow"}),
        ("Weapon\tAttack", "Spear\tLongbow +4, 2d4+2 piercing", BITE | {"main_hand": "spear"}),
        ("Damage Resistances", "Cold and fire damage", {"resistant": ["cold", "fire"]}),
        ("Resistances", "nonmagical B/P/S", {"resistant": ["nonmagical"]}),
        (
            "Immunities\tVulnerabilities",
            "poison; bludgeoning, piercing, and slashing from nonmagical attacks that aren’t silvered\tRadiant",
            {"immune": ["poison", "nonmagical_nonsilver"], "vulnerable": ["radiant"]},
        ),
        ("To hit\tDamage", "−1\t1", {"attack_bonus": -1, "damage": "1"}),
        ("Strength\tDex\tCon\tWis", "+3\t-1\t0\t+2 (15)", {"str": 16, "dex": 8, "con": 10, "wis": 15}),
        ("Saving throws\tWis save", "Dex +5, Con +3\t+1", {"saves": {"dex": 5, "con": 3, "wis": 1}}),
        ("HP", "12/20", {"hp": 20, "starts_with": {"health": 12}}),
        ("HP\tMax HP", "12\t20", {"hp": 20, "starts_with": {"health": 12}}),
        ("Spell slots\tHit dice", "4/3/2\t5d6", {"slots": [4, 3, 2], "hit_dice": "5d6"}),
    ],
)
def test_cells_are_read_as_stat_blocks_write_them(headings, cells, sheet):
    assert read(headings, cells) == sheet


@pytest.mark.parametrize("damage", ["1d8 slashing plus 2d6 fire plus 1 cold", "1d8 plus poison", "1d8/1d10", "lots"])
def test_damage_that_is_not_one_or_two_plain_rolls_is_refused_and_never_cut_short(damage):
    with pytest.raises(UnusableFile, match=r"column C \(Damage\).* is not the damage of one attack"):
        read("Damage", damage)


@pytest.mark.parametrize(
    ("defenses", "dice", "damage"),
    [
        ({}, [10, 1, 1, 6], 4 + 6),
        ({"resistant": ["fire"]}, [10, 1, 1, 6], 4 + 3),
        ({"immune": ["piercing"]}, [10, 1, 1, 6], 6),
        ({}, [20, 1, 1, 1, 1, 6, 5], 6 + 11),
    ],
)
def test_each_type_of_damage_meets_its_own_defenses_and_a_critical_hit_doubles_both(defenses, dice, damage):
    fight = arena("A B", "srd5", ada=FIERY_BITE, bram={"ac": 10, "hp": 30} | defenses)
    fight.ada.attack("bram", dice=dice)
    assert fight.bram.health == 30 - damage


def test_real_dice_are_asked_for_each_type_once_and_a_conditions_bonus_counts_once():
    ada = FIERY_BITE | {"orders": {"dice": "entered"}, "traits": ["fury"]}
    fury = {"fury": {"modifiers": [{"on": "damage", "amount": 2}]}}
    fight = arena("A B", "srd5", house_rules={"entered_dice": True}, conditions=fury, ada=ada, bram={"hp": 30})
    fight.ada.attack("bram", dice=None)
    for faces in ([15], [1, 3], [5]):
        fight.ada.enter_dice(faces=faces, dice=None)
    assert (fight.waiting, fight.bram.health) == (None, 30 - (6 + 2) - 5)


def test_a_defense_that_no_word_covers_is_refused():
    with pytest.raises(UnusableFile, match="'piercing from magic weapons' is not a type of damage"):
        read("Vulnerabilities", "piercing from magic weapons")
