"""Reads a roster's rows into combatants, as an encounter file lists them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace

from counterturn_domain.engine.model.content import MOST_COMBATANTS, PARTY, RESERVED_IDS, Content
from counterturn_domain.engine.system import System
from counterturn_domain.error_messages import quoted
from counterturn_domain.stopping import stop_if_asked
from counterturn_projections.wire.rosters import RosterChoices, RosterLayout
from counterturn_server.importers.documents import Raw
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.rosters.cells import CellReader, Entries, is_unfilled
from counterturn_server.importers.rosters.columns import NAMING, likeness, slug
from counterturn_server.importers.rosters.grids import Grid, read_grid
from counterturn_server.importers.rosters.layouts import ColumnLayout
from counterturn_server.importers.rosters.pages import MOST_ROWS
from counterturn_server.importers.rosters.remarks import Remarks
from counterturn_server.importers.rosters.rows import RowCombatant, combatant_from
from counterturn_server.importers.setups import preparable_systems, starter_content

MOST_FAULTS_TOLD = 10
_TOTALS = ("total", "totals", "subtotal", "grand_total", "sum")


class Roster(Struct, frozen=True):
    """A roster holds the combatants read from a spreadsheet, with the remarks on how it was read."""

    rules: str
    combatants: tuple[Raw, ...]
    """Each is ready for `[[combatants]]` once it has an `at`. Of a bestiary, they are more than an encounter takes."""
    unknown_columns: tuple[str, ...]
    remarks: tuple[str, ...]
    """All that was left unread or had to be assumed, the unknown columns too."""
    layout: RosterLayout


class MisreadRoster(UnusableFile):
    """A roster that was refused after its columns were found, so that saying which is which may mend it."""

    def __init__(self, cause: str, layout: RosterLayout) -> None:
        super().__init__(cause)
        self.layout = layout


def read_roster(
    source: bytes | str,
    system: System | None = None,
    content: Content | None = None,
    choices: RosterChoices | None = None,
) -> Roster:
    """Reads a file's bytes or pasted text. Gear and templates come from `content`, or else the starter set.

    With no `system`, it is the one that knows the most columns, and then the one that has the least to remark.
    """
    systems, choices = [system] if system else preparable_systems(), choices or RosterChoices()
    grid = read_grid(source, lambda cells: max(likeness(one, cells) for one in systems), choices)
    known = {one: likeness(one, grid.headings) for one in systems}
    fitting = [one for one in systems if known[one] == max(known.values())]
    rosters, refusals = [], []
    for one in fitting:
        try:
            rosters.append(_RosterReader(one, content or starter_content(one), grid, choices).roster())
        except MisreadRoster as misread:
            refusals.append(misread)
    if not rosters:
        raise min(refusals, key=lambda refusal: str(refusal).count("row "))
    best = min(rosters, key=lambda roster: len(roster.remarks))
    either = (f"It would suit other rules too, and is read for {best.rules}.",) if len(rosters) > 1 else ()
    return replace(best, remarks=best.remarks + either)


class _RosterReader:
    """This reads one grid for one rule system. A bad cell refuses a roster, but in a bestiary is only skipped."""

    def __init__(self, system: System, content: Content, grid: Grid, choices: RosterChoices) -> None:
        self._system, self._content, self._grid = system, content, grid
        self._remarks = Remarks()
        for remark in grid.page.remarks:
            self._remarks.add(remark)
        self._layout = ColumnLayout(system, content, grid, choices, self._remarks)
        self._cells = CellReader(system, content, self._remarks.add)
        self._faults: list[str] = []
        self._first_causes: dict[int | None, str] = {}
        self._combatants: dict[str, Raw] = {}
        self._tiebreaks: dict[str, Decimal] = {}
        self._numbered = Counter[str]()

    def roster(self) -> Roster:
        try:
            self._read_rows()
        except UnusableFile as unusable:
            cause = " ".join([f"{unusable}.", *self._grid.page.remarks]).removesuffix(".")
            raise MisreadRoster(cause, self._layout.shown()) from unusable
        sides = {self._side(raw) for raw in self._combatants.values()}
        if sides - {"foes"} and PARTY not in sides:
            self._remarks.add(f"The players' side is {PARTY!r}, and nobody is on it.")
        if len(self._combatants) > MOST_COMBATANTS:
            self._remarks.add(f"It is a bestiary, for the library: an encounter takes {MOST_COMBATANTS} at most.")
        unknown = tuple(self._grid.headings[index] for index in sorted(self._layout.unknown))
        return Roster(self._system.name, self._in_order(), unknown, self._remarks.told(), self._layout.shown())

    def _read_rows(self) -> None:
        self._layout.check()
        grid, most = self._grid, MOST_ROWS if self._layout.is_bestiary else MOST_COMBATANTS
        for number in grid.banners:
            self._remarks.add("A text merged across its row is taken for a title, and left out.", number)
        headings = _words(grid.headings)
        for number, cells in grid.rows:
            stop_if_asked()
            words = _words(cells)
            if words and words[0] in _TOTALS:
                self._remarks.add("A total is left out.", number)
            elif words and self._is_spare(cells):
                self._remarks.add("A row that names nobody is left out.", number)
            elif words and words != headings:
                self._read_row(number, cells)
            if len(self._combatants) > most:
                raise UnusableFile(f"by row {number} it has more than {most:,} combatants, which is the most")
        if self._faults:
            untold = len(self._faults) - MOST_FAULTS_TOLD
            raise UnusableFile(
                "; ".join(self._faults[:MOST_FAULTS_TOLD]) + (f"; and {untold} more" if untold > 0 else "")
            )
        if not self._combatants:
            raise UnusableFile(f"it has no combatants under the header in row {grid.header_row}")

    def _is_spare(self, cells: list[str]) -> bool:
        """Whether it is one of the rows that a tracker keeps ready for more combatants."""
        read = ((column.path in NAMING, cells[index]) for index, column in self._layout.columns.items())
        return all(cell in ("", "0") if naming else is_unfilled(cell) for naming, cell in read)

    def _read_row(self, number: int, cells: list[str]) -> None:
        if number in self._grid.page.hidden_rows:
            self._remarks.add("What is hidden in the spreadsheet is read all the same.", number)
        if spilled := next((i for i in range(len(self._grid.headings), len(cells)) if cells[i]), None):
            cause = f"{quoted(cells[spilled])} is past the last heading; a cell that holds the separator needs quotes"
            self._fault(number, spilled, cause)
            return
        read, known = dict[int, Entries](), len(self._faults)
        for index, column in self._layout.columns.items():
            try:
                read[index] = self._cells.entries(column, cells[index])
            except UnusableFile as unusable:
                self._fault(number, index, str(unusable))
        while len(self._faults) == known:
            if isinstance(combatant := self._tried(read.values()), RowCombatant):
                self._add_combatants(number, combatant)
                return
            self._fault(number, at_fault := self._column_at_fault(read, combatant), combatant)
            if at_fault is None:
                return
            del read[at_fault]

    def _tried(self, cells: Iterable[Entries]) -> RowCombatant | str:
        """The combatant that these cells describe, or else the fault in them."""
        try:
            combatant = combatant_from(self._system, self._content, [entry for cell in cells for entry in cell])
        except UnusableFile as unusable:
            return str(unusable)
        if "id" in combatant.raw and (taken := next(filter(self._is_taken, combatant.ids), None)):
            return f"the id {taken!r} is taken"
        return combatant

    def _column_at_fault(self, read: dict[int, Entries], fault: str) -> int | None:
        """The column that brings a fault about, when the row is read one cell at a time from its name on."""
        order = sorted((i for i in read if read[i]), key=lambda i: self._layout.columns[i].path not in NAMING)
        for count in range(len(order) + 1):
            if self._tried(read[index] for index in order[:count]) == fault:
                return order[count - 1] if count else None
        return None

    def _fault(self, number: int, index: int | None, cause: str) -> None:
        column = "" if index is None else f", column {self._grid.label(index)}"
        if not self._layout.is_bestiary:
            self._faults.append(f"row {number}{column}: {cause}")
        elif index is not None and index in self._layout.columns:
            first = self._first_causes.setdefault(index, cause)
            self._remarks.add(f"In the column {self._grid.label(index)}, bad cells are not read ({first}).", number)
        else:
            self._remarks.add(f"Bad rows are left out ({self._first_causes.setdefault(None, cause)}).", number)

    def _add_combatants(self, number: int, combatant: RowCombatant) -> None:
        """Adds a row's combatants. An id that is made from a name, and is taken, gets the next free number."""
        for remark in combatant.remarks:
            self._remarks.add(remark, number)
        if combatant.is_bare and len(self._layout.columns) > 1:
            self._remarks.add("A row that holds only a name is taken for a combatant.", number)
        for copy, who in enumerate(combatant.ids, 1):
            numbered = len(combatant.ids) > 1
            if self._is_taken(who):
                self._remarks.add("A name that is already taken is numbered on.", number)
                who, copy, numbered = *self._next_free(combatant.stem), True
            named = {"name": f"{combatant.name[:95]} {copy}"} if numbered else {}
            self._combatants[who] = {"id": who} | combatant.raw | {"id": who} | named
            self._tiebreaks[who] = combatant.tiebreak

    def _is_taken(self, who: str) -> bool:
        return who in self._combatants or who in RESERVED_IDS

    def _next_free(self, stem: str) -> tuple[str, int]:
        copy = max(2, self._numbered[stem])
        while f"{stem}_{copy}" in self._combatants:
            copy += 1
        self._numbered[stem] = copy
        return f"{stem}_{copy}", copy

    def _in_order(self) -> tuple[Raw, ...]:
        """The combatants, with equal initiatives ordered by their decimals, since the first listed goes first (G10)."""
        equals = defaultdict[int | None, list[Raw]](list)
        for raw in sorted(self._combatants.values(), key=lambda raw: -self._tiebreaks[raw["id"]]):
            equals[raw.get("initiative")].append(raw)
        ranked = {initiative: iter(group) for initiative, group in equals.items()}
        return tuple(next(ranked[raw.get("initiative")]) for raw in self._combatants.values())

    def _side(self, raw: Raw) -> str:
        return str(raw.get("side") or self._content.sheets[raw["template"]].side)


def _words(cells: list[str]) -> list[str]:
    """A row's cells as slugs, leaving out those that are only dashes or other ruled lines."""
    return [slug(cell[:100]) or cell for cell in cells if cell.strip("-–—=_`*: ")]
