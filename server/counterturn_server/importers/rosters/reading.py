"""From a roster's rows to combatants, as an encounter file lists them."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from counterturn_domain.engine.content import MOST_COMBATANTS, PARTY, RESERVED_IDS, Content
from counterturn_domain.engine.system import System
from counterturn_domain.mistakes import suggestion
from counterturn_domain.systems import SYSTEMS
from counterturn_server.importers.documents import Raw
from counterturn_server.importers.rosters.cells import AS_TYPED, entries, is_number
from counterturn_server.importers.rosters.columns import Column, KeyPath, column_of, fields_of, likeness, slug, torso_of
from counterturn_server.importers.rosters.grids import Grid, read_grid
from counterturn_server.importers.setups import sheet_from, starter_content
from counterturn_server.importers.spelling import Unusable, located

MOST_FAULTS_TOLD = 10
_TOTALS = ("total", "totals", "subtotal", "grand_total", "sum")


class Roster(Struct, frozen=True):
    rules: str
    combatants: tuple[Raw, ...]
    """Each is ready for `[[combatants]]` once it has an `at`."""
    unknown_columns: tuple[str, ...]
    remarks: tuple[str, ...]
    """All that was left unread or had to be assumed, the unknown columns too."""


def read_roster(source: bytes | str, system: System | None = None, content: Content | None = None) -> Roster:
    """`source` is a file's bytes or pasted text. Gear and templates come from `content`, or else the starter set.

    With no `system`, it is the one that knows the most columns, and then the one that has the least to remark.
    """
    systems = [system] if system else list(SYSTEMS.values())
    grid = read_grid(source, lambda cells: max(likeness(one, cells) for one in systems))
    known = {one: likeness(one, grid.rows[0][1]) for one in systems}
    fitting = [one for one in systems if known[one] == max(known.values())]
    rosters, refusals = [], []
    for one in fitting:
        try:
            rosters.append(_Reading(one, content or starter_content(one), grid).roster())
        except Unusable as unusable:
            refusals.append(unusable)
    if not rosters:
        raise min(refusals, key=lambda refusal: str(refusal).count("row "))
    best = min(rosters, key=lambda roster: len(roster.remarks))
    either = (f"It would suit other rules too, and is read for {best.rules}.",) if len(rosters) > 1 else ()
    return replace(best, remarks=best.remarks + either)


class _Reading:
    def __init__(self, system: System, content: Content, grid: Grid) -> None:
        self._system, self._content = system, content
        (self._header_row, self._headings), *self._rows = grid.rows
        self._remarks = list(grid.remarks)
        self._faults: list[str] = []
        self._columns: dict[int, Column] = {}
        self._combatants: dict[str, Raw] = {}

    def roster(self) -> Roster:
        unknown = tuple(self._read_header())
        for number, cells in self._rows:
            words = _words(cells)
            if words and words[0] in _TOTALS:
                self._remarks.append(f"Row {number} is taken for a total, and left out.")
            elif words and words != _words(self._headings):
                self._read_row(number, cells)
        if self._faults:
            untold = len(self._faults) - MOST_FAULTS_TOLD
            raise Unusable("; ".join(self._faults[:MOST_FAULTS_TOLD]) + (f"; and {untold} more" if untold > 0 else ""))
        if not self._combatants:
            raise Unusable(f"it has no combatants under the header in row {self._header_row}")
        sides = {self._side(raw) for raw in self._combatants.values()}
        if len(sides) > 1 and PARTY not in sides:
            self._remarks.append(f"The players' side is {PARTY!r}, and nobody is on it.")
        return Roster(self._system.name, tuple(self._combatants.values()), unknown, tuple(dict.fromkeys(self._remarks)))

    def _read_header(self) -> Iterator[str]:
        """Gives the columns that it does not know."""
        seen: dict[KeyPath, int] = {}
        for index, heading in enumerate(self._headings):
            if column := column_of(self._system, heading):
                if (first := seen.setdefault(column.path, index)) != index:
                    both = f"{self._label(first)} and {self._label(index)}"
                    raise Unusable(f"row {self._header_row}: {both} are both `{'.'.join(column.path)}`")
                self._columns[index] = column
            elif heading:
                near = suggestion(heading, fields_of(self._system))
                self._remarks.append(f"The {self._label(index)} is unknown and not read{near}.")
                yield heading

    def _read_row(self, number: int, cells: list[str]) -> None:
        raw: Raw = {}
        known = len(self._faults)
        for index, cell in enumerate(cells):
            try:
                with located(f"row {number}, {self._label(index)}"):
                    self._read_cell(raw, index, cell)
            except Unusable as unusable:
                self._faults.append(str(unusable))
        if len(self._faults) == known:
            try:
                self._enlist(number, raw)
            except Unusable as unusable:
                blamed = self._blamed(str(unusable), cells)
                self._faults.append(f"row {number}{blamed}: {str(unusable).removeprefix('sheet: ')}")
        if len(self._combatants) > MOST_COMBATANTS:
            raise Unusable(f"by row {number} it has more than {MOST_COMBATANTS} combatants, which is the most")

    def _read_cell(self, raw: Raw, index: int, cell: str) -> None:
        column = self._columns.get(index)
        if column is None:
            if cell and index >= len(self._headings):
                raise Unusable(f"{cell[:64]!r} is past the last heading; a cell that holds the separator needs quotes")
            if cell and not self._headings[index]:
                self._remarks.append(f"The {self._label(index)} has no heading, and is not read.")
            return
        if is_number(cell) and (torso := torso_of(column)):
            field = column.path[0]
            self._remarks.append(f"A lone number in the {self._label(index)} is the torso's; see also `{field}.head`.")
            column = torso
        for path, value in entries(self._content, column, cell):
            _put(raw, path, value)

    def _enlist(self, number: int, raw: Raw) -> None:
        copies = raw.pop("count", 1)
        if copies < 0:
            raise Unusable("`count` cannot be less than 0")
        if ("x" in raw) != ("y" in raw) or ("x" in raw and "at" in raw):
            raise Unusable("a place takes both `x` and `y`, or else `at`")
        if "x" in raw:
            raw["at"] = [raw.pop("x"), raw.pop("y")]
        if copies > 1 and "at" in raw:
            raise Unusable(f"a `count` of {copies} cannot share one place")
        if not (called := raw.get("id") or raw.get("name") or raw.get("template")):
            raise Unusable("it has no `name`, `id` or `template`")
        if len(raw) == 1 and "template" not in raw and len(self._columns) > 1:
            self._remarks.append(f"Row {number} holds only {called!r}. If that is no combatant, delete it.")
        if "side" not in raw and "template" not in raw:
            self._remarks.append("Those with no side are foes.")
            raw["side"] = "foes"
        raw = {field: raw[field] for field in fields_of(self._system) if field in raw}
        sheet = sheet_from(self._system, self._content, raw | {"id": "new", "at": (0, 0)}, "sheet")
        if copies == 0:
            self._remarks.append(f"Row {number} has a count of 0, and is left out.")
        for copy in range(1, min(copies, MOST_COMBATANTS + 1) + 1):
            self._add(raw, called, sheet.name or called, copy if copies > 1 else None)

    def _add(self, raw: Raw, called: str, name: str, copy: int | None) -> None:
        """An id that is given must be free. One that is made from a name gets the next free number."""
        stem = raw.get("id") or slug(called)[:56] or "combatant"
        who = stem if copy is None else f"{stem[:56]}_{copy}"
        if who in self._combatants or who in RESERVED_IDS:
            if "id" in raw:
                raise Unusable(f"the `id` {who!r} is taken")
            copy = next(free for free in count(2) if f"{stem}_{free}" not in self._combatants)
            who = f"{stem}_{copy}"
            self._remarks.append(f"The id {stem!r} is taken, so {name!r} is numbered on.")
        self._combatants[who] = {"id": who} | raw | ({} if copy is None else {"id": who, "name": f"{name[:95]} {copy}"})

    def _side(self, raw: Raw) -> str:
        return str(raw.get("side") or self._content.sheets[raw["template"]].side)

    def _blamed(self, fault: str, cells: list[str]) -> str:
        """The column whose field or value a fault speaks of."""
        for index, column in self._columns.items():
            for path, value in entries(self._content, column, cells[index] if index < len(cells) else ""):
                words = (*path[1:], *(value if isinstance(value, list) else [value]))
                quoted = path[0] not in AS_TYPED and any(f"'{word}'" in fault.partition(";")[0] for word in words)
                if quoted or f"`{path[0]}`" in fault:
                    return f", {self._label(index)}"
        return ""

    def _label(self, index: int) -> str:
        letters = ("" if index < 26 else chr(64 + index // 26)) + chr(65 + index % 26)
        heading = self._headings[index][:64] if index < len(self._headings) else ""
        return f"column {letters} ({' '.join(heading.split())})" if heading else f"column {letters}"


def _words(cells: list[str]) -> list[str]:
    """A row of dashes or other ruling has none."""
    return [slug(cell) or cell for cell in cells if cell.strip("-–—=_`*: ")]


def _put(raw: Raw, path: KeyPath, value: Any) -> None:
    for key in path[:-1]:
        raw = raw.setdefault(key, {})
    if raw.setdefault(path[-1], value) != value:
        raise Unusable(f"the row gives `{'.'.join(path)}` twice")
