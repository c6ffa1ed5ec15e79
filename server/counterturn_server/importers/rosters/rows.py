"""Builds the combatant that one row's cells describe."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from msgspec import Struct

from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.system import System
from counterturn_domain.error_messages import label_of
from counterturn_server.importers.documents import Raw
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.rosters.cells import NAMED_WEAPON, TIEBREAK, Entries
from counterturn_server.importers.rosters.columns import STARTS_WITH, KeyPath, blank_sheet, fields_of, slug
from counterturn_server.importers.rosters.pages import MOST_ROWS
from counterturn_server.importers.setups import sheet_from


class RowCombatant(Struct, frozen=True):
    """A row's combatant, before its copies are numbered."""

    raw: Raw
    name: str
    stem: str
    """The id, or what the ids of its copies begin with."""
    ids: tuple[str, ...]
    tiebreak: Decimal
    is_bare: bool
    """Whether the row holds only a name or an id."""
    remarks: tuple[str, ...]


def combatant_from(system: System, content: Content, entries: Entries) -> RowCombatant:
    said: dict[KeyPath, Any] = {}
    for path, value in entries:
        if said.setdefault(path, value) != value:
            raise UnusableFile(
                f"the row gives the {' '.join(label_of(key, content.columns.labels) for key in path)} twice"
            )
    is_bare = len(said) == 1 and ("template",) not in said
    remarks = list(_settle_gauges(said))
    if (left := (STARTS_WITH, content.columns.health)) in said:  # The gauge need not be called as the sheet's key is.
        said[STARTS_WITH, next(iter(system.health.gauges(blank_sheet(system))))] = said.pop(left)
    raw = _nested(said)
    if NAMED_WEAPON in raw and raw[NAMED_WEAPON] != raw.get("off_hand"):
        raw.setdefault("main_hand", raw[NAMED_WEAPON])
    if (attack := content.columns.attack) and attack.damage in raw and _holds_unknown_weapon(content, raw):
        remarks.append("A weapon that is not defined is left out, and the row's own attack is used.")
        del raw["main_hand"]
    copies, tiebreak = raw.pop("count", 1), raw.pop(TIEBREAK, Decimal(0))
    if not (called := raw.get("id") or raw.get("name") or raw.get("template")):
        raise UnusableFile("it has no name, id or template")
    if copies < 0:
        raise UnusableFile("a count cannot be less than 0")
    _settle_place(raw, copies)
    if "side" not in raw and "template" not in raw:
        remarks.append("Those with no side are foes.")
        raw["side"] = "foes"
    if copies == 0:
        remarks.append("A count of 0 is left out.")
    if tiebreak:
        remarks.append("The decimals of an initiative put equals in order, and are then dropped.")
    raw = {field: raw[field] for field in fields_of(system) if field in raw}
    sheet = sheet_from(system, content, raw | {"id": "new", "at": (0, 0)}, "")
    stem = raw.get("id") or slug(called)[:56] or "combatant"
    numbered = (f"{stem[:56]}_{copy}" for copy in range(1, min(copies, MOST_ROWS + 1) + 1))
    ids = (stem,) if copies == 1 else tuple(numbered)
    return RowCombatant(raw, sheet.name or called, stem, ids, tiebreak, is_bare, tuple(remarks))


def _holds_unknown_weapon(content: Content, raw: Raw) -> bool:
    return "main_hand" in raw and raw["main_hand"] not in content.weapons


def _settle_gauges(said: dict[KeyPath, Any]) -> Iterator[str]:
    """Keeps what is left of a gauge only where that is less than its most, and gives the remarks on doing so."""
    for path in [path for path in said if path[0] == STARTS_WITH]:
        left, full = max(0, said.pop(path)), tuple(path[1].split("."))
        most = said.get(full) if ("template",) in said or not left else said.setdefault(full, left)
        if most is None or left < most:
            said[path] = left
        elif left > most:
            yield "Whoever has more left than the most starts with the most."


def _settle_place(raw: Raw, copies: int) -> None:
    if ("x" in raw) != ("y" in raw) or ("x" in raw and "at" in raw):
        raise UnusableFile("a place takes both an x and a y, or else one cell with both")
    if "x" in raw:
        raw["at"] = [raw.pop("x"), raw.pop("y")]
    if copies > 1 and "at" in raw:
        raise UnusableFile(f"a count of {copies} cannot share one place")


def _nested(said: dict[KeyPath, Any]) -> Raw:
    raw: Raw = {}
    for (*outer, key), value in said.items():
        table = raw
        for name in outer:
            table = table.setdefault(name, {})
        table[key] = value
    return raw
