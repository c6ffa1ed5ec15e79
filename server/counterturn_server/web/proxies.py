"""What changes when requests come through a proxy or a tunnel."""

from collections.abc import Awaitable
from urllib.parse import quote, unquote, urlsplit

from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

OWN_PATHS = ("api", "healthz", "metrics", "prepare", "static", "t", "ws")
"""What the server's own paths start with. A public path may not, or a request could be read in two ways."""
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP")


def under_public_path(app: ASGIApp, public_url: str | None) -> ASGIApp:
    """Takes the path of `--public-url` off each request that has it, so a proxy may pass it on or strip it.

    It also mends a slash too many or too few. Starlette's redirect would name the node's own address, not the proxy's.
    """
    prefix = unquote(urlsplit(public_url or "").path)

    def serve(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        path = scope["path"]
        if path.startswith(f"{prefix}/"):
            scope["path"] = path.removeprefix(prefix)
        if scope["type"] == "http" and (mended := _relative_redirect(scope["path"], path == prefix)):
            query = scope["query_string"].decode("latin-1")
            return RedirectResponse(f"{mended}?{query}" if query else mended)(scope, receive, send)
        return app(scope, receive, send)

    return serve


def came_by_proxy(request: Request, public_url: str | None) -> bool:
    """Whether a proxy has marked the request, or it names the public host."""
    named = public_url is not None and request.headers.get("Host") == urlsplit(public_url).netloc
    return named or any(header in request.headers for header in _PROXY_HEADERS)


def _relative_redirect(path: str, is_bare_prefix: bool) -> str | None:
    last = quote(path.removesuffix("/").rpartition("/")[2])
    if is_bare_prefix:
        return f"./{last}/"
    return f"../{last}" if last and path.endswith("/") else None
