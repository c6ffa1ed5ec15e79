"""Which of a sheet's fields a heading means."""

import re
import unicodedata
from functools import cache

from msgspec import Struct, inspect

from counterturn_domain.engine.system import System
from counterturn_domain.mistakes import label_of, suggestion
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
    "level": "lvl lv",
    "str": "strength",
    "dex": "dexterity",
    "end": "endurance con constitution",
    "str_bonus": "strengthbonus strengthmod strengthmodifier strmod",
    "dex_bonus": "dexteritybonus dexteritymod dexteritymodifier dexmod",
    "hp": f"health hitpoints {_MOST_HEALTH}",
    "health": f"hp hitpoints {_MOST_HEALTH}",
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

    @property
    def name(self) -> str:
        """`hp.head`."""
        return ".".join(self.path)

    @property
    def label(self) -> str:
        """`HP (head)`."""
        field, *keys = map(label_of, self.path)
        if self.path[0] == STARTS_WITH and keys:
            return f"Current {keys[0].replace('hp.torso', 'HP')}"
        return field[0].upper() + field[1:] + (f" ({' '.join(keys)})" if keys else "")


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
    if "".join(words) in _HEALTH_LEFT.split():
        return health_left(system)
    for cut in range(1, len(words)):
        for table, key in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            field = names.get("".join(table))
            if field and (column := within(Column((field,), fields[field]), "_".join(key))):
                return column if field != "orders" or column.path[1] in system.orders else None
    return None


def most_health(system: System) -> Column:
    """Of the whole creature, or of its torso."""
    column = column_of(system, "hp")
    assert column
    return torso_of(column) or column


def health_left(system: System) -> Column:
    return Column((STARTS_WITH, most_health(system).name), inspect.type_info(Number))


def says_most_health(heading: str) -> bool:
    return slug(heading[:100]).replace("_", "") in _MOST_HEALTH.split()


def offered(system: System) -> list[Column]:
    """What a GM can say that a column holds."""
    columns = [Column((name,), shape) for name, shape in fields_of(system).items() if name != STARTS_WITH]
    by_part = [within(table, part) for table in columns for part in parts_of(table.shape)]
    return [*columns, *filter(None, by_part), health_left(system)]


def parts_of(shape: inspect.Type) -> tuple[str, ...]:
    """The keys of a table by part of the body, and nothing for any other field."""
    if isinstance(shape, inspect.DictType) and isinstance(shape.key_type, inspect.LiteralType):
        return tuple(map(str, shape.key_type.values))
    return ()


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
    return within(column, "torso") if parts_of(column.shape) else None


def likeness(system: System, cells: list[str]) -> tuple[bool, int]:
    """Whether one of the fields that a row names says who a combatant is, and how many they are."""
    paths = {column.path for cell in cells if cell and (column := column_of(system, cell))}
    return not paths.isdisjoint(NAMING), len(paths)


def heading_suggestion(system: System, heading: str) -> str:
    return suggestion(slug(heading[:100]), fields_of(system))


@cache
def _names(system: System) -> dict[str, str]:
    fields = fields_of(system)
    others = {other: field for field in fields for other in _OTHER_NAMES.get(field, "").split()}
    return others | {field.replace("_", ""): field for field in fields}


def _required(shape: inspect.Type) -> inspect.Type:
    return shape.types[0] if isinstance(shape, inspect.UnionType) else shape
