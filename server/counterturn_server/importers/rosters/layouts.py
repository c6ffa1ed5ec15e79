"""Decides what each column of a roster holds: by what the GM says, and otherwise by its heading and its cells."""

import re
from operator import attrgetter

from counterturn_domain.engine.model.content import MOST_COMBATANTS, Content
from counterturn_domain.engine.system import System
from counterturn_projections.wire.rosters import RosterChoices, RosterColumn, RosterField, RosterLayout
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.rosters import numbers
from counterturn_server.importers.rosters.cells import CellReader, FailedFormula, is_blank
from counterturn_server.importers.rosters.columns import (
    NAMING,
    Column,
    column_of,
    fields_of,
    heading_suggestion,
    health_left,
    offered,
    says_most_health,
)
from counterturn_server.importers.rosters.grids import Grid
from counterturn_server.importers.rosters.pages import HEADER_WITHIN, letters
from counterturn_server.importers.rosters.remarks import Remarks

ENOUGH_TO_JUDGE = 5
"""A column with this many cells, none of which suits its heading, holds something else."""

_MOST_UNKNOWN_TOLD_APART = 3


class ColumnLayout:
    """A layout says which field each column of one roster is read as."""

    def __init__(self, system: System, content: Content, grid: Grid, choices: RosterChoices, remarks: Remarks) -> None:
        self._system, self._grid, self._remarks = system, grid, remarks
        self._trial = CellReader(system, content, remark=lambda _: None)
        headed = {index: column for index, it in enumerate(grid.headings) if (column := column_of(system, it))}
        self._offered = {column.name: column for column in (*offered(system), *headed.values())}
        said = {index: choices.columns[letters(index)] for index in self._all if letters(index) in choices.columns}
        chosen = {index: self._offered[name] for index, name in said.items() if name in self._offered}
        headed = {index: column for index, column in headed.items() if index not in said}
        self.is_bestiary = _named_rows(grid, headed | chosen) > MOST_COMBATANTS
        """Whether it names more creatures than an encounter has room for."""
        self.unknown = [index for index, it in enumerate(grid.headings) if it and index not in (*headed, *said)]
        self._remark_unknown()
        columns = {index: self._meant(index, column, {}) for index, column in chosen.items()}
        taken = list(columns.values())
        for index, column in headed.items():
            if (meant := self._meant(index, column, headed)) not in taken and self._cells_suit_heading(index, meant):
                columns[index] = meant
        self.columns = dict(sorted(columns.items()))
        """Those that are read, by index."""
        for index in self._all:
            if not grid.headings[index] and index not in said and self._has_cells_of_its_own(index):
                remarks.add(f"The column {grid.label(index)} has no heading, and is not read.")
            elif index in self.columns and index in grid.page.hidden_columns:
                remarks.add(f"The column {grid.label(index)} is hidden, and is read all the same.")

    def check(self) -> None:
        if not any(column.path in NAMING for column in self.columns.values()):
            raise UnusableFile(
                "no column is headed Name, ID or Template. Give one such a heading, or choose it in the preparing "
                'page, under "Which column is which"'
            )
        first: dict[str, int] = {}
        for index, column in self.columns.items():
            if first.setdefault(column.name, index) != index:
                both = f"{self._grid.label(first[column.name])} and {self._grid.label(index)}"
                raise UnusableFile(f"the columns {both} are both read as {column.label(self._system)}")

    def shown(self) -> RosterLayout:
        grid = self._grid
        columns = (
            RosterColumn(letters(index), grid.headings[index][:100], sample[:100], column.name if column else "")
            for index in self._all
            for column, sample in [(self.columns.get(index), next(grid.cells_of(index), ""))]
            if sample or grid.headings[index]
        )
        top = ((number, ", ".join(filter(None, cells))[:60]) for number, cells in grid.page.rows[:HEADER_WITHIN])
        fields = sorted(
            (RosterField(it.name, it.label(self._system)) for it in self._offered.values()), key=attrgetter("label")
        )
        return RosterLayout(self._system.name, grid.page.worksheets, grid.header_row, (*top,), (*columns,), (*fields,))

    @property
    def _all(self) -> range:
        return range(len(self._grid.headings))

    def _remark_unknown(self) -> None:
        near = {index: heading_suggestion(self._system, self._grid.headings[index]) for index in self.unknown}
        far = [index for index in self.unknown if not near[index]]
        together = far if len(far) > _MOST_UNKNOWN_TOLD_APART else []
        for index in self.unknown:
            if index not in together:
                self._remarks.add(f"The column {self._grid.label(index)} is unknown and not read{near[index]}.")
        if together:
            self._remarks.add(f"These columns are unknown and not read: {', '.join(map(self._grid.label, together))}.")

    def _meant(self, index: int, column: Column, headed: dict[int, Column]) -> Column:
        """What a column really holds: `Init` with only bonuses holds those, and `HP` beside `Max HP` what is left."""
        headings = self._grid.headings
        if column.path == ("initiative",) and self._holds_bonuses(index):
            return Column(("initiative_bonus",), fields_of(self._system)["initiative_bonus"])
        attack = self._system.content.columns.attack
        if attack and column.name == attack.bonus and self._holds_only_words(index):
            return Column(("main_hand",), fields_of(self._system)["main_hand"])
        rivals = [other for other in headed if headed[other] == column and says_most_health(headings[other])]
        return (health_left(self._system) if rivals and index not in rivals else None) or column

    def _holds_only_words(self, index: int) -> bool:
        """Whether no cell has a digit, as in a column `Attack` that names weapons."""
        cells = [cell for cell in self._grid.cells_of(index) if not is_blank(cell)]
        return bool(cells) and not any(re.search(r"\d", cell) for cell in cells)

    def _holds_bonuses(self, index: int) -> bool:
        texts = [numbers.split_aside(numbers.plain(cell))[0] for cell in self._grid.cells_of(index)]
        scores = [text for text in texts if numbers.decimal(text) and not numbers.is_signed(text)]
        signed = [text for text in texts if numbers.is_signed(text) and numbers.decimal(text) is not None]
        label = self._grid.label(index)
        rolled = any(re.match(r"1?d\d", text) for text in texts)
        if (texts and self.is_bestiary) or (not scores and (signed or rolled)):
            self._remarks.add(f"The column {label} holds bonuses, so initiative is rolled.")
            return True
        if any("+" in text[:2] for text in signed):
            self._remarks.add(f"Only some numbers in the column {label} have a sign, so none is read as a bonus.")
        return False

    def _cells_suit_heading(self, index: int, column: Column) -> bool:
        """Whether its cells suit its heading. For a heading that only looks like a key, one bad cell decides."""
        cause, count = "", 0
        for cell in self._grid.cells_of(index):
            try:
                if cell != self._grid.headings[index] and self._trial.entries(column, cell):
                    return True
            except FailedFormula:
                return True
            except UnusableFile as unusable:
                cause, count = cause or str(unusable), count + 1
        guessed = len(column.path) > 1 and column.name not in {it.name for it in offered(self._system)}
        if count < (1 if guessed and "." not in self._grid.headings[index] else ENOUGH_TO_JUDGE):
            return True
        self.unknown.append(index)
        self._remarks.add(
            f"The column {self._grid.label(index)} is not read: as {column.label(self._system)}, {cause}."
        )
        return False

    def _has_cells_of_its_own(self, index: int) -> bool:
        """Whether a column has any filled cell, not counting those that a merge fills in."""
        rows = (cells for number, cells in self._grid.page.rows if number > self._grid.header_row)
        return any(not is_blank(cells[index]) for cells in rows if index < len(cells))


def _named_rows(grid: Grid, columns: dict[int, Column]) -> int:
    """How many rows name somebody. Only one naming column counts, since trackers number even their empty rows."""
    naming = (index for path in NAMING for index, column in columns.items() if column.path == path)
    return next((sum(1 for _ in grid.cells_of(index)) for index in naming), 0)
