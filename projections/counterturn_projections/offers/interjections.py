"""What a player is offered to interject, and told while the GM has yet to answer (G60)."""

from counterturn_domain.engine.commands.interjections.steps import Interject, interjecting_forms, waiting_interjections
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.rulebook import G60
from counterturn_domain.engine.system import System
from counterturn_projections.offers.form_fields import fields_of, step_of
from counterturn_projections.wire.options import Menu, Option


def interjection_menus(system: System, table: Table, seat: Seat) -> tuple[Menu, ...]:
    """A menu for each of the seat's combatants who has a reaction."""
    state, menus = table.encounter, []
    if not state.space.offers(Interject):
        return ()
    for one in [one for one in state.fighters.values() if table.plays(seat, one.id)]:
        forms = (
            Form(Interject(held.id, ""), held.name[:1].upper() + held.name[1:], (at,))
            for held, at in interjecting_forms(system, state, one)
        )
        options = tuple([Option(it.label, step_of(it), "Interject", G60.id, fields=fields_of(it)) for it in forms])
        menus += [Menu(one.id, None, options)] if options else []
    return tuple(menus)


def awaiting_the_gm(table: Table, seat: Seat) -> tuple[str, ...]:
    """A sentence for each of the seat's interjections that the GM has yet to answer."""
    own = (one for one in waiting_interjections(table) if table.plays(seat, one.who))
    return tuple([f"Waiting for the GM to allow {table.encounter.fighters[it.who].name}'s {it.what}." for it in own])
