"""The starter sets hold a little of everything, and all of it can be used."""

import json
import re
import tomllib
from pathlib import Path
from typing import get_args

import pytest

from counterturn_domain.action_points import content as action_points
from counterturn_domain.counter_actions import content as counter_actions
from counterturn_domain.engine.model.references import with_needs
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.systems import SYSTEMS

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "starter.md").read_text(encoding="utf-8")
OUR_OWN = ("action-points", "counter-actions")
"""The games whose sets we made up. That of `srd5` follows the SRD, and is tested in tests/srd5."""


def starter(rules):
    return parse_encounter(json.dumps({"rules": rules, "map": "."}), "json").setup.content


def sheets(rules, side):
    return [sheet for sheet in starter(rules).sheets.values() if sheet.side == side]


@pytest.mark.parametrize(("rules", "template"), [(rules, it) for rules in SYSTEMS for it in starter(rules).sheets])
def test_every_sheet_makes_an_armed_combatant(rules, template):
    file = {"rules": rules, "map": "....\n" * 4, "combatants": [{"id": "one", "template": template, "at": [0, 0]}]}
    setup = parse_encounter(json.dumps(file), "json").setup
    assert setup.combatants[0].main_hand in setup.content.weapons


@pytest.mark.parametrize("rules", SYSTEMS)
def test_no_two_pieces_of_gear_have_the_same_name(rules):
    content = starter(rules)
    gear = content.weapons | content.items
    names = [(it.name or key.replace("_", " ")).lower() for key, it in gear.items()]
    assert [name for name in names if names.count(name) > 1] == []


@pytest.mark.parametrize("rules", SYSTEMS)
def test_there_are_at_least_six_characters_and_a_dozen_foes(rules):
    assert len(sheets(rules, "party")) >= 6
    assert len(sheets(rules, "foes")) >= 12


@pytest.mark.parametrize("rules", OUR_OWN)
def test_all_that_is_made_of_effects_has_a_text_and_is_used_by_somebody(rules):
    content = starter(rules)
    needed = with_needs(content, [("sheets", key) for key in content.sheets])
    for section in ("spells", "abilities", "conditions"):
        for key, it in getattr(content, section).items():
            if section == "conditions" or it.effects:
                assert it.text and (section, key) in needed, key


@pytest.mark.parametrize("rules", OUR_OWN)
def test_a_file_may_give_any_starter_id_a_plain_definition_of_its_own(rules):
    content = starter(rules)
    plain = {"cost": 4, "damage": 1} if rules == "action-points" else {"damage": "1d4"}
    own = {"abilities": dict.fromkeys(content.abilities, plain), "sheets": {"wolf": {"speed": 5}}}
    own |= {"conditions": {key: {} for key in content.conditions}}
    drake = {"id": "one", "template": "drake", "at": [0, 0]}
    setup = parse_encounter(json.dumps({"rules": rules, "map": "..\n..", "combatants": [drake], **own}), "json").setup
    assert not setup.content.abilities["tail_lash"].effects
    assert setup.content.sheets["wolf"].speed == 5


def test_action_points_has_every_kind_of_weapon():
    kinds = {weapon.kind for weapon in starter("action-points").weapons.values()}
    assert kinds == set(get_args(action_points.WeaponKind))


def test_action_points_has_a_maneuver_of_every_effect_and_the_gear_that_each_needs():
    content = starter("action-points")
    assert {it.effect for it in content.maneuvers.values()} == set(get_args(action_points.Effect))
    gear = {*content.weapons, *content.items, *get_args(action_points.WeaponKind)}
    assert {it.needs for it in content.maneuvers.values()} <= gear


def test_every_action_points_character_has_a_special_move_and_something_that_heals():
    items = starter("action-points").items
    for character in sheets("action-points", "party"):
        assert character.special_moves, character.name
        assert any(items[it].heal for it in character.belt), character.name


def test_every_action_points_ability_without_effects_is_part_of_a_special_move():
    content = starter("action-points")
    parts = {key for key, it in content.abilities.items() if not it.effects}
    moves = [move for sheet in content.sheets.values() for move in sheet.special_moves.values()]
    assert {ability for move in moves for ability in move.abilities} == parts


def test_action_points_foes_defend_themselves_without_asking():
    for foe in sheets("action-points", "foes"):
        assert foe.orders["defense"] != "ask"
        assert foe.orders["counter"] == "always"


def test_counter_actions_has_every_kind_of_weapon_and_way_of_loading():
    weapons = starter("counter-actions").weapons.values()
    assert {it.loading for it in weapons} == {None, *get_args(counter_actions.Loading)}
    assert {(it.hands, it.ranged) for it in weapons} == {(1, False), (1, True), (2, False), (2, True)}
    assert {it.power_source for it in weapons if it.powered} == {"small", "medium", "large"}
    assert {it.ranged for it in weapons if it.powered} == {False, True}
    assert any(it.thrown for it in weapons)


def test_counter_actions_has_all_eight_armors():
    kinds = {armor.kind for armor in starter("counter-actions").armors.values()}
    assert kinds == set(get_args(counter_actions.ArmorKind))


def test_counter_actions_has_every_sort_of_spell_and_item():
    content = starter("counter-actions")
    assert any(it.damage and not it.area for it in content.spells.values())
    for sort in ("area", "heal", "rounds", "counter"):
        assert any(getattr(it, sort) for it in content.spells.values()), sort
    for sort in ("heal", "medical", "poison"):
        assert any(getattr(it, sort) for it in content.items.values()), sort


def test_every_spell_and_ability_is_known_by_somebody_who_can_pay_for_it():
    content = starter("counter-actions")
    granted = {name for it in content.conditions.values() for name in it.grants}
    for section in ("spells", "abilities"):
        for name, power in getattr(content, section).items():
            pay = power.expanded().pay
            knowers = [sheet for sheet in content.sheets.values() if name in getattr(sheet, section)]
            assert knowers or name in granted, name
            assert all(it.essence >= pay.get("essence", 0) and it.actions >= pay.get("actions", 0) for it in knowers), (
                name
            )


def test_in_counter_actions_nobody_is_asked_to_feint_and_foes_take_their_advantage_attacks():
    assert {sheet.orders["feint"] for sheet in starter("counter-actions").sheets.values()} == {"never"}
    assert {foe.orders["advantage_attack"] for foe in sheets("counter-actions", "foes")} == {"always"}


@pytest.mark.parametrize(("heading", "side"), [("Characters", "party"), ("Foes", "foes")])
def test_the_guide_lists_every_sheet(heading, side):
    cells = re.search(rf"^\| {heading} \|(.*)\|(.*)\|$", GUIDE, re.MULTILINE).groups()
    for rules, cell in zip(OUR_OWN, cells, strict=True):
        assert re.findall(r"`(\w+)`", cell) == [sheet.id for sheet in sheets(rules, side)]


def test_the_guides_example_does_what_its_comments_say():
    text = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
    setup = parse_encounter(text, "toml").setup
    assert setup.content.weapons["sword"].damage == tomllib.loads(text)["weapons"]["sword"]["damage"]
    assert setup.content.weapons["sword"].parry != starter("action-points").weapons["sword"].parry
    assert [(it.name, it.main_hand) for it in setup.combatants] == [("Knight", "sword"), ("Goblin", "spear")]


def test_the_guide_lists_every_spell_and_foe_of_srd5():
    listed = set(re.findall(r"`(\w+)`", GUIDE.partition("## Fifth edition")[2]))
    assert {*starter("srd5").spells, *(sheet.id for sheet in sheets("srd5", "foes"))} <= listed
