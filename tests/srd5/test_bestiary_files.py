"""Bestiaries as files: in an encounter, under `inspect`, in the library, and the SRD's own."""

import json
from pathlib import Path

import pytest

from counterturn_server.importers.bestiaries import sections_of
from counterturn_server.importers.encounter_file import encounter_from, read_encounter
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.preparing.excerpts import bestiary
from counterturn_server.preparing.uploads import read_upload
from counterturn_server.simulation.fight import simulate_fight
from tests.files.test_inspect import run
from tests.srd5.invented_monsters import CLAW, gloom, left, read

MONSTERS = Path(__file__).parents[3] / "shared" / "srd" / "monsters.json"
MOTH = gloom({"Sting": f"{CLAW}.", "Hum": "The moth hums a tune."}, index="bog-moth", name="Bog Moth", hit_points=10)


def saved(folder, monsters=None):
    (folder / "fen.json").write_text(json.dumps(monsters or [gloom(), MOTH]), encoding="utf-8")
    return folder / "fen.json"


def encounter(folder, template, rules="srd5"):
    saved(folder)
    combatants = f'[{{ id = "it", template = "{template}" }}]'
    text = f'rules = "{rules}"\nmap = false\nbestiary = "fen.json"\ncombatants = {combatants}'
    (folder / "fen.toml").write_text(text, encoding="utf-8")
    return read_encounter(folder / "fen.toml")


def test_an_encounter_takes_in_only_the_monsters_that_it_uses(tmp_path):
    setup = encounter(tmp_path, "marsh-gloom").setup
    assert (setup.combatants[0].ac, setup.combatants[0].abilities) == (13, ("marsh_gloom_claw",))
    assert not [key for key in (*setup.content.sheets, *setup.content.abilities) if key.startswith("bog")]


def test_a_misspelled_index_and_the_wrong_rules_are_named(tmp_path):
    with pytest.raises(UnusableFile, match="the nearest is 'marsh-gloom'"):
        encounter(tmp_path, "marsh_gloom")
    with pytest.raises(UnusableFile, match="a bestiary for srd5, not for action-points"):
        encounter(tmp_path, "marsh-gloom", "action-points")


def test_inspect_gives_each_sheet_and_what_is_left_to_the_gm(tmp_path):
    report = json.loads(run("inspect", saved(tmp_path), "--rules", "srd5", "--json").stdout)
    numbers = {index: (sheet["ac"], sheet["hp"]) for index, sheet in report["sheets"].items()}
    assert (report["kind"], numbers) == ("bestiary", {"marsh-gloom": (13, 40), "bog-moth": (13, 10)})
    assert report["left_to_gm"] == [{"sheet": "bog-moth", "name": "Hum"}]
    assert "Bog Moth (bog-moth). Left to the GM: Hum" in run("inspect", saved(tmp_path, MOTH)).stdout


def test_each_foe_for_the_library_has_its_own_abilities_alone(tmp_path):
    kept = bestiary(read_upload(saved(tmp_path).read_bytes(), "fen.json", "map").bestiary)
    assert {one.name: list(one.encounter["abilities"]) for one in kept} == {
        "Marsh Gloom": ["marsh_gloom_claw"],
        "Bog Moth": ["bog_moth_sting", "bog_moth_hum"],
    }


@pytest.mark.parametrize(
    ("monsters", "cause"),
    [
        ([gloom(), gloom()], "two monsters have the index 'marsh-gloom'"),
        ([MOTH, gloom(hit_points="many")], r"monster 2 \(marsh-gloom\)'s hit.points"),
        ([gloom(size="Vast")], "its size must be one of tiny"),
        ([MOTH, 7], "monster 2"),
        ([MOTH] * 2_001, "2,001 monsters, and the most is 2,000"),
    ],
)
def test_a_faulty_bestiary_is_refused_with_the_cause(monsters, cause):
    with pytest.raises(UnusableFile, match=cause):
        read(*monsters)


def test_a_stat_blocks_numbers():
    skills = [{"value": 5, "proficiency": {"index": index}} for index in ("saving-throw-dex", "skill-sleight-of-hand")]
    mundane = "bludgeoning, piercing, and slashing from nonmagical weapons that aren't silvered"
    monster = gloom(size=" huge", speed={"fly": "50 ft.", "hover": True}, proficiencies=skills)
    monster |= {"damage_resistances": ["cold", mundane], "damage_vulnerabilities": ["insults"]}
    sheet = read(monster).content.sheets["marsh-gloom"]
    assert (sheet.size, sheet.speed, sheet.saves, sheet.skills) == (3, 50, {"dex": 5}, {"sleight_of_hand": 5})
    assert (sheet.resistant, left(monster)) == (("cold", "nonmagical_nonsilver"), ["Damage Vulnerabilities"])


def test_spells_are_linked_or_else_left():
    twice = {"type": "per day", "times": 2}
    casting = {"ability": {"index": "cha"}, "dc": 14, "spells": [{"name": "Fireball", "usage": twice}, {"name": "Fen"}]}
    monster = gloom(traits={"Innate Spellcasting": {"desc": "It knows two spells.", "spellcasting": casting}})
    sheet = read(monster).content.sheets["marsh-gloom"]
    assert (sheet.spells, sheet.innate, sheet.spell_dc) == (("fireball",), {"fireball": 2}, 14)
    assert left(monster) == ["Innate Spellcasting"]


@pytest.fixture(scope="module")
def srd():
    if not MONSTERS.exists():
        pytest.skip("the SRD's data is not beside this checkout")
    monsters = json.loads(MONSTERS.read_bytes())
    return monsters, read(*monsters)


def test_most_of_the_srds_actions_run_by_themselves(srd):
    monsters, whole = srd
    not_run = {(entry.sheet, entry.name) for entry in whole.left_to_gm}
    actions = [
        (it["desc"], (one["index"], it["name"]) not in not_run) for one in monsters for it in one.get("actions", ())
    ]
    attacks = [runs for text, runs in actions if " Attack: " in text[:40]]
    assert sum(attacks) >= 0.95 * len(attacks)
    assert sum(runs for _, runs in actions) >= 0.8 * len(actions)


def test_each_of_the_srds_attacks_has_the_bonus_that_its_record_gives_apart_from_the_prose(srd):
    monsters, whole = srd
    for monster in monsters:
        abilities = [whole.content.abilities[id] for id in whole.content.sheets[monster["index"]].abilities]
        for action in (it for it in monster.get("actions", ()) if " Attack: " in it["desc"][:40]):
            first = next(ability for ability in abilities if ability.text[:200] == action["desc"][:200])
            assert first.effects[0].bonus == action["attack_bonus"], (monster["index"], action["name"])


def test_a_sample_of_the_srds_monsters_fight(srd):
    _, whole = srd
    for index in list(whole.content.sheets)[::40]:
        combatants = [{"id": "it", "template": index}, {"id": "hero", "template": "fighter_3", "side": "party"}]
        file = encounter_from({"rules": "srd5", "map": False, "combatants": combatants, **sections_of(whole, [index])})
        assert simulate_fight(file.system, file.setup, 1, 1).winner, index
