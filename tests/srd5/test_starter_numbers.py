"""The starter set's spells and foes have the numbers of the SRD's data, and none of its sentences."""

import json
import re
from pathlib import Path

import pytest

from counterturn_domain.engine.model.effects import Attack, Check, Damage, Heal, flattened
from counterturn_domain.srd5.content import SCORES
from counterturn_server.importers.setups import starter_content
from counterturn_server.systems import SYSTEMS

SRD = Path(__file__).parents[3] / "shared" / "srd"
STARTER = starter_content(SYSTEMS["srd5"])
SCORE_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
FOES = [key for key, sheet in STARTER.sheets.items() if sheet.side == "foes"]

pytestmark = pytest.mark.skipif(not SRD.exists(), reason="the SRD's data is not beside this checkout")


@pytest.fixture(scope="module")
def srd():
    records = [it for name in ("spells", "monsters") for it in json.loads((SRD / f"{name}.json").read_bytes())]
    return {it["index"].replace("-", "_"): it for it in records}


def first(spell, kind):
    return next((effect for effect in flattened(spell.effects) if isinstance(effect, kind)), None)


@pytest.mark.parametrize("key", STARTER.spells)
def test_a_spell_has_its_level_time_range_and_area(srd, key):
    ours, theirs = STARTER.spells[key], srd[key]
    assert (ours.name, ours.rank, ours.concentration) == (theirs["name"], theirs["level"], theirs["concentration"])
    assert ours.pay == {theirs["casting_time"].removeprefix("1 ").replace(" ", "_"): 1}
    if theirs["range"] != "Self":
        assert ours.range == (5 if theirs["range"] == "Touch" else int(theirs["range"].split()[0]))
    if area := theirs.get("area_of_effect"):
        shape = {"sphere": "burst", "cube": "square"}.get(area["type"], area["type"])
        assert (ours.area.shape, ours.area.size) == (shape, area["size"])


@pytest.mark.parametrize("key", sorted(set(STARTER.spells) - {"magic_missile", "sleep", "aid", "false_life"}))
def test_a_spell_has_its_save_and_its_dice(srd, key):
    """The data lists the four that are left out by their totals. They have worked cases of their own."""
    ours, theirs = STARTER.spells[key], srd[key]
    if save := theirs.get("dc"):
        check = first(ours, Check)
        assert (check.using, check.half) == (f"{save['dc_type']['index']}_save", save["dc_success"] == "half")
    if "attack_type" in theirs:
        assert first(ours, Attack).using == "spell_attack"
    damage = theirs.get("damage", {})
    table = (
        damage.get("damage_at_slot_level")
        or damage.get("damage_at_character_level")
        or theirs.get("heal_at_slot_level")
    )
    if not table:
        return
    effect, (lowest, *higher) = first(ours, Damage | Heal), table.values()
    assert effect.amount == lowest.replace(" ", "").replace("MOD", "me.casting")
    if damage:
        assert effect.type == damage["damage_type"]["index"]
    if higher and higher[0] != lowest:
        (count, sides), (more, _) = (map(int, re.match(r"(\d+)d(\d+)", it).groups()) for it in (lowest, higher[0]))
        assert ours.per_rank.dice == f"{more - count}d{sides}"


@pytest.mark.parametrize("key", STARTER.spells)
def test_a_spells_text_shares_no_six_words_in_a_row_with_the_srd(srd, key):
    ours, theirs = (re.findall(r"\w+", it.lower()) for it in (STARTER.spells[key].text, " ".join(srd[key]["desc"])))
    assert ours
    assert not [run for at in range(len(ours) - 5) if (run := " ".join(ours[at : at + 6])) in " ".join(theirs)]


@pytest.mark.parametrize("key", FOES)
def test_a_foe_has_its_defenses_scores_and_weapons(srd, key):
    ours, theirs = STARTER.sheets[key], srd[key]
    scores = {name[:3]: theirs[name] for name in SCORE_NAMES}
    assert (ours.ac, ours.hp) == (theirs["armor_class"][0]["value"], theirs["hit_points"])
    assert {name: getattr(ours, name) for name in SCORES} == scores
    attacks = {it["name"].lower(): it for it in theirs["actions"]}
    for weapon in (STARTER.weapons[it] for it in (ours.main_hand, *ours.carries)):
        attack = attacks[weapon.name.lower().split()[-1]]
        damage = attack["damage"][0]
        assert (weapon.type, damage["damage_dice"].startswith(weapon.damage)) == (damage["damage_type"]["index"], True)
        assert weapon.to_hit in (None, attack["attack_bonus"])
