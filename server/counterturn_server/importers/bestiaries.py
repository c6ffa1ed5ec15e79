"""Has a rule system read a bestiary, and turns its creatures into the sections of an encounter file."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec.structs import asdict

from counterturn_domain.engine.model.references import only
from counterturn_domain.engine.system import System
from counterturn_domain.engine.system_parts.bestiaries import Bestiary, UnreadableBestiary
from counterturn_domain.values import Text
from counterturn_server.importers.attachments import Attachments
from counterturn_server.importers.documents import Raw, parsed, utf8
from counterturn_server.importers.errors import UnusableFile, located
from counterturn_server.importers.setups import read, starter_content
from counterturn_server.systems import SYSTEMS


def system_that_reads(document: Any) -> System | None:
    """The rules for which a parsed file is a bestiary, if it is one."""
    return next((system for system in SYSTEMS.values() if system.bestiaries.recognizes(document)), None)


def bestiary_from(system: System, document: Any) -> Bestiary:
    if (meant := system_that_reads(document)) and not system.bestiaries.recognizes(document):
        raise UnusableFile(f"it is a bestiary for {meant.name}, not for {system.name}")
    try:
        return system.bestiaries.read(document, starter_content(system))
    except UnreadableBestiary as unreadable:
        raise UnusableFile(str(unreadable)) from unreadable


def sections_of(bestiary: Bestiary, templates: Iterable[str]) -> dict[str, dict[str, Raw]]:
    """These templates and all that they need, as a file would define them."""
    needed = only(bestiary.content, (("sheets", key) for key in templates))
    return {section: msgspec.to_builtins(by_id) for section, by_id in asdict(needed).items() if by_id}


def with_bestiary(system: System, raw: Raw, attachments: Attachments) -> Raw:
    """An encounter file with the creatures that it uses from its `bestiary`, under its own definitions."""
    if "bestiary" not in raw:
        return raw
    name = read(system, raw["bestiary"], Text, "`bestiary`")
    with located(f"bestiary {name!r}"):
        bestiary = bestiary_from(system, parsed(utf8(attachments.file(name)), "json"))
    own = {key: read(system, raw.get(key, {}), dict[str, Raw], key) for key in system.content.__struct_fields__}
    named, creatures = set(_templates_named(raw)) - set(own["sheets"]), bestiary.content.sheets
    if unknown := named.difference(creatures, starter_content(system).sheets):
        named.update(get_close_matches(min(unknown)[:64], creatures))  # So that the refusal can suggest one.
    return raw | {section: by_id | own[section] for section, by_id in sections_of(bestiary, named).items()}


def _templates_named(value: Any) -> Iterator[str]:
    """Each `template` in a file, be it a combatant's, a step's or a summons'."""
    if isinstance(value, dict) and isinstance(value.get("template"), str):
        yield value["template"]
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _templates_named(inner)
