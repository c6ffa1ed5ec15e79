"""Works out which of a sheet's fields a heading means."""

import re
import unicodedata
from functools import cache

from msgspec import Struct, inspect

from counterturn_domain.engine.model.content import Sheet
from counterturn_domain.engine.system import System
from counterturn_domain.error_messages import label_of, suggestion
from counterturn_domain.values import Number

KeyPath = tuple[str, ...]

NAMING = (("name",), ("id",), ("template",))
STARTS_WITH = "starts_with"

_MOST_HEALTH = "maxhp hpmax maximumhp hpmaximum maxhealth maxhitpoints hitpointmaximum totalhp"
_HEALTH_LEFT = "currenthp hpcurrent currhp curhp hpleft remaininghp hpremaining currenthealth currenthitpoints"
_OTHER_NAMES = {
    "name": "character charactername creature combatant monster monstername",
    "side": "team faction allegiance",
    "count": "qty quantity copies amount",
    "template": "basedon",
    "initiative": "init ini",
    "initiative_bonus": "initbonus initmod initmodifier initiativemod initiativemodifier",
    "speed": "move movement spd",
    "at": "position pos tile",
    "main_hand": "weapon mainweapon",
    "carries": "weapons stowed",
    "pack": "backpack",
    "conditions": "condition status",
    "orders": "standingorders",
    "notes": "note comment comments gmnotes",
}
"""Other headings for the keys that every system's sheets have. `Columns.other_names` adds a system's own."""
_NOT_FIELDS = {"template": str, "count": Number, "x": Number, "y": Number}


class Column(Struct, frozen=True):
    """A column is the field of a sheet that a roster's column fills, with that field's type."""

    path: KeyPath
    shape: inspect.Type

    @property
    def name(self) -> str:
        """The dotted name, such as `hp.head`."""
        return ".".join(self.path)

    def label(self, system: System) -> str:
        """The name to show, such as `HP (head)`."""
        labels, most = system.content.columns.labels, most_health(system)
        field, *keys = (label_of(key, labels) for key in self.path)
        if self.path[0] == STARTS_WITH and keys:
            return f"Current {label_of(most.path[0], labels) if most and self.path[1] == most.name else keys[0]}"
        return field[0].upper() + field[1:] + (f" ({' '.join(keys)})" if keys else "")


def slug(text: str) -> str:
    """The text as an id: `Zoë the Bold` gives `zoe_the_bold`."""
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text).casefold())
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain)))


@cache
def blank_sheet(system: System) -> Sheet:
    return system.sheet(id="new", side="foes", at=(0, 0))


@cache
def fields_of(system: System) -> dict[str, inspect.Type]:
    sheet = inspect.type_info(system.sheet)
    assert isinstance(sheet, inspect.StructType)
    own = {field.encode_name: _required(field.type) for field in sheet.fields if field.name != "picture"}
    return own | {name: inspect.type_info(kind) for name, kind in _NOT_FIELDS.items()}


def column_of(system: System, heading: str) -> Column | None:
    """The column that a heading means, if any. `hp.head`, `HP (head)` and `Head HP` are all the same."""
    fields, names = fields_of(system), _names(system)
    words = slug(heading[:100]).removesuffix("_ft").removesuffix("_feet").split("_")
    if field := names.get("".join(words)):
        return Column((field,), fields[field])
    if "".join(words) in _HEALTH_LEFT.split():
        return health_left(system)
    for cut in range(1, len(words)):
        for table, key in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            field = names.get("".join(table))
            if field and (column := within(Column((field,), fields[field]), "_".join(key))):
                return column if field != "orders" or column.path[1] in system.orders else None
    return None


def most_health(system: System) -> Column | None:
    """The column for the full health of the whole creature, or of its main part. None if no sheet states it."""
    column = column_of(system, "hp")
    return column and (main_part_of(system, column) or column)


def health_left(system: System) -> Column | None:
    most = most_health(system)
    return most and Column((STARTS_WITH, most.name), inspect.type_info(Number))


def says_most_health(heading: str) -> bool:
    return slug(heading[:100]).replace("_", "") in _MOST_HEALTH.split()


def offered(system: System) -> list[Column]:
    """What a GM can say that a column holds."""
    columns = [Column((name,), shape) for name, shape in fields_of(system).items() if name != STARTS_WITH]
    by_part = [within(table, part) for table in columns for part in parts_of(table.shape)]
    return [*columns, *filter(None, [*by_part, health_left(system)])]


def parts_of(shape: inspect.Type) -> tuple[str, ...]:
    """The keys of a table by part of the body, and nothing for any other field."""
    if isinstance(shape, inspect.DictType) and isinstance(shape.key_type, inspect.LiteralType):
        return tuple(map(str, shape.key_type.values))
    return ()


def within(table: Column, key: str) -> Column | None:
    """The column for one key of a table such as `orders`."""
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


def main_part_of(system: System, column: Column) -> Column | None:
    """Of a table by part of the body, the column that a lone number is meant for."""
    part = system.content.columns.main_part
    return within(column, part) if part and parts_of(column.shape) else None


def likeness(system: System, cells: list[str]) -> tuple[bool, int]:
    """How much a row looks like the header: whether a heading says who a combatant is, and how many are known."""
    paths = {column.path for cell in cells if cell and (column := column_of(system, cell))}
    return not paths.isdisjoint(NAMING), len(paths)


def heading_suggestion(system: System, heading: str) -> str:
    return suggestion(slug(heading[:100]), fields_of(system))


@cache
def _names(system: System) -> dict[str, str]:
    fields, own = fields_of(system), system.content.columns
    other_names = {**_OTHER_NAMES, own.health: f"hp health hitpoints {_MOST_HEALTH}", **own.other_names}
    others = {other: field for field in fields for other in other_names.get(field, "").split()}
    return others | {field.replace("_", ""): field for field in fields}


def _required(shape: inspect.Type) -> inspect.Type:
    return shape.types[0] if isinstance(shape, inspect.UnionType) else shape
