"""The answers to a seat's questions about the table as it stands. They change nothing, so any thread may give them."""

from typing import assert_never

from counterturn_domain.engine.mechanics.paths import is_cut_short
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_projections.audience import audience_of
from counterturn_projections.offers.lookahead import at_next_turn
from counterturn_projections.offers.seat_offer import rulings, whole_menu
from counterturn_projections.views.map_queries import area, played, routes, sight
from counterturn_projections.wire.messages import (
    Area,
    AskArea,
    AskMenu,
    AskRoutes,
    AskRulings,
    AskSight,
    Reply,
    Routes,
    Rulings,
    Sight,
    WholeMenu,
)

Query = AskMenu | AskRulings | AskRoutes | AskSight | AskArea


def answer_to(query: Query, system: System, table: Table, seat: Seat) -> Reply:
    match query:
        case AskMenu():
            return WholeMenu(query.id, table.n, whole_menu(system, table, seat, query.by))
        case AskRulings():
            return Rulings(query.id, rulings(system, table, query.target, query.also))
        case AskRoutes():
            moment = at_next_turn(system, table, query.by) if query.ahead else table
            found = routes(system, moment, seat, query.by, query.via, query.feet, query.to)
            return Routes(query.id, found, more=is_cut_short(route.path for route in found))
        case AskSight():
            return Sight(query.id, sight(table, audience_of(table, seat)))
        case AskArea():
            owner = None if query.by is None else played(table, seat, query.by)
            return Area(query.id, area(table, query.at, query.feet, query.shape, owner, audience_of(table, seat)))
        case _:
            assert_never(query)
