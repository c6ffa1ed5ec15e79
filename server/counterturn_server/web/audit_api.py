"""The HTTP API for a table's history, as `counterturn_projections.wire.audit` lists it.

State is immutable, so each answer is worked out on a worker, while the table plays on.
"""

from typing import Annotated
from weakref import finalize

from msgspec import Meta, Struct, field
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from counterturn_domain.engine.model.seats import SPECTATOR, Seat
from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.audit.alternatives import alternatives, changes
from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.preview import preview
from counterturn_projections.audit.replay import outline, replay_slice
from counterturn_projections.audit.report import report
from counterturn_projections.audit.sharing import shared_moment
from counterturn_projections.audit.why import why
from counterturn_projections.views.map_queries import sight
from counterturn_projections.wire.verdicts import VerdictProposal
from counterturn_server.audit.importing import checked_log, import_table
from counterturn_server.audit.replay_export import encoded, masks_shown, replay_export, replay_export_page
from counterturn_server.live.history_loading import log_at
from counterturn_server.log.export_file import LARGEST, attached
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops.freeing import GraduallyFreed, free_gradually
from counterturn_server.ops.workers import FILES, HISTORY
from counterturn_server.repository.picture_pieces import PieceCache
from counterturn_server.web.access import Access, answer, body_as, body_bytes, query_as
from counterturn_server.web.addresses import Addresses
from counterturn_server.web.working import worked_out


class Query(Struct, forbid_unknown_fields=True):
    """These are the query parameters of the audit routes."""

    at: Annotated[int, Meta(ge=1, le=2**53)] | None = None
    viewer: str | None = field(default=None, name="as")
    count: Annotated[int, Meta(ge=1, le=200)] = 1
    after: Annotated[int, Meta(ge=0, le=2**53)] = 0
    views: bool = True
    line: int = 0
    event: str | None = None
    all: bool = False
    target: str | None = None


class AuditApi:
    """These routes serve replays, explanations, reports and exports, and take imports."""

    def __init__(self, access: Access, addresses: Addresses, pieces: PieceCache) -> None:
        self._pieces = pieces
        self._access = access
        self._addresses = addresses
        self._registry = access.registry

    def routes(self) -> list[Route]:
        return [
            Route("/api/tables/{table}/outline", self._outline),
            Route("/api/tables/{table}/reel", self._replay_slice),
            Route("/api/tables/{table}/why", self._why),
            Route("/api/tables/{table}/sight", self._sight),
            Route("/api/tables/{table}/report", self._report),
            Route("/api/tables/{table}/recaps", self._recaps),
            Route("/api/tables/{table}/moment", self._shared_moment),
            Route("/api/tables/{table}/replay.html", self._replay_export),
            Route("/api/tables/{table}/alternatives", self._alternatives),
            Route("/api/tables/{table}/changes", self._changes),
            Route("/api/tables/{table}/preview", self._preview, methods=["POST"]),
            Route("/api/tables/{table}/log", self._export),
            Route("/api/import", self._import, methods=["POST"]),
        ]

    async def _outline(self, request: Request) -> Response:
        viewer, seat, query = await self._viewer(request)
        encounters = await self._registry.repository(request.path_params["table"]).encounters()
        address = self._addresses.for_guests(f"{request.url.scheme}://{request.url.netloc}", request.url.hostname)
        return answer(await worked_out(request, HISTORY, outline, viewer, seat, encounters, query.after, address))

    async def _replay_slice(self, request: Request) -> Response:
        viewer, _, query = await self._viewer(request)
        return answer(
            await worked_out(
                request,
                HISTORY,
                replay_slice,
                viewer,
                query.at or viewer.history.table.n,
                query.count,
                views=query.views,
            )
        )

    async def _why(self, request: Request) -> Response:
        viewer, _, query = await self._viewer(request)
        return answer(
            await worked_out(
                request, HISTORY, why, viewer, query.at or viewer.history.table.n, query.event or query.line
            )
        )

    async def _sight(self, request: Request) -> Response:
        viewer, _, query = await self._viewer(request)
        entry = viewer.history[query.at or viewer.history.table.n]
        return answer(await worked_out(request, HISTORY, lambda: sight(*viewer.sees(entry))))

    async def _report(self, request: Request) -> Response:
        viewer, _, _ = await self._viewer(request)
        return answer(await worked_out(request, HISTORY, report, viewer))

    async def _recaps(self, request: Request) -> Response:
        viewer, _, query = await self._viewer(request)
        cache = (await self._registry.table(request.path_params["table"])).synced.history_cache.recaps
        return answer(await worked_out(request, HISTORY, cache.latest, viewer, query.count))

    async def _shared_moment(self, request: Request) -> Response:
        viewer, seat, query = await self._viewer(request)
        at, event = query.at or viewer.history.table.n, query.event or ""
        try:
            return answer(await worked_out(request, HISTORY, shared_moment, viewer, seat, at, event))
        except Rejected as rejected:
            if rejected.fault != "forbidden":
                raise
            raise HTTPException(403, rejected.text) from None

    async def _replay_export(self, request: Request) -> Response:
        """A replay as one HTML file.

        It is made to be passed on, so it holds the GM's secrets only if the GM asks for them.
        """
        viewer, seat, query = await self._viewer(request)
        if seat.role == "gm" and query.viewer is None:
            viewer = _gradually_freed(Viewer(viewer.history, SPECTATOR))
        headers = {"Content-Disposition": 'attachment; filename="replay.html"'}
        export, table = await worked_out(request, FILES, replay_export, viewer), viewer.history.table
        _parts = GraduallyFreed((*export.reel.chapters, *export.whys))  # Held until this ends, however it does.
        kept = await worked_out(request, FILES, encoded, export)
        store = self._registry.picture_store(request.path_params["table"])
        pictures = await store.named_in(kept)
        for mask in await worked_out(request, FILES, masks_shown, table, export.reel):
            if await request.is_disconnected():
                raise ClientDisconnect
            if made := await self._pieces.pieces(store, table.encounter.board.plan.picture, [mask]):
                pictures[mask.place] = made[mask]
        return Response(
            await worked_out(request, FILES, replay_export_page, table.encounter.title, kept, pictures),
            headers=headers,
            media_type="text/html",
        )

    async def _alternatives(self, request: Request) -> Response:
        await self._access.require_gm(request)
        viewer, _, query = await self._viewer(request)
        return answer(
            await worked_out(request, HISTORY, alternatives, viewer.history, query.at or viewer.history.table.n)
        )

    async def _changes(self, request: Request) -> Response:
        await self._access.require_gm(request)
        viewer, _, query = await self._viewer(request)
        return answer(await worked_out(request, HISTORY, changes, viewer.history, query.at, query.target))

    async def _preview(self, request: Request) -> Response:
        await self._access.require_gm(request)
        log, proposal = await self._log(request, None), await body_as(request, VerdictProposal)
        return answer(await worked_out(request, HISTORY, preview, log.system, log.table, proposal))

    async def _export(self, request: Request) -> Response:
        """The log as a file. The GM gets it unchecked, so that a damaged log can be looked at."""
        query = query_as(request, Query)
        try:
            await self._access.require_gm(request)
        except HTTPException:
            await self._access.seat(request)
            if query.all or not (await self._log(request, query.at)).table.disclosed:
                raise
        log = await self._registry.repository(request.path_params["table"]).export(query.at, whole=query.all)
        pictures = await self._registry.picture_store(request.path_params["table"]).named_in(log)
        return Response(
            await worked_out(request, FILES, lambda: log + attached(pictures)), media_type="application/jsonl"
        )

    async def _import(self, request: Request) -> Response:
        self._access.require_host(request)
        checked = await worked_out(request, FILES, checked_log, await body_bytes(request, LARGEST))
        return answer(await import_table(self._registry, checked))

    async def _viewer(self, request: Request) -> tuple[Viewer, Seat, Query]:
        seat, query = await self._access.seat(request), query_as(request, Query)
        log = await self._log(request, query.at)
        # A seat made after an encounter was over played nobody in it, whatever ids the two have in common.
        then = log.table.seats.get(seat.id, SPECTATOR)
        try:
            return _gradually_freed(Viewer.chosen(log.history, then, query.viewer)), then, query
        except Rejected as rejected:
            raise HTTPException(403, rejected.text) from None

    async def _log(self, request: Request, at: int | None) -> LoadedLog:
        table = await self._registry.table(request.path_params["table"])
        return await log_at(table, at)


def _gradually_freed(viewer: Viewer) -> Viewer:
    finalize(viewer, free_gradually, viewer.worked_out).atexit = False
    return viewer
