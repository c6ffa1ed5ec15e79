"""Reviews a draft's dungeon: which of its things are at fault, which foes would wait together, and what is unlit."""

import re
from collections.abc import Iterator, Sequence

from counterturn_domain.engine.dungeon.grouping import groups_of
from counterturn_domain.engine.mechanics.combatant_setup import new_combatant
from counterturn_domain.engine.model.content import PARTY, Content, Sheet
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.model.lighting import lighting_of
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.system import System
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.tile_sets import Rectangle
from counterturn_projections.wire.preparing import DraftFault, Raw
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.key_checks import check_keys
from counterturn_server.importers.setups import dungeon_from, read
from counterturn_server.preparing.dungeon_things import shapes_of_things
from counterturn_server.preparing.editor.refusals import in_editors_words

_MOST_TRIED = 2_000
"""The most things of one list that are checked. A longer list is at fault by its length."""


def sound_dungeon(system: System, content: Content, board: Board, raw: Raw) -> tuple[Dungeon, list[DraftFault]]:
    """A draft's dungeon without the things that are at fault, and the faults."""
    try:
        check_keys(raw, Dungeon.__struct_encode_fields__, "the dungeon")
    except UnusableFile as unusable:
        return Dungeon(), [DraftFault("dungeon", str(unusable))]
    try:
        return dungeon_from(system, content, board, raw), []
    except UnusableFile:
        faults = list(_faults_of_things(system, content, board, raw))
    faulty = {fault.thing for fault in faults}
    rest = {part: [it for index, it in enumerate(all) if (part, index) not in faulty] for part, all in _lists(raw)}
    try:
        return dungeon_from(system, content, board, raw | rest), faults
    except UnusableFile as unusable:
        return Dungeon(), [*faults, DraftFault("dungeon", str(unusable))]


def _lists(raw: Raw) -> Iterator[tuple[str, Sequence[object]]]:
    return ((part, entries) for part, entries in raw.items() if isinstance(entries, list | tuple))


def _faults_of_things(system: System, content: Content, board: Board, raw: Raw) -> Iterator[DraftFault]:
    """Tries each thing as if it were the only one, so that a fault can be pointed at."""
    for part, entries in _lists(raw):
        for index, entry in enumerate(entries[:_MOST_TRIED]):
            called = _called(part, entry)
            try:
                if shape := shapes_of_things().get(part):
                    read(system, entry, shape.cls, called)
                dungeon_from(system, content, board, {part: [entry]})
            except UnusableFile as unusable:
                text = str(unusable)
                if by_its_id := re.match(r"the trap \S+: ", text):
                    text = f"{called}: {text[by_its_id.end() :]}"
                yield DraftFault("dungeon", in_editors_words(system, text), thing=(part, index))


def _called(part: str, entry: object) -> str:
    name = entry.get("name") if isinstance(entry, dict) else None
    return str(name)[:100] if name else f"the {part.removesuffix('s')}"


def groups_and_shade(
    system: System, content: Content, board: Board, dungeon: Dungeon, sheets: Sequence[Sheet]
) -> tuple[dict[str, tuple[str, ...]], tuple[Rectangle, ...]]:
    """The foes by the group that they would wait in, and the tiles that no light reaches."""
    fighters = {sheet.id: new_combatant(system, content, sheet, sheet.id) for sheet in sheets}
    state = Encounter("", system.name, board, system.house_rules(), content, fighters, dungeon=dungeon)
    groups = groups_of(state, [one for one in fighters.values() if one.side != PARTY])
    shade = tuple(lighting_of(state).unlit.rectangles()) if dungeon.dark or dungeon.darkness else ()
    return {key: tuple(one.id for one in members) for key, members in groups.items()}, shade
