"""Serves the browser client's pages and files: compressed, and kept by browsers until the next upgrade."""

import gzip
import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from counterturn_server.icon_drawings import DRAWINGS, drawings_of

STATIC = Path(__file__).parent.parent / "static"
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".json": "application/json",
}
"""`mimetypes` asks Windows's registry, which may call a script plain text. No browser runs it then."""
PAGES = {"/": "lobby.html", "/t/{table}": "index.html", "/t/{table}/replay": "replay.html", "/prepare": "prepare.html"}
FOR_GOOD = "public, max-age=31536000, immutable"
CHUNK = "chunk-"
"""How the name of a split script begins. It ends in a hash, and takes no version, since scripts import it by name."""
MOST_ICONS = 64

_UNVERSIONED = re.compile(rf'static/(?!{CHUNK})[^"]+'.encode())
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))")


@dataclass(frozen=True)
class Build:
    """This is all that the client's build wrote, with a version that changes when any of it does."""

    version: str
    files: dict[str, bytes]


def static_routes(folder: Path = STATIC) -> list[Route]:
    """The endpoints are not `async`, so they read and compress on a thread."""

    def page(name: str, depth: int) -> Callable[[Request], Response]:
        def serve(request: Request) -> Response:
            build = _current_build(folder)
            if name not in build.files:
                raise HTTPException(503, "The browser client is not built. scripts/start builds it.")
            # Relative addresses hold under any path that a proxy gives the server.
            content = build.files[name].replace(b'"/static/', f'"{"../" * depth}static/'.encode())
            content = _UNVERSIONED.sub(rf"\g<0>?v={build.version}".encode(), content)
            return _response(request, name, content, build.version, "no-cache")

        return serve

    def file(request: Request) -> Response:
        build, name = _current_build(folder), request.path_params["name"]
        if name not in build.files:
            raise HTTPException(404)
        caching = FOR_GOOD if name.startswith(CHUNK) else _caching(request, build)
        return _response(request, name, build.files[name], build.version, caching)

    def icons(request: Request) -> Response:
        """The drawings of the icons that a page shows, whose names are joined by commas."""
        build, names = _current_build(folder), request.path_params["names"].split(",")
        if len(names) > MOST_ICONS:
            raise HTTPException(400, f"Ask for at most {MOST_ICONS} icons at once.")
        content = msgspec.json.encode(drawings_of(build.files.get(DRAWINGS, b"{}"), names))
        return _response(request, DRAWINGS, content, build.version, _caching(request, build), _gzipped)

    pages = [Route(path, page(name, path.count("/") - 1)) for path, name in PAGES.items()]
    return [*pages, Route("/static/{name}", file), Route("/static/icons/{names}", icons)]


def _caching(request: Request, build: Build) -> str:
    """Amid an upgrade, a page from one node may ask another for its script. That answer must not be kept."""
    return FOR_GOOD if request.query_params.get("v") == build.version else "no-cache"


def _current_build(folder: Path) -> Build:
    """It is read again if a file has changed, as under `npm run watch`."""
    paths = sorted(path for path in folder.glob("*") if path.suffix in MEDIA_TYPES)
    return _read_build(tuple((path, path.stat().st_mtime_ns) for path in paths))


@lru_cache(1)
def _read_build(dated_paths: tuple[tuple[Path, int], ...]) -> Build:
    files = {path.name: path.read_bytes() for path, _ in dated_paths}
    return Build(hashlib.sha256(b"".join(files.values())).hexdigest()[:12], files)


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


_gzipped_once = lru_cache(32)(_gzipped)


def _response(
    request: Request,
    name: str,
    content: bytes,
    version: str,
    caching: str,
    compress: Callable[[bytes], bytes] = _gzipped_once,
) -> Response:
    headers = {"Cache-Control": caching, "ETag": f'W/"{version}"', "Vary": "Accept-Encoding"}
    if f'"{version}"' in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    if _ACCEPTS_GZIP.search(request.headers.get("Accept-Encoding", "")):
        content, headers["Content-Encoding"] = compress(content), "gzip"
    return Response(content, headers=headers, media_type=MEDIA_TYPES[Path(name).suffix])
