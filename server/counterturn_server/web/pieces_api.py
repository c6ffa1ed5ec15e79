"""Serves the pieces of a map's picture to the seats that have explored them."""

from typing import Annotated

from msgspec import Meta, Struct, field
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from counterturn_domain.engine.model.seats import SPECTATOR
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_projections.audience import Audience, audience_of
from counterturn_projections.audit.history import Viewer
from counterturn_projections.views.explored import masks_named
from counterturn_server.live.delayed_feed import held_back
from counterturn_server.live.history_loading import log_at
from counterturn_server.ops.workers import QUERIES
from counterturn_server.repository.picture_pieces import PieceCache, data_address
from counterturn_server.web.access import Access, answer, query_as
from counterturn_server.web.working import worked_out

MOST_AT_ONCE = 16


class Query(Struct, forbid_unknown_fields=True):
    """Which view named a piece: the live one, or that of the replay `at` an entry."""

    at: Annotated[int, Meta(ge=1, le=2**53)] | None = None
    viewer: str | None = field(default=None, name="as")


class PiecesApi:
    """This route takes a seat's secret, and serves only pieces that are in the seat's view. A name opens nothing."""

    def __init__(self, access: Access, pieces: PieceCache) -> None:
        self._access = access
        self._registry = access.registry
        self._pieces = pieces

    def routes(self) -> list[Route]:
        return [Route("/api/tables/{table}/pieces/{names}", self._named)]

    async def _named(self, request: Request) -> Response:
        if (viewed := await self._viewed(request)) is None:
            return answer({})
        table, audience = viewed
        names = set(request.path_params["names"].split(","))
        if len(names) > MOST_AT_ONCE:
            raise HTTPException(400, f"Ask for at most {MOST_AT_ONCE} pieces of the picture at a time.")
        masks = await worked_out(request, QUERIES, masks_named, table, audience, names)
        store = self._registry.picture_store(request.path_params["table"])
        made = await self._pieces.pieces(store, table.encounter.board.plan.picture, list(masks.values()))
        response = answer({name: data_address(made[mask]) for name, mask in masks.items() if mask in made})
        # A step often outdates a piece while it is being asked for, so one that is missing is no error.
        if len(made) == len(names):
            response.headers.update({"Cache-Control": "private, max-age=31536000, immutable", "Vary": "Authorization"})
        return response

    async def _viewed(self, request: Request) -> tuple[Table, Audience] | None:
        """The table that is looked at, and as whom. It is None while a delayed seat has been shown nothing."""
        seated = self._access.seat if "at" in request.query_params else self._access.any_seat
        seat, query = await seated(request), query_as(request, Query)
        live = await self._registry.table(request.path_params["table"])
        if query.at is None:
            table = await live.current()
            if query.viewer is not None and query.viewer != seat.id:
                if seat.role != "gm":
                    raise HTTPException(403, "Only the GM may look through another seat.")
                seat = table.seats.get(query.viewer, SPECTATOR)
            if not seat.delay:
                return table, audience_of(table, seat)
            past = await held_back(live, seat)
            return (past.table, audience_of(past.table, seat)) if past else None
        log = await log_at(live, query.at)
        try:
            viewer = Viewer.chosen(log.history, log.table.seats.get(seat.id, SPECTATOR), query.viewer)
        except Rejected as rejected:
            raise HTTPException(403, rejected.text) from None
        return await worked_out(request, QUERIES, viewer.sees, log.history[query.at])
