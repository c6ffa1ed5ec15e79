"""Reads a roster's cell as the kind of value that its column holds."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from msgspec import inspect

from counterturn_domain import dice
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.icons import ICONS
from counterturn_domain.engine.system import System
from counterturn_domain.error_messages import quoted
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.rosters import numbers
from counterturn_server.importers.rosters.attacks import name_in_attack, read_attack, read_damage, read_extra_damage
from counterturn_server.importers.rosters.columns import (
    STARTS_WITH,
    Column,
    KeyPath,
    blank_sheet,
    fields_of,
    main_part_of,
    most_health,
    parts_of,
    slug,
    within,
)
from counterturn_server.importers.rosters.workbooks import UNCALCULATED

TIEBREAK = "tiebreak"
"""The key for an initiative's decimals, which no sheet keeps."""
NAMED_WEAPON = "named_weapon"
"""The key for the weapon that an attack's cell names. It is held unless the row gives another."""

Entries = list[tuple[KeyPath, Any]]
"""The keys that a cell sets, with their values."""

_AS_TYPED = ("id", "name", "side", "notes")
_NOTHING = ("", "-", "--", "–", "—", "n/a", "none", "null", "nan", "{}", "[]")
_FAILED_FORMULA = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|N/A|SPILL!|CALC!|ERROR!)|Err:\d{3}")
_YES, _NO = ("true", "yes", "y", "x", "1", "✓", "✔", "☑"), ("false", "no", "n", "0", "☐")
_SIZES = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4, "colossal": 4}
_SIZES |= {"t": 1, "s": 1, "m": 1, "l": 2, "h": 3, "g": 4, "fine": 1, "diminutive": 1}


class FailedFormula(UnusableFile):
    """A cell that shows no value at all, whatever its column holds."""


class CellReader:
    """A cell reader turns cells into a sheet's keys and values, for one rule system and its content."""

    def __init__(self, system: System, content: Content, remark: Callable[[str], None]) -> None:
        """`remark` is told of whatever has to be assumed."""
        self._system, self._content, self._remark = system, content, remark
        self._gauges = {*system.gauges(content, blank_sheet(system)), content.columns.health}
        self._ids = cache(self._ids_for)

    def entries(self, column: Column, cell: str) -> Entries:
        if cell == UNCALCULATED:
            raise FailedFormula("its formula has no saved result; open the workbook in a spreadsheet, and save it")
        if _FAILED_FORMULA.fullmatch(cell):
            raise FailedFormula(f"its formula gives {cell}")
        cell = unicodedata.normalize("NFC", cell)
        if column.path[0] in _AS_TYPED:
            return [(column.path, _typed(column, cell))] if cell else []
        return [] if is_blank(cell) else list(self._read(column, cell))

    def _read(self, column: Column, cell: str) -> Iterator[tuple[KeyPath, Any]]:
        attack = self._content.columns.attack
        if attack and column.name in (attack.bonus, attack.damage):
            stated = read_attack(attack, cell) if column.name == attack.bonus else read_damage(attack, cell)
            yield from (((key,), value) for key, value in stated.items())
            if column.name == attack.bonus and (weapon := self._ids("main_hand").get(slug(name_in_attack(cell)))):
                yield (NAMED_WEAPON,), weapon
        elif attack and column.name == attack.extra_damage:
            yield from (((key,), value) for key, value in read_extra_damage(attack, cell).items())
        elif rewrite := self._content.columns.phrases.get(column.name):
            yield column.path, self._value(column, _rewritten(rewrite, cell))
        elif column.name == "icon" and slug(cell) not in self._ids("icon"):
            self._remark("A cell that names none of the icons is not read.")
        elif (main := main_part_of(self._system, column)) and not _names_parts(column, cell):
            whose = f"{column.label(self._system)} is the {main.path[-1]}'s"
            self._remark(f"A lone number for {whose}; other parts take columns of their own.")
            yield from self._read(main, cell)
        elif isinstance(column.shape, inspect.DictType):
            yield from self._table(column, cell)
        elif isinstance(column.shape, inspect.IntType):
            yield from self._number(column, cell)
        else:
            yield column.path, self._value(column, cell)

    def _table(self, column: Column, cell: str) -> Iterator[tuple[KeyPath, Any]]:
        """A cell of keys with their values, such as `one 3, other: 2`."""
        for piece in _pieces(cell):
            pair = re.fullmatch(r"(.+?)\s*[:=]\s*(.+)", piece) or re.fullmatch(r"(.+) (\S+)", piece)
            inner = within(column, slug(pair[1])) if pair and slug(pair[1]) else None
            if pair is None or inner is None:
                raise UnusableFile(f"{quoted(piece)} is not written like {self._example(column)!r}")
            yield from self._read(inner, pair[2])

    def _example(self, column: Column) -> str:
        return self._content.columns.examples.get(column.path[0], "one 3, other 1")

    def _number(self, column: Column, cell: str) -> Iterator[tuple[KeyPath, Any]]:
        """A number, or what stat blocks and trackers write for one. An aside in brackets may hold its bonus."""
        text, aside = numbers.split_aside(numbers.plain(cell))
        gauge = column.path[1] if column.path[0] == STARTS_WITH else column.name
        number = numbers.whole(text)
        if gauge in self._gauges and (left_of := re.fullmatch(r"(-?\d{1,9}) ?(?:/|of) ?(\d{1,9})", text)):
            yield (STARTS_WITH, gauge), int(left_of[1])
            column, number = Column(tuple(gauge.split(".")), column.shape), int(left_of[2])
        elif column.path == ("initiative",) and (score := numbers.decimal(text)) is not None:
            number = math.floor(score)
            yield from [((TIEBREAK,), score - number)] if score != number else []
        elif (score_for := self._content.columns.from_bonus.get(gauge)) and _is_bonus(text, number):
            if (stated := numbers.whole(aside)) is None:
                self._remark("A score with a sign is taken for its bonus, and read as the lowest score that has it.")
            number = score_for(number or 0) if stated is None else stated
        elif number is None:
            number = self._in_words(column, text)
        yield column.path, _bounded(column, cell, number)
        if (bonus := f"{column.name}_bonus") in fields_of(self._system) and re.fullmatch(r"[+-]\d\d?", aside):
            yield (bonus,), int(aside)

    def _in_words(self, column: Column, text: str) -> int | None:
        """`Large`, `30 ft`, `d20+2`, `22 hp` or `4d8+4`, each under the heading that it suits."""
        if column.path == ("size",):
            return _SIZES.get(text.partition(" ")[0].rstrip(",."))
        if column.path == ("speed",) and (distance := numbers.first_distance(text)):
            if distance[1]:
                self._remark("Of several speeds, the first is read.")
            return distance[0]
        if column.path == ("initiative_bonus",) and (rolled := re.fullmatch(r"1?d\d\d ?([+-] ?\d+)?", text)):
            return numbers.whole(rolled[1] or "0")
        if (most := most_health(self._system)) and column.path == most.path:
            if re.match(r"\d*d\d", text):
                self._remark("Hit dice are read as their average.")
                return _average(text)
            return numbers.whole(text.removesuffix("hp").strip())
        return None

    def _value(self, column: Column, cell: str) -> Any:
        match column.shape:
            case inspect.BoolType() if cell.lower() in _YES + _NO:
                return cell.lower() in _YES
            case inspect.BoolType():
                raise UnusableFile(f"{quoted(cell)} is not yes or no")
            case inspect.TupleType():
                if tile := re.fullmatch(r"[\[(]? *(\d{1,3}) *[,; ] *(\d{1,3}) *[\])]?", cell):
                    return [int(tile[1]), int(tile[2])]
                raise UnusableFile(f"{quoted(cell)} is not a tile, such as '3, 4'")
            case inspect.VarTupleType(item_type=inspect.IntType() as item):
                pieces = _pieces(re.sub(r"(?<=\d)( */ *| +)(?=\d)", ",", cell))
                return [_bounded(Column(column.path, item), it, numbers.whole(numbers.plain(it))) for it in pieces]
            case inspect.VarTupleType(item_type=item):
                return [self._value(Column(column.path, item), piece) for piece in _pieces(cell)]
            case inspect.LiteralType(values=values) if slug(cell) not in values:
                raise UnusableFile(f"{quoted(cell)} is not one of {', '.join(map(str, values))}")
            case _:
                return self._word(column.path[-1], cell)

    def _word(self, field: str, cell: str) -> str:
        """The id that a cell means. Gear and templates go by their id or their name, however it is capitalized."""
        ids = self._ids(field)
        if ids.get(cell) == cell:
            return cell
        if len(cell) > 64 or not (word := slug(cell)):
            raise UnusableFile(f"{quoted(cell)} is not a word of at most 64 characters")
        return ids.get(word, word)

    def _ids_for(self, field: str) -> dict[str, str]:
        if field == "icon":
            return {slug(icon): icon for icon in ICONS}
        sections = ("sheets",) if field == "template" else self._system.sheet.draws_on.get(field, ())
        names = {key: it.name for section in sections for key, it in getattr(self._content, section).items()}
        by_name = {slug(name): key for key, name in names.items()}
        return by_name | {slug(key): key for key in names} | {key: key for key in names}


def _rewritten(rewrite: Callable[[str], str], cell: str) -> str:
    try:
        return rewrite(cell)
    except ValueError as fault:
        raise UnusableFile(str(fault)) from fault


def is_blank(cell: str) -> bool:
    return cell.lower() in _NOTHING


def is_unfilled(cell: str) -> bool:
    """Whether it shows what a tracker's checkboxes and formulas do in a row that nobody has filled in."""
    return is_blank(cell) or cell.lower() in (*_NO, "+0", "0/0") or bool(_FAILED_FORMULA.fullmatch(cell))


def _typed(column: Column, cell: str) -> str:
    text = cell if column.path == ("notes",) else " ".join(cell.split())
    if column.path == ("side",):
        text = unicodedata.normalize("NFKC", text).lower().removesuffix(".")
    if isinstance(column.shape, inspect.StrType) and len(text) > (most := column.shape.max_length or len(text)):
        raise UnusableFile(f"it has {len(text):,} characters, and the most is {most:,}")
    return text


def _is_bonus(text: str, number: int | None) -> bool:
    """Whether a number under a score can only be a bonus, since it has a sign or is 0."""
    return number is not None and (number == 0 or numbers.is_signed(text))


def _names_parts(column: Column, cell: str) -> bool:
    """Whether a cell under a table by part of the body says which parts it means."""
    nouns = "|".join(re.escape(part.rpartition("_")[2]) for part in parts_of(column.shape))
    return bool(re.search(rf"(?i)({nouns})(?![a-z])|^[a-z]+[ :=]+\d+$", cell))


def _bounded(column: Column, cell: str, number: int | None) -> int:
    assert isinstance(column.shape, inspect.IntType)
    if number is None and numbers.is_date(numbers.plain(cell)):
        raise UnusableFile(f"the spreadsheet has made a date of it, {quoted(cell)}; format the column as text")
    if number is None:
        raise UnusableFile(f"{quoted(cell)} is not a whole number")
    least, most = column.shape.ge, column.shape.le
    if least is not None and most is not None and not least <= number <= most:
        raise UnusableFile(f"{number:,} is not from {least:,} to {most:,}")
    return number


def _average(notation: str) -> int | None:
    try:
        return math.floor(dice.parse(notation).average)
    except ValueError:
        return None


def _pieces(cell: str) -> list[str]:
    pieces = [" ".join(piece.split()) for piece in re.split(r"[,;|\n]", cell.strip("{}[]")) if piece.strip()]
    if len(pieces) > 100 or any(len(piece) > 200 for piece in pieces):
        raise UnusableFile("it is too long for a list of at most 100 words")
    return pieces
