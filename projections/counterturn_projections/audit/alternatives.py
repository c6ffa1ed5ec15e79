"""Lists what the GM can put in place of an entry, or change with it, in a verdict."""

from functools import reduce

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.amendments import already_amended, is_a_change, replaceable
from counterturn_domain.engine.commands.rulings.combat_flow import Allow
from counterturn_domain.engine.events.fold import apply
from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_projections.audience import Audience
from counterturn_projections.audit.history import History
from counterturn_projections.offers.seat_offer import offer, rulings
from counterturn_projections.views.map_queries import routes
from counterturn_projections.views.table import view
from counterturn_projections.wire.options import Choice, Field, Option
from counterturn_projections.wire.verdicts import Alternatives


def alternatives(history: History, n: int) -> Alternatives:
    """The view before entry `n`, and what could have been declared or answered there instead."""
    system, opening = history.system, replaceable(history[n].events)
    before = _starting_point(history, n)
    shown, waiting = view(system, before, Audience()), before.encounter.waiting
    if opening is None:
        return Alternatives(shown, ())
    by = waiting.on if waiting else opening.who
    menu = next((menu.options for menu in offer(system, before, GM_SEAT).menus if menu.by == by), ())
    options = (
        replace(option, fields=tuple(_with_routes(system, before, opening.who, field) for field in option.fields))
        for option in menu
        if not option.refused
    )
    return Alternatives(shown, tuple(options))


def changes(history: History, n: int | None, target: str | None) -> tuple[Option, ...]:
    """The GM's commands that fit an amendment of entry `n`, or with none, a correction of things as they are."""

    def fits(option: Option) -> bool:
        kind = history.system.steps[option.step["do"]]
        return is_a_change(kind) and (n is None or kind is not Allow)

    table = history.table if n is None else _starting_point(history, n)
    return tuple(filter(fits, rulings(history.system, table, target)))


def _starting_point(history: History, n: int) -> Table:
    """The table to which an amendment of this entry applies its changes."""
    if amended := already_amended(history[n].events):
        return reduce(apply, amended, replace(history[n].before, n=n))
    return history[max(history.table.just_before(n), history.table.first)].after


def _with_routes(system: System, table: Table, who: str, field: Field) -> Field:
    """The field with a path's routes as its choices, since the socket's `routes` are only for the present state."""
    if field.kind != "path":
        return field
    ways = routes(system, table, GM_SEAT, who, ())
    choices = (Choice(way.path, f"To {way.path[-1][0]}, {way.path[-1][1]}: {way.feet} ft") for way in ways)
    return replace(field, choices=tuple(choices))
