"""Sheets at a live table: for their players to fill in, and for the draft of the party's next encounter."""

from msgspec.structs import asdict, replace

from counterturn_domain.engine.content import PARTY, Content, Setup
from counterturn_domain.engine.definitions import relied_on
from counterturn_domain.engine.rulings.new_sheets import UNCHANGED, Proposed
from counterturn_domain.engine.state import Encounter, Fighter
from counterturn_domain.engine.system import System
from counterturn_domain.grid.board import drawn
from counterturn_projections.wire.preparing import Folio, Preparation
from counterturn_server.importers.encounter_file import EncounterFile
from counterturn_server.importers.setups import starter_content
from counterturn_server.preparing.catalog import catalog, definitions_of
from counterturn_server.preparing.drafts import draft_of, written


def content_for(system: System, state: Encounter, side: str | None) -> Content:
    """The GM, with no side, has every definition. A side has the starter set, and its own: the rest are secret."""
    if side is None:
        return state.content
    own = {pair for one in state.fighters.values() if one.side == side for pair in relied_on(one)}
    starter, defined = asdict(starter_content(system)), asdict(state.content)
    shelves = {
        section: {**usual, **{key: it for key, it in defined[section].items() if (section, key) in own}}
        for section, usual in starter.items()
    }
    return system.content(**shelves)


def folio(system: System, content: Content, one: Fighter) -> Folio:
    usual, proposed = catalog(system), one.mark(Proposed)
    asked = tuple(rubric for rubric in usual.forms["sheets"] if rubric.name not in UNCHANGED)
    return Folio(
        replace(usual, forms=usual.forms | {"sheets": asked}, definitions=definitions_of(content) | {"sheets": {}}),
        written(one.sheet, without=("notes",)),
        written(proposed.sheet, without=()) if proposed else None,
    )


def party_of(system: System, state: Encounter) -> Preparation:
    """Their pictures stay with the table."""
    content = content_for(system, state, PARTY)
    draft = draft_of(EncounterFile(system, Setup("", system.name, drawn("."), system.house_rules(), content, ()), ()))
    passing = ("at", "initiative", "conditions", "hidden", "picture")
    party = (one.sheet for one in state.fighters.values() if one.side == PARTY)
    return replace(draft, combatants=tuple(written(sheet, without=passing) for sheet in party))
