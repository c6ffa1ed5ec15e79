"""Which of a sheet's fields a heading means."""

import re
import unicodedata
from functools import cache

from msgspec import Struct, inspect

from counterturn_domain.engine.system import System
from counterturn_domain.values import Number

KeyPath = tuple[str, ...]

NAMING = (("name",), ("id",), ("template",))

_OTHER_NAMES = {
    "name": "character charactername creature combatant monster monstername",
    "side": "team faction allegiance",
    "count": "qty quantity copies amount",
    "template": "basedon",
    "initiative": "init ini",
    "speed": "move movement spd",
    "at": "position pos tile",
    "level": "lvl lv",
    "str": "strength",
    "dex": "dexterity",
    "end": "endurance con constitution",
    "str_bonus": "strengthbonus",
    "dex_bonus": "dexteritybonus",
    "hp": "health hitpoints maxhp hpmax",
    "health": "hp hitpoints maxhp hpmax",
    "essence": "mana",
    "armor": "armour",
    "main_hand": "weapon mainweapon",
    "carries": "weapons stowed",
    "pack": "backpack",
    "skills": "skill",
    "instincts": "instinct",
    "conditions": "condition status",
    "orders": "standingorders",
    "notes": "note comment comments gmnotes",
}
_NOT_FIELDS = {"template": str, "count": Number, "x": Number, "y": Number}


class Column(Struct, frozen=True):
    path: KeyPath
    shape: inspect.Type


def slug(text: str) -> str:
    """`Zoë the Bold` gives `zoe_the_bold`."""
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text).casefold())
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain)))


@cache
def fields_of(system: System) -> dict[str, inspect.Type]:
    sheet = inspect.type_info(system.sheet)
    assert isinstance(sheet, inspect.StructType)
    own = {field.encode_name: _required(field.type) for field in sheet.fields if field.name != "picture"}
    return own | {name: inspect.type_info(kind) for name, kind in _NOT_FIELDS.items()}


def column_of(system: System, heading: str) -> Column | None:
    """`hp.head`, `HP (head)` and `Head HP` are all the same column."""
    fields, names = fields_of(system), _names(system)
    words = slug(heading[:100]).removesuffix("_ft").removesuffix("_feet").split("_")
    if field := names.get("".join(words)):
        return Column((field,), fields[field])
    for cut in range(1, len(words)):
        for table, key in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            field = names.get("".join(table))
            if field and (column := within(Column((field,), fields[field]), "_".join(key))):
                return column
    return None


def within(table: Column, key: str) -> Column | None:
    """The column for one key of a table such as `skills`."""
    if not isinstance(shape := table.shape, inspect.DictType):
        return None
    if isinstance(shape.key_type, inspect.LiteralType) and key not in shape.key_type.values:
        return None
    if not isinstance(shape.value_type, inspect.StructType):
        return Column((*table.path, key), shape.value_type)
    for field in shape.value_type.fields:
        if key.endswith(ending := f"_{field.encode_name}"):
            return Column((*table.path, key.removesuffix(ending), field.encode_name), field.type)
    return None


def torso_of(column: Column) -> Column | None:
    """Of a table by part of the body."""
    by_part = isinstance(column.shape, inspect.DictType) and isinstance(column.shape.key_type, inspect.LiteralType)
    return within(column, "torso") if by_part else None


def likeness(system: System, cells: list[str]) -> int:
    """How many fields a row names, if one of them says who a combatant is."""
    paths = {column.path for cell in cells if cell and (column := column_of(system, cell))}
    return 0 if paths.isdisjoint(NAMING) else len(paths)


@cache
def _names(system: System) -> dict[str, str]:
    fields = fields_of(system)
    others = {other: field for field in fields for other in _OTHER_NAMES.get(field, "").split()}
    return others | {field.replace("_", ""): field for field in fields}


def _required(shape: inspect.Type) -> inspect.Type:
    return shape.types[0] if isinstance(shape, inspect.UnionType) else shape
