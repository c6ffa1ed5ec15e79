"""Between a draft and an encounter file."""

from base64 import b64encode
from collections.abc import Mapping

import msgspec

from counterturn_domain.engine.content import Content, Sheet
from counterturn_domain.engine.system import System
from counterturn_domain.systems import SYSTEMS
from counterturn_projections.wire.preparing import Preparation
from counterturn_server.importers.documents import Raw
from counterturn_server.importers.encounter_file import EncounterFile
from counterturn_server.importers.encounter_writing import document_of
from counterturn_server.importers.maps import drawing_of
from counterturn_server.importers.pictures import Picture
from counterturn_server.importers.setups import content_from
from counterturn_server.importers.spelling import Unusable, check_keys


def system_named(rules: str) -> System:
    if rules not in SYSTEMS:
        raise Unusable(f"`rules` must be {' or '.join(map(repr, SYSTEMS))}")
    return SYSTEMS[rules]


def content_of(draft: Preparation) -> Content:
    system = system_named(draft.rules)
    check_keys(draft.definitions, system.content.__struct_fields__, "definitions")
    return content_from(system, draft.definitions)


def document(draft: Preparation) -> Raw:
    """The keys of its encounter file."""
    keys = {"title": draft.title, "rules": draft.rules, "map": draft.map, "house_rules": draft.house_rules}
    return {**draft.definitions, **keys, "combatants": list(draft.combatants), "pictures": draft.pictures}


def draft_of(encounter: EncounterFile) -> Preparation:
    setup, raw = encounter.setup, document_of(encounter)
    return Preparation(
        title=setup.title,
        rules=setup.rules,
        map=msgspec.to_builtins(drawing_of(setup.board)),
        house_rules=raw.get("house_rules", {}),
        definitions={section: raw[section] for section in setup.content.__struct_fields__ if section in raw},
        combatants=tuple(raw.get("combatants", ())),
        pictures=in_base64(encounter.pictures),
    )


def in_base64(pictures: Mapping[str, Picture]) -> dict[str, str]:
    return {digest: b64encode(picture.webp).decode() for digest, picture in pictures.items()}


def written(sheet: Sheet, *, without: tuple[str, ...]) -> Raw:
    return {key: value for key, value in msgspec.to_builtins(sheet).items() if key not in without}
