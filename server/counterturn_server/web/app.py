"""The ASGI application: every route that the server answers."""

from collections.abc import Awaitable

import structlog
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from counterturn_domain.engine.model.steps import Rejected
from counterturn_server.importers.encounter_file import UnusableFile
from counterturn_server.live.registry import TableRegistry
from counterturn_server.log.format import BadLog
from counterturn_server.ops import metrics
from counterturn_server.ops.limits import Busy
from counterturn_server.repository.picture_pieces import PieceCache
from counterturn_server.stores.contract import StoreUnavailable
from counterturn_server.web.access import Access
from counterturn_server.web.addresses import Addresses
from counterturn_server.web.admission import AdmissionControl
from counterturn_server.web.audit_api import AuditApi
from counterturn_server.web.lobby_api import LobbyApi
from counterturn_server.web.origin_guard import OriginGuard, problem
from counterturn_server.web.pieces_api import PiecesApi
from counterturn_server.web.preparing_api import PreparingApi
from counterturn_server.web.proxies import came_by_proxy, under_public_path
from counterturn_server.web.socket_session import SocketSession
from counterturn_server.web.static_files import static_routes

logger = structlog.get_logger()


def application(registry: TableRegistry, host_key: str, addresses: Addresses, admission: AdmissionControl) -> ASGIApp:
    async def health(_: Request) -> Response:
        if admission.draining:
            raise HTTPException(503, "This node is stopping.")
        await registry.store.ping()
        return PlainTextResponse("ok\n")

    async def serve_metrics(request: Request) -> Response:
        if came_by_proxy(request, addresses.public):
            raise HTTPException(404, "Metrics are not served through a proxy. Ask the node at its own address.")
        return Response(metrics.exposition(), media_type=metrics.MEDIA_TYPE)

    access = Access(registry, host_key, admission.failed_joins)
    pieces = PieceCache()
    routes: list[BaseRoute] = [
        *static_routes(),
        Route("/healthz", health),
        Route("/metrics", serve_metrics),
        *LobbyApi(access).routes(),
        *AuditApi(access, addresses, pieces).routes(),
        *PiecesApi(access, pieces).routes(),
        *PreparingApi(access).routes(),
    ]
    failures = (HTTPException, ClientDisconnect, UnusableFile, Rejected, BadLog, Busy, StoreUnavailable, Exception)
    site = Starlette(routes=routes, exception_handlers=dict.fromkeys(failures, _error_response))

    def route(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        """Sends sockets past Starlette, whose layers would stay in memory for as long as each is open."""
        if scope["type"] == "websocket" and scope["path"] == "/ws":
            return SocketSession(WebSocket(scope, receive, send), registry, addresses, admission).run()
        return site(scope, receive, send)

    return under_public_path(OriginGuard(route, addresses.public), addresses.public)


async def _error_response(_: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return problem(error.status_code, error.detail)
        case ClientDisconnect():
            return problem(400, "The request was cut short.")
        case UnusableFile():
            return problem(400, f"That encounter cannot be used: {error}")
        case Rejected():
            return problem(400 if error.fault == "malformed" else 409, error.text)
        case Busy():
            return problem(503, str(error))
        case BadLog():
            return problem(409, str(error))
        case StoreUnavailable():
            logger.warning("store away", cause=str(error))
            return problem(503, "The store is not answering. Try again in a moment.")
        case _:
            return problem(500, "The server failed at that. Its output says why.")
