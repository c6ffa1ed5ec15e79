"""Builds one HTML file that replays one seat's view, with no server."""

import base64
import hashlib
import html
from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby

import msgspec
from msgspec.structs import replace

from counterturn_domain.engine.model.seats import SPECTATOR
from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.replay import outline, replay_slice
from counterturn_projections.audit.report import report
from counterturn_projections.audit.why import why
from counterturn_projections.views.map_queries import sight
from counterturn_projections.wire.audit import ReplayExport, SightChange, Why
from counterturn_projections.wire.view import Tile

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
    return ReplayExport(contents, replay, tuple(whys), explained, report(viewer), tuple(_sight_changes(viewer)))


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


def replay_export_page(title: str, export: bytes, pictures: dict[str, bytes]) -> str:
    """The HTML file, with its script and styles inline. `export` is an encoded `ReplayExport`."""
    static = files("counterturn_server") / "static"
    script, style = ((static / f"export.{kind}").read_text(encoding="utf-8") for kind in ("js", "css"))
    return _PAGE.format(
        title=html.escape(title),
        pictures=msgspec.json.encode(pictures).decode(),
        export=export.decode().replace("<", "\\u003c"),
        script=script,
        style=style,
        script_hash=_policy_hash(script),
        style_hash=_policy_hash(style),
    )


def _policy_hash(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"
