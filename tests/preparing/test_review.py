"""What the server makes of a draft."""

from itertools import product
from math import dist

import msgspec
import pytest

from counterturn_projections.wire.preparing import Preparation
from counterturn_server.preparing.catalog import WRITTEN_IN_SENTENCES, catalog, kinds_by_section
from counterturn_server.preparing.review import finished, review
from counterturn_server.systems import SYSTEMS
from tests.preparing.drafts import ADA, BRAM, draft

either_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def reviewed(*combatants, **changes):
    return review(msgspec.convert(draft(*combatants, **changes), Preparation))


def figures(sheet, **changes):
    return {figure.label: figure.text for figure in reviewed(sheet, **changes).sheets["ada"].figures}


@either_system
def test_the_forms_ask_for_every_key_but_a_sheets_id_and_place(system):
    forms = catalog(system).forms
    kinds = kinds_by_section(system)
    plain = {section: kind for section, kind in kinds.items() if not issubclass(kind, WRITTEN_IN_SENTENCES)}
    assert {"spells", "abilities", "traits", "gauges"} <= {spec.name for spec in forms["sheets"]}
    for form, kind in (plain | {"house_rules": system.house_rules}).items():
        assert {spec.name for spec in forms[form]} == set(kind.__struct_encode_fields__) - {
            "id",
            "at",
            "variant_of",
        }
    field_specs = [spec for form in forms.values() for spec in form]
    assert {spec.form for spec in field_specs if spec.kind == "record"} <= forms.keys()
    assert {section for spec in field_specs for section in spec.sections} <= kinds.keys()


def test_the_pool_the_parry_and_a_special_moves_uses_follow_from_the_sheet():
    sheet = ADA | {"level": 3, "str": 2, "end": 1, "skills": {"swords": 4}, "parry_bonus": 1}
    sheet["special_moves"] = {"rush": {"abilities": ["keen"], "extra_uses": 1}}
    sword = {"kind": "one_handed", "damage": "1d8", "skill": "swords"}
    assert figures(sheet, definitions={"abilities": {"keen": {"cost": 5}}, "weapons": {"sword": sword}}) == {
        "AP": "24",
        "Attack, sword": "d20+6",
        "Dodge": "10",
        "Parry, sword": "d20+2",
        "Uses of rush": "9",
    }


def test_defense_and_reduction_follow_from_armor():
    coat = {"armors": {"coat": {"kind": "scale", "defense": "2d6", "reduction": 3}}}
    sheet = {"id": "ada", "side": "party", "armor": "coat", "skills": {"defense": 2}}
    found = figures(sheet, rules="counter-actions", definitions=coat)
    assert (found["Defense"], found["Reduction"], found["Actions"]) == ("2d6+2", "3", "3")


def test_each_fault_is_laid_at_the_part_that_has_it():
    ground = {"width": 3, "height": 1, "solid": [[1, 0]]}
    standing = ADA | {"at": [0, 0]}, BRAM | {"at": [0, 0]}, BRAM | {"id": "cora", "at": [1, 0]}
    found = reviewed(*standing, BRAM | {"id": "dov", "speed": -5}, map=ground, house_rules={"diagonals": "no"})
    assert [(fault.part, fault.who) for fault in found.faults] == [
        ("house_rules", None),
        *(("combatants", who) for who in ("bram", "cora", "dov")),
    ]
    assert found.sheets["bram"].fault == "Ada is at [0, 0] already"
    found = reviewed(ADA, map={"width": 201, "height": 1}, definitions={"weapons": {"stick": {}}})
    assert [fault.part for fault in found.faults] == ["map", "definitions"]


def test_an_unfinished_weapon_blanks_nobodys_figures():
    stick = {"weapons": {"stick": {"name": "Old stick", "kind": "light"}}}
    found = reviewed(ADA | {"main_hand": "stick", "end": 2}, BRAM, definitions=stick)
    assert (found.faults[0].text, found.faults[0].definition) == ("Old stick's damage is missing", ("weapons", "stick"))
    assert found.sheets["bram"] == reviewed(BRAM).sheets["bram"]
    assert found.sheets["ada"].figures[0].text == "24"
    assert found.sheets["ada"].fault == "Old stick is unfinished in the Armory, so the figures leave it out"


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ({"speed": 7.5}, "Ada: the speed must be a whole number, not 7.5"),
        ({"side": None}, "Ada: the side must be text, and is empty"),
        ({"starts_with": {"luck": 1}}, "Ada: it cannot start with less 'luck', since it has only ap, hp.torso"),
    ],
)
def test_a_fault_is_told_in_a_gms_words(changes, text):
    assert reviewed(ADA | changes).faults[0].text.startswith(text)


def test_sides_are_placed_together_and_apart_inside_the_room():
    walls = [[10, 10, 20, 10], [20, 10, 20, 15], [20, 15, 10, 15], [10, 15, 10, 10]]
    foes = [BRAM | {"id": f"bram_{copy}", "size": copy} for copy in (1, 2)]
    places = reviewed(ADA, ADA | {"id": "cora"}, *foes, map={"width": 30, "height": 30, "walls": walls}).places
    assert len(places) == 4 and set(places.values()) <= set(product(range(10, 20), range(10, 15)))
    assert dist(places["ada"], places["cora"]) < 2 < 5 < dist(places["ada"], places["bram_2"])


def test_whoever_fits_nowhere_is_named():
    [fault] = reviewed(ADA, BRAM, map={"width": 1, "height": 1}).faults
    assert fault.text == "Bram: there is no room on the map"


@either_system
def test_every_template_makes_a_combatant_as_it_stands(system):
    sheets = catalog(system).definitions["sheets"].values()
    unplaced = [{key: value for key, value in sheet.items() if key != "at"} for sheet in sheets]
    whole = draft(*msgspec.json.decode(msgspec.json.encode(unplaced)), rules=system.name)
    assert len(finished(msgspec.convert(whole, Preparation)).setup.combatants) == len(sheets)
