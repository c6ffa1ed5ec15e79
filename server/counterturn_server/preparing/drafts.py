"""Converts between a draft and an encounter file."""

from base64 import b64encode
from collections.abc import Mapping
from itertools import chain
from typing import get_args, get_type_hints

import msgspec
from msgspec.structs import asdict, replace

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.content import MOST_COMBATANTS, Content, Sheet
from counterturn_domain.engine.model.references import Reference, named_by, only, renamed
from counterturn_domain.engine.model.variants import kept_apart
from counterturn_domain.engine.system import System
from counterturn_domain.grid.board import NO_MAP
from counterturn_projections.wire.preparing import Definitions, MergeRequest, Preparation
from counterturn_server.importers.documents import Raw
from counterturn_server.importers.encounter_file import EncounterFile
from counterturn_server.importers.encounter_writing import document_of, dungeon_keys
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.key_checks import check_keys
from counterturn_server.importers.maps import drawing_of
from counterturn_server.importers.pictures import Picture
from counterturn_server.importers.setups import content_from, implied, read, sheet_from, starter_content
from counterturn_server.systems import SYSTEMS, why_unavailable

_BLANK_MAP = {"width": 20, "height": 14}
"""What the draft of an encounter with no map has to draw on, if its map is switched on."""


def system_named(rules: str) -> System:
    if rules not in SYSTEMS:
        raise UnusableFile(why_unavailable(rules))
    return SYSTEMS[rules]


def content_of(draft: Preparation) -> Content:
    system = system_named(draft.rules)
    check_keys(draft.definitions, system.content.__struct_fields__, "definitions")
    return content_from(system, draft.definitions)


def usable_content(draft: Preparation) -> Content:
    """Its definitions, without those that are unfinished."""
    return split_definitions(system_named(draft.rules), draft.definitions)[0]


def split_definitions(
    system: System, definitions: Definitions, under: Content | None = None
) -> tuple[Content, dict[Reference, str]]:
    """The sound definitions over `under` or the starter set, and what is wrong with each of the others."""
    sections = {section: dict(by_id) for section, by_id in asdict(under or starter_content(system)).items()}
    check_keys(definitions, sections, "the armory")
    kinds, unfinished = get_type_hints(system.content), {}
    for section, by_id in definitions.items():
        for key, raw in by_id.items():
            kind, whole = get_args(kinds[section])[1], implied(section, key) | raw
            try:
                sections[section][key] = read(system, whole, kind, name_in(raw, key))
            except UnusableFile as unusable:
                sections[section].pop(key, None)
                unfinished[section, key] = str(unusable)
    return system.content(**sections), unfinished


def name_in(raw: Raw, key: str) -> str:
    """What to call a sheet or a definition that may not be sound."""
    name = str(raw.get("name") or humanize(key))[:100]
    return name[:1].upper() + name[1:]


def merged(request: MergeRequest) -> Preparation:
    """The brought combatants, and what the draft lacks of their definitions, under ids that change nothing it has."""
    brought, system = request.brought, system_named(request.brought.rules)
    theirs, (ours, unfinished) = content_of(brought), split_definitions(system, request.definitions)
    held = {section: dict(definitions) for section, definitions in asdict(ours).items()}
    for section, key in unfinished:
        held[section][key] = request.definitions[section][key]
    sheets = [unplaced_sheet(system, theirs, raw) for raw in brought.combatants[:MOST_COMBATANTS]]
    needed, new_ids = kept_apart(only(theirs, chain(request.wanted, *map(named_by, sheets))), held)
    added = {
        section: {key: msgspec.to_builtins(thing) for key, thing in definitions.items() if key not in held[section]}
        for section, definitions in asdict(needed).items()
    }
    return replace(
        brought,
        definitions={section: definitions for section, definitions in added.items() if definitions},
        combatants=tuple(written(renamed(sheet, new_ids), without=("at",)) for sheet in sheets),
    )


def unplaced_sheet(system: System, content: Content, raw: Raw) -> Sheet:
    """A draft's combatant, who need not have a tile yet."""
    return sheet_from(system, content, {"at": (0, 0)} | raw, name_in(raw, str(raw.get("id", "a combatant"))))


def document(draft: Preparation) -> Raw:
    """The keys of its encounter file."""
    keys = {"title": draft.title, "rules": draft.rules, "house_rules": draft.house_rules}
    ground: Raw = {"map": False} if draft.no_map else draft.dungeon | {"map": draft.map}
    return {
        **draft.definitions,
        **ground,
        **keys,
        "combatants": list(draft.combatants),
        "pictures": draft.pictures,
    }


def draft_of(encounter: EncounterFile) -> Preparation:
    setup, raw = encounter.setup, document_of(encounter)
    no_map = setup.board == NO_MAP
    return Preparation(
        title=setup.title,
        rules=setup.rules,
        map=dict(_BLANK_MAP) if no_map else msgspec.to_builtins(drawing_of(setup.board)),
        house_rules=raw.get("house_rules", {}),
        definitions={section: raw[section] for section in setup.content.__struct_fields__ if section in raw},
        combatants=tuple(raw.get("combatants", ())),
        pictures=in_base64(encounter.pictures),
        dungeon={} if no_map else dungeon_keys(setup.dungeon),
        no_map=no_map,
    )


def in_base64(pictures: Mapping[str, Picture]) -> dict[str, str]:
    return {digest: b64encode(picture.webp).decode() for digest, picture in pictures.items()}


def written(sheet: Sheet, *, without: tuple[str, ...]) -> Raw:
    return {key: value for key, value in msgspec.to_builtins(sheet).items() if key not in without}
