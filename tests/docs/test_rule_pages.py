"""The pages on the rules say what the code does."""

import re
from typing import get_args

import pytest
from msgspec.structs import fields

from counterturn_domain.engine.commands.rulings.base import Ruling, SharedRuling
from counterturn_domain.engine.model.bodies import BODIES
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.systems import SYSTEMS
from scripts.rule_pages import DOCS, PAGES, fresh
from tests.support.arena import Fight


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def quoted(text):
    return set(re.findall(r"`(\w+)`", text))


def rows(text):
    """Of each row of a table: the words quoted in its first cell, and those in its second."""
    return [(quoted(first), quoted(second)) for first, second in re.findall(r"^\|(.*?)\|(.*?)\|", text, re.MULTILINE)]


@pytest.mark.parametrize("letter", PAGES)
def test_a_rules_page_has_its_rulebooks_text(letter):
    assert PAGES[letter].read_text(encoding="utf-8") == fresh(letter), "run scripts/rule_pages.py"


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_pages_list_exactly_the_keys_of_sheets_gear_and_house_rules(system):
    kinds = system.house_rules, *(get_args(definitions.type)[1] for definitions in fields(system.content))
    listed = {key for keys, _ in rows(page("common-rules") + page(system.name)) for key in keys}
    keys = {key for kind in kinds for key in kind.__struct_encode_fields__}
    assert listed - {"person", *BODIES} <= keys
    assert keys <= listed | quoted(page("abilities"))


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_ruling_is_listed_with_exactly_its_fields(system):
    listed = {command: fields for commands, fields in rows(page("rulings")) for command in commands}
    for do, kind in system.steps.items():
        if issubclass(kind, Ruling) or do in ("order", "price"):
            in_any_game = [other.steps[do] for other in SYSTEMS.values() if do in other.steps]
            assert listed.get(do) == {key for one in in_any_game for key in one.__struct_encode_fields__} - {"also"}, do


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_the_rulings_for_several_are_listed(system):
    [listed] = re.findall(r"These take `also`:(.*?)\n\n", page("rulings"), re.DOTALL)
    shared = {do for do, kind in system.steps.items() if issubclass(kind, SharedRuling) and kind.for_several}
    assert set(re.findall(r"`(\w+)`", listed)) == shared


def test_the_sample_encounter_plays():
    [sample] = re.findall(r"```toml\n(.*?)```", page("encounter-file"), re.DOTALL)
    file = parse_encounter(sample, "toml")
    fight = Fight(file)
    for step in file.script:
        fight.take(fight.command(step.by, step.step))
    assert (fight.osk.main_hand, fight.state.fighters["osk"].side) == ("boathook", "foes")
