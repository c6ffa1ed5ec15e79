"""Makes the form for a sheet at a live table, for its player to fill in and the GM to review."""

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.new_sheets import UNCHANGED, Proposal, Proposed, Returned
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.current_sheet import current_sheet
from counterturn_domain.engine.model.references import only, overlaid, relied_on
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system import System
from counterturn_projections.wire.preparing import EditableSheet, Raw
from counterturn_server.importers.setups import starter_content
from counterturn_server.preparing.catalog import catalog, definitions_of
from counterturn_server.preparing.drafts import written


def content_for(system: System, state: Encounter, side: str | None) -> Content:
    """The definitions that a side may know: the starter set and its own. The GM, with no side, has them all."""
    if side is None:
        return state.content
    own = (reference for one in state.fighters.values() if one.side == side for reference in relied_on(one))
    used = only(state.content, own)
    templates = {key: replace(template, notes="") for key, template in used.sheets.items()}
    return overlaid(starter_content(system), replace(used, sheets=templates))


def editable_sheet(system: System, content: Content, one: Combatant) -> EditableSheet:
    def unsettled(kind: type[Proposal]) -> Raw | None:
        proposal = one.mark(kind)
        return written(proposal.brought_up_to_date(one), without=("notes",)) if proposal else None

    usual, waiting = catalog(system), one.mark(Proposal)
    asked = tuple(spec for spec in usual.forms["sheets"] if spec.name not in (*UNCHANGED, "starts_with"))
    return EditableSheet(
        replace(usual, forms=usual.forms | {"sheets": asked}, definitions=definitions_of(content) | {"sheets": {}}),
        written(current_sheet(one), without=("notes", "starts_with")),
        unsettled(Proposed),
        unsettled(Returned),
        definitions_of(waiting.definitions) if waiting and waiting.definitions else {},
    )
