"""What could have been done in place of an entry, for the GM who amends it."""

from msgspec.structs import replace

from counterturn_domain.engine.rulings.verdicts import replaceable
from counterturn_domain.engine.seats import GM_SEAT
from counterturn_domain.engine.system import System
from counterturn_domain.engine.table import Table
from counterturn_projections.audience import Audience
from counterturn_projections.audit.annals import Annals
from counterturn_projections.options import offer
from counterturn_projections.queries import routes
from counterturn_projections.views import view
from counterturn_projections.wire.audit import Alternatives
from counterturn_projections.wire.options import Choice, Field


def alternatives(annals: Annals, n: int) -> Alternatives:
    system, opening = annals.system, replaceable(annals[n].events)
    before = annals[max(annals.table.just_before(n), annals.table.first)].after
    shown, waiting = view(system, before, Audience()), before.encounter.waiting
    if opening is None:
        return Alternatives(shown, ())
    by = waiting.on if waiting else opening.who
    menu = next((menu.options for menu in offer(system, before, GM_SEAT).menus if menu.by == by), ())
    options = (
        replace(option, fields=tuple(_listed(system, before, opening.who, field) for field in option.fields))
        for option in menu
        if not option.refused
    )
    return Alternatives(shown, tuple(options))


def _listed(system: System, table: Table, who: str, field: Field) -> Field:
    """The socket's `routes` are for things as they are now, so a path brings those of that moment with it."""
    if field.kind != "path":
        return field
    ways = routes(system, table, GM_SEAT, who, ())
    choices = (Choice(way.path, f"To {way.path[-1][0]}, {way.path[-1][1]}: {way.feet} ft") for way in ways)
    return replace(field, choices=tuple(choices))
