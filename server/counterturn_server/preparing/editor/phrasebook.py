"""Gathers a system's phrasebook: its sentences, the menus of its gauges, checks and so on, and its openings."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import get_args

from msgspec import inspect
from msgspec.structs import replace

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.mechanics.combatant_setup import new_combatant
from counterturn_domain.engine.model.amounts import PLAIN_NAMES
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.occasions import When
from counterturn_domain.engine.system import System
from counterturn_projections.wire.editor import Opening, Phrasebook
from counterturn_projections.wire.options import Choice
from counterturn_server.importers.setups import starter_content
from counterturn_server.preparing.catalog import WRITTEN_IN_SENTENCES, catalog, definitions_of, kinds_by_section
from counterturn_server.preparing.dungeon_things import ready_traps, shapes_of_things
from counterturn_server.preparing.editor.sentences import Sentences
from counterturn_server.preparing.editor.wording import Moment, Wording, wording_for


def phrasebook_with(system: System, known: Content) -> Phrasebook:
    """The phrasebook for somebody who may draw on these definitions."""
    usual = phrasebook(system)
    return replace(usual, catalog=replace(usual.catalog, definitions=definitions_of(known)))


@cache
def phrasebook(system: System) -> Phrasebook:
    wording, kinds = wording_for(system), kinds_by_section(system)
    moments = {when: moment.label for when, moment in wording.moments.items()}
    menus = {
        name: tuple(Choice(value, label) for value, label in labels.items() if label)
        for name, labels in _menus(system, {"moments": moments, **wording.menus}).items()
    }
    sentences = Sentences(wording, menus)
    sections = {
        section: sentences.add(shape)
        for section, kind in kinds.items()
        if issubclass(kind, WRITTEN_IN_SENTENCES) and isinstance(shape := inspect.type_info(kind), inspect.StructType)
    }
    things = {part: sentences.add(shape) for part, shape in shapes_of_things().items()}
    return Phrasebook(
        catalog(system),
        sections,
        sentences.made,
        menus,
        wording.prefixes,
        tuple(_openings(wording)),
        wording.ready,
        things,
        ready_traps(system),
    )


def _menus(system: System, written: Mapping[str, dict[str, str]]) -> dict[str, dict[str, str]]:
    """Each menu's labels by value: what follows from the system, and what the wording adds or calls otherwise."""
    content = starter_content(system)
    sheets = (system.sheet(id="new", side="foes", at=(0, 0)), *content.sheets.values())
    blank, *others = (new_combatant(system, content, sheet, "0") for sheet in sheets)

    def menu(name: str, *values: str) -> dict[str, str]:
        return {value: _label(content, value) for value in values} | written.get(name, {})

    gauges = menu("gauges", *(gauge for gauge in blank.gauges if "." not in gauge), "health")
    checks = menu("checks", *(name for one in (blank, *others) for name in system.checks.names(one)))
    own = gauges | checks
    numbers = {f"me.{name}": f"my {label}" for name, label in own.items()} | menu("numbers", *PLAIN_NAMES)
    for role in ("target", "actor", "subject"):
        numbers |= {f"{role}.{name}": f"the {label} of <{role}>" for name, label in gauges.items()}
    modifiable = *system.checks.modifiable, *system.checks.scores
    conditions, damage, tags = menu("conditions", *system.conditions), menu("damage"), menu("tags")
    return dict(written) | {
        "gauges": gauges,
        "checks": checks,
        "numbers": numbers,
        "measures": gauges | menu("measures") | checks,
        "bounds": menu("bounds") | numbers,
        "parts": menu("parts", *system.health.parts),
        "rolls": {name: f"my {_label(content, name)}" for name in modifiable} | menu("rolls"),
        "conditions": conditions,
        "states": conditions | menu("states") | menu("condition_tags"),
        "immunities": damage | conditions | menu("condition_tags"),
        "tags": tags | damage,
        "own_tags": menu("own_tags") | damage,
    }


def _label(content: Content, name: str) -> str:
    return " ".join(word.upper() if word in content.columns.capitals else word for word in name.split("_"))


def _openings(wording: Wording) -> Iterator[Opening]:
    yield Opening("On my turn", "", {}, wording.roles)
    for when in dict.fromkeys((*wording.moments, *get_args(When))):
        moment = wording.moments.get(when, Moment())
        roles = wording.roles | moment.roles
        for case in moment.usual:
            yield Opening(f"When {case.label}", moment.group, {"when": when, "if": case.only_if}, roles, case.aim)
        yield Opening(f"When {moment.label or humanize(when)}", moment.group, {"when": when}, roles, "actor")
