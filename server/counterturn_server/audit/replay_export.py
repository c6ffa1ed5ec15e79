"""Builds one HTML file that replays one seat's view, with no server."""

import base64
import gzip
import hashlib
import html
import re
from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby

import msgspec
from msgspec.structs import replace

from counterturn_domain.engine.model.seats import SPECTATOR
from counterturn_domain.engine.model.table import Table
from counterturn_domain.grid.strips import tiles_of
from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.recap import recaps
from counterturn_projections.audit.replay import outline, replay_slice
from counterturn_projections.audit.report import report
from counterturn_projections.audit.why import why
from counterturn_projections.views.map_queries import sight
from counterturn_projections.views.picture_pieces import Mask, masks
from counterturn_projections.wire.audit import ReplayExport, ReplaySlice, SightChange, Why
from counterturn_projections.wire.view import Explored, MapParts, Tile
from counterturn_server.icon_drawings import DRAWINGS, drawings_of

LARGEST_PLAIN = 2**21
"""A replay's data is compressed once it is larger. Short ones stay plain, since Safari before 16.4 cannot unpack."""

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src {script_hash}; \
style-src {style_hash}">
<title>{title}</title>
<style>{style}</style>
<body>
<script type="application/json" id="replay-data">{export}</script>
<script type="application/json" id="pictures">{pictures}</script>
<script type="application/json" id="icons">{icons}</script>
<script type="module">{script}</script>
"""


def replay_export(viewer: Viewer) -> ReplayExport:
    table = viewer.history.table
    replay = replay_slice(viewer, table.first, table.n)
    whys: dict[Why, int] = {}
    explained = {}
    for line in (one.line for entry in replay.chapters for one in entry.beats):
        shared = replace(why(viewer, line.entry, line.event), text="", event="", undone=False, contestable=False)
        explained[line.event] = whys.setdefault(shared, len(whys))
    contents = replace(outline(viewer, SPECTATOR, ()), viewers=())
    sights = tuple(_sight_changes(viewer))
    return ReplayExport(contents, replay, tuple(whys), explained, report(viewer), sights, recaps(viewer))


def masks_shown(table: Table, replay: ReplaySlice) -> list[Mask]:
    """The masks for all the ground that a replay shows under fog. At each moment the page clips them further."""
    plan = table.encounter.board.plan
    if plan.picture is None:
        return []
    patches = [patch for entry in replay.chapters for patch in (*(line.patch for line in entry.beats), entry.patch)]
    explored = replay.view.explored
    shown: list[Explored | MapParts] = [explored] if explored and explored.own else []
    for patch in patches:
        explored = patch.set.get("explored", explored)
        if explored and explored.own and (more := patch.set.get("explored", patch.added)):
            shown.append(more)
    squares = tiles_of(plan.width, (strip for parts in shown for strip in parts.squares))
    return masks(plan.picture, squares, sorted({polygon for parts in shown for polygon in parts.outlines}))


def _sight_changes(viewer: Viewer) -> Iterator[SightChange]:
    known = None
    for entry in viewer.history.entries:
        table, audience = viewer.sees(entry)
        if audience.side is not None and (seen := sight(table, audience)) != known:
            yield SightChange(entry.n, tuple(_strips(known := seen)))


def _strips(tiles: tuple[Tile, ...]) -> Iterator[tuple[int, int, int]]:
    """The tiles as runs along a row. Within a run, a tile's column less its place in the list stays the same."""
    for _, run in groupby(enumerate(tiles), key=lambda placed: (placed[1][0] - placed[0], placed[1][1])):
        (_, (x, y)), *others = run
        yield x, y, 1 + len(others)


def encoded(export: ReplayExport) -> bytes:
    """The export as JSON. It is encoded an entry at a time, since no other thread runs during one call."""

    def each(parts: tuple[object, ...]) -> list[msgspec.Raw]:
        return [msgspec.Raw(msgspec.json.encode(part)) for part in parts]

    reel = replace(export.reel, chapters=each(export.reel.chapters))
    return msgspec.json.encode(replace(export, reel=reel, whys=each(export.whys)))


def replay_export_page(title: str, export: bytes, pictures: dict[str, bytes]) -> str:
    """The HTML file, with its script and styles inline. `export` is an encoded `ReplayExport`."""
    static = files("counterturn_server") / "static"
    script, style = ((static / f"export.{kind}").read_text(encoding="utf-8") for kind in ("js", "css"))
    icons = sorted({name.decode() for name in re.findall(rb'"icon":"([a-z0-9-]+)"', export)})
    return _PAGE.format(
        title=html.escape(title),
        pictures=msgspec.json.encode(pictures).decode(),
        icons=msgspec.json.encode(drawings_of((static / DRAWINGS).read_bytes(), icons)).decode(),
        export=_embedded(export),
        script=script,
        style=style,
        script_hash=_policy_hash(script),
        style_hash=_policy_hash(style),
    )


def _embedded(export: bytes) -> str:
    """JSON that can stand in a script element: the export itself, or a string of it gzipped, in base64."""
    if len(export) > LARGEST_PLAIN:
        return msgspec.json.encode(gzip.compress(export, compresslevel=6, mtime=0)).decode()
    return export.decode().replace("<", "\\u003c")


def _policy_hash(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
