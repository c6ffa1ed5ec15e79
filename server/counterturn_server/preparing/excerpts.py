"""Takes out the part of a draft that goes into the library. A fault in the rest of the draft does not matter."""

import re
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from counterturn_domain.engine.model.references import Reference, named_by, renamed, with_needs
from counterturn_projections.wire.preparing import LibraryKind, Preparation, SaveRequest
from counterturn_server.importers.documents import Raw
from counterturn_server.importers.encounter_file import encounter_from
from counterturn_server.importers.encounter_writing import document_of
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.setups import starter_content
from counterturn_server.preparing.drafts import document, system_named, unplaced_sheet, usable_content, written
from counterturn_server.preparing.dungeon_things import kept_with_a_map
from counterturn_server.preparing.editor.review import sound_content
from counterturn_server.preparing.review import finished

MOST_FOES = 5_000
"""The most foes in one bestiary."""
_PLACEHOLDER_MAP = {"width": 4, "height": 4}
"""The map of whatever is kept without one: room for the largest foe."""


class Excerpt(Struct, frozen=True):
    """An excerpt is a foe, a definition, a map, house rules or an encounter, written as a whole encounter file."""

    kind: LibraryKind
    name: str
    rules: str | None
    encounter: Raw
    definition: Reference | None = None


def excerpt(request: SaveRequest) -> Excerpt:
    draft, name = request.draft, request.name.strip()
    bare = Preparation(name, draft.rules, _PLACEHOLDER_MAP, {}, {}, (), draft.pictures)
    match request.kind:
        case "foe":
            return next(_foes(draft, [raw | {"name": name} for raw in draft.combatants[:1]]))
        case "definition":
            return _definition(draft, name, request.definition)
        case "encounter":
            part = replace(draft, title=name)
        case "map":
            dungeon, keys = kept_with_a_map(draft)
            part = replace(bare, map=draft.map, dungeon=dungeon, definitions=keys)
        case "house_rules":
            part = replace(bare, house_rules=draft.house_rules)
    return Excerpt(request.kind, name, None if request.kind == "map" else draft.rules, document_of(finished(part)))


def bestiary(draft: Preparation) -> list[Excerpt]:
    """An excerpt for each of the draft's combatants."""
    if len(draft.combatants) > MOST_FOES:
        raise UnusableFile(f"it has {len(draft.combatants):,} sheets, and the most at once is {MOST_FOES:,}")
    return list(_foes(draft, draft.combatants))


def _definition(draft: Preparation, name: str, reference: Reference | None) -> Excerpt:
    """One definition and all that it draws on. Its id follows from its name, so that every version has the same."""
    if reference is None:
        raise UnusableFile("it does not say which definition to keep")
    system, (section, key) = system_named(draft.rules), reference
    starter = starter_content(system)
    sections = asdict(sound_content(system, starter, draft.definitions, section, key))
    # A picture would not come with it to a table.
    sections["sheets"] = {id: replace(template, picture=None) for id, template in sections["sheets"].items()}
    new_id = "_".join(re.findall(r"[^\W_]+", name.casefold()))[:56] or "unnamed"
    if new_id != key and new_id in sections[section]:
        raise UnusableFile(f"it draws on another that is called {name}")
    sections[section][new_id] = replace(sections[section].pop(key), name=name, variant_of=None)
    definitions = {
        section: {id: msgspec.to_builtins(renamed(it, {reference: new_id})) for id, it in by_id.items()}
        for section, by_id in sections.items()
    }
    alone = Preparation(name, draft.rules, _PLACEHOLDER_MAP, {}, definitions, ())
    return Excerpt("definition", name, draft.rules, document_of(finished(alone)), (section, new_id))


def _foes(draft: Preparation, combatants: Iterable[Raw]) -> Iterator[Excerpt]:
    """An excerpt for each combatant, with those of the draft's own definitions that its sheet draws on."""
    if not draft.combatants:
        raise UnusableFile("it has no combatant to keep")
    system, content = system_named(draft.rules), usable_content(draft)
    for raw in combatants:
        sheet = replace(unplaced_sheet(system, content, raw), at=(0, 0), stand_in=False, group=None)
        name, named = sheet.name.strip() or sheet.id, with_needs(content, named_by(sheet))
        definitions = {
            section: own
            for section, by_id in draft.definitions.items()
            if (own := {key: by_id[key] for key in by_id if (section, key) in named})
        }
        foe = Preparation(name, draft.rules, _PLACEHOLDER_MAP, {}, definitions, (written(sheet, without=()),))
        encounter = document(foe)
        if sheet.picture:
            encounter = document_of(encounter_from(encounter | {"pictures": draft.pictures}))
        yield Excerpt("foe", name, draft.rules, encounter)
