"""Turns away other sites' pages, and tells browsers to run nothing but ours."""

from urllib.parse import urlsplit

import msgspec
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from counterturn_projections.wire.lobby import Problem

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {"Content-Security-Policy": POLICY, "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}
FOREIGN = "This request came from another site's page. Behind a proxy, start the server with --public-url."


def problem(status: int, text: str) -> Response:
    return Response(msgspec.json.encode(Problem(text)), status, media_type="application/json")


class OriginGuard:
    """This middleware refuses requests from other origins, and adds the security headers.

    Any host name is allowed: a page that rebinds its own to this server still has no secret.
    """

    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app = app
        self._public_origin = public_url and urlsplit(public_url)._replace(path="").geturl()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers.setdefault("Cache-Control", "no-store" if scope["path"].startswith("/api/") else "no-cache")
            await send(message)

        if self._is_ours(Headers(scope=scope)):
            await self._app(scope, receive, guarded)
        elif scope["type"] == "websocket":
            await WebSocket(scope, receive, send).close(reason=FOREIGN)
        else:
            await problem(403, FOREIGN)(scope, receive, guarded)

    def _is_ours(self, headers: Headers) -> bool:
        """Whether the origin is this server's, or absent.

        Only browsers send one, and they always do where it matters.
        """
        origin, host = headers.get("origin"), headers.get("host")
        return origin is None or origin in (f"http://{host}", f"https://{host}", self._public_origin)
