"""From an encounter file's tables to a checked `Setup`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

from counterturn_domain.engine.content import MOST_COMBATANTS, Content, Setup, Sheet
from counterturn_domain.engine.forms import spoken
from counterturn_domain.engine.roster import sheet_faults
from counterturn_domain.engine.system import System
from counterturn_domain.grid.board import Board, drawn
from counterturn_domain.grid.geometry import Tile, footprint
from counterturn_domain.values import Text
from counterturn_server.importers.spelling import Unusable, check_keys, check_spelling, nearest

T = TypeVar("T")
Raw = dict[str, Any]


def setup_from(system: System, raw: Raw) -> Setup:
    """The starter set comes first, and a definition of the file's replaces the starter one with its id."""
    starter = _starter(system.name)
    sections = {
        section: starter.get(section, {}) | read(system, raw.get(section, {}), dict[str, Raw], section)
        for section in system.content.__struct_fields__
    }
    content = _content(system, sections)
    try:
        board = drawn(read(system, raw.get("map", ""), str, "map"))
    except ValueError as error:
        raise Unusable(str(error)) from error
    listed = read(system, raw.get("combatants", []), list[Raw], "combatants")
    if len(listed) > MOST_COMBATANTS:
        raise Unusable(f"it has {len(listed)} combatants, and the most is {MOST_COMBATANTS}")
    combatants = tuple(_combatant(system, content, sections["sheets"], one, n) for n, one in enumerate(listed, 1))
    _check_places(board, combatants)
    title = read(system, raw.get("title", ""), Text, "title").strip() or "Untitled encounter"
    house_rules = read(system, raw.get("house_rules", {}), system.house_rules, "house_rules")
    return Setup(title, system.name, board, house_rules, content, combatants)


def read(system: System, raw: Any, kind: type[T], where: str) -> T:
    check_spelling(raw, kind, where)
    try:
        return system.codec.convert(raw, kind)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        raise Unusable(f"{where}{path.rstrip('`')}: {cause[:1].lower()}{cause[1:]}") from error


@cache
def _starter(name: str) -> Raw:
    return tomllib.loads((files("counterturn_server") / "starter" / f"{name}.toml").read_text(encoding="utf-8"))


def _content(system: System, sections: dict[str, Raw]) -> Content:
    kinds = {section: get_args(hint)[1] for section, hint in get_type_hints(system.content).items()}
    shelves = {}
    for section, definitions in sections.items():
        shelf: Raw = {}
        for key, definition in definitions.items():
            if not 1 <= len(key) <= 64:
                raise Unusable(f"{section}: an id has 1 to 64 characters")
            usual = {"id": key, "at": [0, 0], "side": "foes"} if section == "sheets" else {}
            shelf[key] = read(system, {"name": spoken(key)} | usual | definition, kinds[section], f"{section}.{key}")
        shelves[section] = shelf
    content = system.content(**shelves)
    if fault := next(system.content_faults(content), None):
        raise Unusable(fault)
    return content


def _combatant(system: System, content: Content, templates: Raw, raw: Raw, number: int) -> Sheet:
    where = f"combatant {number}" + (f" ({str(raw['id'])[:64]})" if "id" in raw else "")
    check_keys(raw, (*system.sheet.__struct_encode_fields__, "template"), where)
    if (template := raw.get("template")) is not None:
        if not isinstance(template, str) or template not in templates:
            raise Unusable(
                f"{where}: there is no template {template!r}; the nearest is {nearest(template, templates)!r}"
            )
        raw = _over({"name": spoken(template), "side": "foes"} | templates[template], raw)
    sheet = read(system, {key: value for key, value in raw.items() if key != "template"}, system.sheet, where)
    sheet = msgspec.structs.replace(sheet, side=sheet.side.strip().lower() or sheet.side)
    if fault := next(sheet_faults(system, content, sheet), None):
        raise Unusable(f"{where}: {fault}")
    return sheet


def _over(template: Raw, own: Raw) -> Raw:
    """A table such as `skills` or `orders` is overridden key by key."""
    both = (key for key in own if isinstance(own[key], dict) and isinstance(template.get(key), dict))
    return template | own | {key: template[key] | own[key] for key in both}


def _check_places(board: Board, combatants: tuple[Sheet, ...]) -> None:
    taken: dict[Tile, str] = {}
    for sheet in combatants:
        if sheet.id in taken.values():
            raise Unusable(f"two combatants have the id {sheet.id!r}")
        if not board.fits(sheet.at, sheet.size):
            raise Unusable(f"{sheet.id} is at {list(sheet.at)}, which is off the map, or in a wall or a closed door")
        for tile in footprint(sheet.at, sheet.size):
            if taken.setdefault(tile, sheet.id) != sheet.id:
                raise Unusable(f"{taken[tile]} and {sheet.id} are both on {list(tile)}")
