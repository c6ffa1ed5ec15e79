"""Reviews a draft: lists its faults, works out its sheets' figures, and places whoever has no tile."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Literal, TypeVar, cast

import msgspec
from msgspec.structs import asdict, replace

from counterturn_domain.engine.mechanics.combatant_setup import content_faults, new_combatant
from counterturn_domain.engine.mechanics.implied_conditions import as_prepared
from counterturn_domain.engine.model.content import MOST_COMBATANTS, PARTY, Content, Sheet
from counterturn_domain.engine.model.icons import creature_icon
from counterturn_domain.engine.model.references import Reference, named_by, references, renamed
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.system import System
from counterturn_domain.grid.answers import Answers
from counterturn_domain.grid.board import Board, drawn
from counterturn_domain.grid.geometry import NOWHERE
from counterturn_projections.wire.preparing import DraftFault, Figure, Preparation, Review, SheetReview
from counterturn_projections.wire.story import Term
from counterturn_server.importers.documents import Raw
from counterturn_server.importers.encounter_file import EncounterFile, encounter_from
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.maps import Drawing, board_from, map_remarks
from counterturn_server.importers.setups import read, sheet_from
from counterturn_server.preparing.drafts import document, name_in, split_definitions, system_named, written
from counterturn_server.preparing.dungeon_review import groups_and_shade, sound_dungeon
from counterturn_server.preparing.editor.refusals import in_editors_words
from counterturn_server.preparing.placement import Placer

T = TypeVar("T")

_PLACEHOLDER_BOARD = drawn(".")
_LATEST_MAP = Answers()


def finished(draft: Preparation) -> EncounterFile:
    """The draft as an encounter file, with everybody placed. Raises `UnusableFile` with its first fault."""
    found = review(draft)
    if found.faults:
        raise UnusableFile(found.faults[0].text)
    combatants = tuple({"at": found.places.get(raw["id"], NOWHERE)} | raw for raw in draft.combatants)
    return encounter_from(document(replace(draft, combatants=combatants)))


def review(draft: Preparation) -> Review:
    system, faults = system_named(draft.rules), list[DraftFault]()

    def tried(part: Literal["map", "house_rules"], reading: Callable[[], T]) -> T | None:
        try:
            return reading()
        except UnusableFile as unusable:
            faults.append(DraftFault(part, str(unusable)))
            return None

    mapped = None if draft.no_map else tried("map", lambda: _board_and_remarks(system, msgspec.json.encode(draft.map)))
    board, remarks = mapped or (None, ())
    content, unfinished = split_definitions(system, draft.definitions)
    faults += (
        replace(it, text=in_editors_words(system, it.text)) for it in _definition_faults(system, content, unfinished)
    )
    tried("house_rules", lambda: read(system, draft.house_rules, system.house_rules, "the house rules"))
    if len(draft.combatants) > MOST_COMBATANTS:
        faults.append(
            DraftFault("combatants", f"it has {len(draft.combatants)} combatants; the most is {MOST_COMBATANTS}")
        )
    names = {(section, key): name_in(draft.definitions[section][key], key) for section, key in unfinished}
    placer, sheet_reviews, unplaced = board and Placer(board), dict[str, SheetReview](), list[Sheet]()
    standing: list[Sheet] = []
    for raw in draft.combatants[:MOST_COMBATANTS]:
        who = str(raw.get("id"))
        sheet, sheet_review = _review_sheet_without(names, system, content, raw)
        fault = f"another combatant has the id {who!r}" if who in sheet_reviews else sheet_review.fault
        misplaced = False
        if sheet and placer and "at" not in raw:
            unplaced.append(sheet)
        elif sheet and placer and not fault:
            misplaced = (fault := placer.stand(sheet)) is not None
            standing += [] if misplaced else [sheet]
        sheet_reviews[who] = replace(sheet_review, fault=fault)
        if fault:
            faults.append(DraftFault("combatants", f"{raw.get('name') or who}: {fault}", who, misplaced))
    places = placer.place(unplaced) if placer else {}
    for sheet in (sheet for sheet in unplaced if sheet.id not in places):
        faults.append(DraftFault("combatants", f"{sheet.name or sheet.id}: there is no room on the map", sheet.id))
    if draft.combatants and PARTY not in (str(raw.get("side")).strip().lower() for raw in draft.combatants):
        remarks += (f"The players' side is {PARTY!r}, and nobody is on it.",)
    if board is None:
        return Review(tuple(faults), remarks, sheet_reviews, places)
    dungeon, dungeon_faults = sound_dungeon(system, content, board, draft.dungeon)
    standing += (replace(sheet, at=places[sheet.id]) for sheet in unplaced if sheet.id in places)
    groups, shade = groups_and_shade(system, content, board, dungeon, standing)
    return Review((*faults, *dungeon_faults), remarks, sheet_reviews, places, groups, shade)


def _definition_faults(system: System, content: Content, unfinished: dict[Reference, str]) -> Iterator[DraftFault]:
    """The faults of the definitions. References between them are checked only once all are finished."""
    yield from (DraftFault("definitions", text, definition=reference) for reference, text in unfinished.items())
    sections, labels = asdict(content), {".".join(reference): reference for reference in references(content)}
    for fault in () if unfinished else content_faults(system, content):
        label, _, cause = fault.partition(": ")
        reference = labels.get(label)
        text = f"{sections[reference[0]][reference[1]].name}: {cause}" if reference else fault
        yield DraftFault("definitions", text, definition=reference)


def _review_sheet_without(
    unfinished: dict[Reference, str], system: System, content: Content, raw: Raw
) -> tuple[Sheet | None, SheetReview]:
    """A sheet that names one of these definitions, given with their names, has the figures that it would without it."""
    with suppress(UnusableFile):
        sheet = read(system, {"at": (0, 0)} | raw, system.sheet, "") if unfinished else None
        if sheet and (lacking := sorted(named_by(sheet) & unfinished.keys())):
            bare = replace(renamed(sheet, dict.fromkeys(lacking)), starts_with={})
            sound, sheet_review = review_sheet(system, content, written(bare, without=()))
            fault = f"{unfinished[lacking[0]]} is unfinished in the Armory, so the figures leave it out"
            return sound, replace(sheet_review, fault=fault)
    return review_sheet(system, content, raw)


def review_sheet(system: System, content: Content, raw: Raw) -> tuple[Sheet | None, SheetReview]:
    try:
        sheet = sheet_from(system, content, {"at": (0, 0)} | raw, "")
    except UnusableFile as unusable:
        return None, SheetReview((), str(unusable))
    one = new_combatant(system, content, sheet, "0")
    state = Encounter("", system.name, _PLACEHOLDER_BOARD, system.house_rules(), content, {one.id: one})
    state = as_prepared(system, state)
    figures = tuple(
        Figure(figure.label, figure.text, tuple(Term(term.label, term.value, term.rule) for term in figure.terms))
        for figure in system.sheets.figures(state, state.fighters[one.id])
    )
    return sheet, SheetReview(figures, None, creature_icon(sheet.name or sheet.id, sheet.side, sheet))


def _board_and_remarks(system: System, drawing: bytes) -> tuple[Board, tuple[str, ...]]:
    """Reads a draft's map. The latest is cached, since a draft is reviewed as it is typed and its map seldom changes.

    Finding the closed rooms of a large map with windows takes a fifth of a second. A node drops it once it is idle.
    """
    latest = _LATEST_MAP.to(system)
    if (found := latest.get(drawing)) is None:
        board = board_from(read(system, msgspec.json.decode(drawing), Drawing, "the map"))
        latest.clear()
        found = latest[drawing] = board, map_remarks(board)
    return cast("tuple[Board, tuple[str, ...]]", found)
