"""What a cell says, as the field under its heading needs it."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from msgspec import inspect
from msgspec.structs import asdict

from counterturn_domain.engine.content import Content
from counterturn_server.importers.rosters.columns import Column, KeyPath, slug, torso_of, within
from counterturn_server.importers.rosters.grids import UNCALCULATED
from counterturn_server.importers.spelling import Unusable

AS_TYPED = ("id", "name", "side", "notes")
_NOTHING = ("", "-", "–", "—", "n/a", "none")
_FAILED_FORMULA = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|N/A)")
_YES, _NO = ("true", "yes", "y", "x", "1", "✓", "✔"), ("false", "no", "n", "0")
_SIZES = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
_SHELVES = {
    "template": ("sheets",),
    "main_hand": ("weapons",),
    "off_hand": ("weapons",),
    "carries": ("weapons", "armors"),
    "armor": ("armors",),
    "belt": ("items",),
    "pack": ("items",),
    "spells": ("spells",),
    "abilities": ("abilities",),
}


def entries(content: Content, column: Column, cell: str) -> Iterator[tuple[KeyPath, Any]]:
    """Each key that the cell sets, with its value."""
    if cell == UNCALCULATED:
        raise Unusable("its formula has no saved result; open the workbook in a spreadsheet, and save it again")
    if _FAILED_FORMULA.fullmatch(cell):
        raise Unusable(f"its formula gives {cell}")
    cell = unicodedata.normalize("NFC", cell)
    if column.path[0] in AS_TYPED:
        if cell:
            yield column.path, _typed(column, cell)
    elif cell.lower() in _NOTHING:
        return
    elif isinstance(column.shape, inspect.DictType):
        yield from _table(content, column, cell)
    else:
        yield column.path, _value(content, column, cell)


def is_number(cell: str) -> bool:
    return _number(cell) is not None


def _typed(column: Column, cell: str) -> str:
    text = cell if column.path == ("notes",) else " ".join(cell.split())
    if column.path == ("side",):
        text = unicodedata.normalize("NFKC", text).lower().removesuffix(".")
    if isinstance(column.shape, inspect.StrType) and len(text) > (most := column.shape.max_length or len(text)):
        raise Unusable(f"it has {len(text):,} characters, and the most is {most:,}")
    return text


def _table(content: Content, column: Column, cell: str) -> Iterator[tuple[KeyPath, Any]]:
    """`swords 3, bows: 2`."""
    for piece in _pieces(cell):
        pair = re.fullmatch(r"(.+?)\s*[:=]\s*(.+)", piece) or re.fullmatch(r"(.+) (\S+)", piece)
        inner = within(column, slug(pair[1])) if pair and slug(pair[1]) else None
        if pair is None or inner is None:
            raise Unusable(f"{piece[:64]!r} is not one of its keys with a value, as in `{_example(column)}`")
        yield inner.path, _value(content, inner, pair[2])


def _example(column: Column) -> str:
    examples = {"orders": "feint: never", "special_moves": "rush abilities: lunge", "instincts": "will 2"}
    return examples.get(column.path[0], "head 12, torso 30" if torso_of(column) else "swords 3, bows 1")


def _value(content: Content, column: Column, cell: str) -> Any:
    match column.shape:
        case inspect.IntType(ge=least, le=most):
            return _bounded(column, cell, least, most)
        case inspect.BoolType() if cell.lower() in _YES + _NO:
            return cell.lower() in _YES
        case inspect.BoolType():
            raise Unusable(f"{cell[:64]!r} is not yes or no")
        case inspect.TupleType():
            if tile := re.fullmatch(r"[\[(]? *(\d{1,3}) *[,; ] *(\d{1,3}) *[\])]?", cell):
                return [int(tile[1]), int(tile[2])]
            raise Unusable(f"{cell[:64]!r} is not a tile, such as `3, 4`")
        case inspect.VarTupleType(item_type=item):
            return [_value(content, Column(column.path, item), piece) for piece in _pieces(cell)]
        case inspect.LiteralType(values=values) if slug(cell) not in values:
            raise Unusable(f"{cell[:64]!r} is not one of {', '.join(map(str, values))}")
        case _:
            return _word(content, column, cell)


def _bounded(column: Column, cell: str, least: int | None, most: int | None) -> int:
    if column.path == ("size",) and cell.lower() in _SIZES:
        return _SIZES[cell.lower()]
    number = _number(re.sub(r"(?i)\s*(ft\.?|feet|')$", "", cell[:64]) if column.path == ("speed",) else cell)
    if number is None:
        raise Unusable(f"{cell[:64]!r} is not a whole number")
    if least is not None and most is not None and not least <= number <= most:
        raise Unusable(f"{number} is not from {least} to {most}")
    return number


def _number(cell: str) -> int | None:
    """`12.0` and `12,00` are twelve. `12.000` could be twelve thousand, and so is nothing."""
    plain = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    whole = re.fullmatch(r"'?([+-]?\d{1,9})([.,]0{1,2})?", plain)
    return int(whole[1]) if whole else None


def _word(content: Content, column: Column, cell: str) -> str:
    """Gear and templates go by their id or their name, however it is capitalized."""
    shelves = asdict(content)
    known: dict[str, str] = {
        key: it.name for shelf in _SHELVES.get(column.path[-1], ()) for key, it in shelves.get(shelf, {}).items()
    }
    if cell in known:
        return cell
    if len(cell) > 64 or not (word := slug(cell)):
        raise Unusable(f"{cell[:64]!r} is not a word of at most 64 characters")
    return ({slug(name): key for key, name in known.items()} | {slug(key): key for key in known}).get(word, word)


def _pieces(cell: str) -> list[str]:
    pieces = [" ".join(piece.split()) for piece in re.split(r"[,;|\n]", cell) if piece.strip()]
    if len(pieces) > 100 or any(len(piece) > 200 for piece in pieces):
        raise Unusable("it is too long for a list of at most 100 words")
    return pieces
