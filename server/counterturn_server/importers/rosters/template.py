"""Writes an example roster for a GM to start from."""

import csv
from collections.abc import Iterator
from io import StringIO

import msgspec
from msgspec import inspect

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.system import System
from counterturn_server.importers.documents import Raw
from counterturn_server.importers.rosters.columns import fields_of, parts_of
from counterturn_server.importers.setups import starter_content


def roster_template(system: System) -> bytes:
    """A CSV file: one hero spelled out, and four foes from a template. The BOM tells Excel that it is UTF-8."""
    sheets = starter_content(system).sheets.values()
    hero = next((sheet for sheet in sheets if sheet.side == PARTY), system.sheet(id="ada", side=PARTY, at=(0, 0)))
    foes = [{"name": it.name, "side": it.side, "template": it.id, "count": 4} for it in sheets if it.side != PARTY]
    spelled = dict(_cells(msgspec.to_builtins(hero) | {"name": "Ada"}))
    headings = ["name", "side", "template", "count"]
    for field, shape in fields_of(system).items():
        if isinstance(shape, inspect.DictType):
            parts = parts_of(shape)
            headings += [f"{field}.{part}" for part in parts] or [key for key in spelled if key.startswith(f"{field}.")]
        elif field not in (*headings, "id", "at", "x", "y"):
            headings.append(field)
    text = StringIO()
    writer = csv.DictWriter(text, headings, extrasaction="ignore")
    writer.writeheader()
    writer.writerows([spelled, *foes[:1]])
    return text.getvalue().encode("utf-8-sig")


def _cells(raw: Raw, prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in raw.items():
        if isinstance(value, dict):
            yield from _cells(value, f"{prefix}{key}.")
        else:
            yield prefix + key, ", ".join(map(str, value)) if isinstance(value, tuple) else value
