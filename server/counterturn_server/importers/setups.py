"""Builds a checked `Setup` from an encounter file's tables."""

import inspect
import re
import tomllib
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

from counterturn_domain.engine.dungeon.reinforcements import comes_later
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.mechanics.combatant_setup import content_faults, sheet_faults
from counterturn_domain.engine.mechanics.faults.loot import chest_and_room_faults
from counterturn_domain.engine.model.content import MOST_COMBATANTS, Content, Setup, Sheet
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.model.icons import icon_in_name
from counterturn_domain.engine.model.references import private_ids
from counterturn_domain.engine.system import System
from counterturn_domain.engine.traps.faults import trap_and_door_faults, with_traps_completed
from counterturn_domain.error_messages import in_words, quoted, suggestion
from counterturn_domain.grid.board import NO_MAP, Board, drawn
from counterturn_domain.grid.geometry import NOWHERE, Tile, footprint
from counterturn_domain.stopping import stop_if_asked
from counterturn_domain.values import Text
from counterturn_server.importers.attachments import Attachments
from counterturn_server.importers.documents import Raw
from counterturn_server.importers.errors import UnusableFile, about, located
from counterturn_server.importers.key_checks import check_keys, check_spelling
from counterturn_server.importers.lights import check_lights
from counterturn_server.importers.locks import locked_by_keys
from counterturn_server.importers.maps import Drawing, board_from
from counterturn_server.importers.universal_vtt import read_map
from counterturn_server.systems import SYSTEMS

T = TypeVar("T")


def setup_from(system: System, raw: Raw, attachments: Attachments) -> Setup:
    starter = starter_content(system)
    listed = read(system, raw.get("combatants", []), list[Raw], "combatants")
    if len(listed) > MOST_COMBATANTS:
        raise UnusableFile(f"it has {len(listed)} combatants, and the most is {MOST_COMBATANTS}")
    sections = {key: read(system, raw.get(key, {}), dict[str, Raw], key) for key in system.content.__struct_fields__}
    sections["sheets"] = {key: attachments.pictured(sheet) for key, sheet in sections["sheets"].items()}
    content = content_from(system, sections)
    board = _board(system, raw, attachments)
    combatants = []
    for number, one in enumerate(listed, 1):
        where = f"combatant {number}" + (f" ({str(one['id'])[:64]})" if "id" in one else "")
        combatants.append(sheet_from(system, content, attachments.pictured(one), where))
    if board == NO_MAP:
        combatants = [msgspec.structs.replace(sheet, at=NOWHERE) for sheet in combatants]
    _check_places(board, combatants)
    title = read(system, raw.get("title", ""), Text, "the title").strip() or "Untitled encounter"
    house_rules = read(system, raw.get("house_rules", {}), system.house_rules, "the house rules")
    private = private_ids(content, starter)
    parts = {key: raw[key] for key in Dungeon.__struct_encode_fields__ if key in raw}
    dungeon = dungeon_from(system, content, board, {"lights": msgspec.to_builtins(attachments.lights)} | parts)
    if isinstance(raw.get("map"), str):
        board = locked_by_keys(board, dungeon)
    return Setup(title, system.name, board, house_rules, content, tuple(combatants), private, dungeon)


def dungeon_from(system: System, content: Content, board: Board, parts: Raw) -> Dungeon:
    """Reads and checks a file's keys for fog, lights, traps and the like."""
    if board == NO_MAP:
        if needing := next((key for key, value in parts.items() if value), None):
            raise UnusableFile(f"`{needing}` needs a map, and it has `map = false`; take out one or the other")
        return Dungeon()
    dungeon = with_traps_completed(system, read(system, {"fog": True} | parts, Dungeon, ""))
    check_lights(board, dungeon)
    if fault := next(trap_and_door_faults(system, content, board.plan, dungeon), None):
        raise UnusableFile(fault)
    if fault := next(chest_and_room_faults(content, board.plan, dungeon), None):
        raise UnusableFile(fault)
    return dungeon


def read(system: System, raw: Any, kind: type[T], where: str) -> T:
    """Converts a raw value to `kind`. `where` is the subject of a refusal, such as a name, and may be empty."""
    stop_if_asked()
    check_spelling(raw, kind, where)
    try:
        return system.codec.convert(raw, kind)
    except msgspec.ValidationError as error:
        raise UnusableFile(in_words(error, where, kind=kind, raw=raw, labels=system.content.columns.labels)) from error


@cache
def _starter(system: System) -> Raw:
    """The `starter.toml` beside a system's module, with any such as `starter_spells.toml`. A system need have none."""
    starter: Raw = {}
    for file in sorted(Path(inspect.getfile(type(system))).parent.glob("starter*.toml")):
        sections = tomllib.loads(file.read_text(encoding="utf-8"))
        check_keys(sections, system.content.__struct_fields__, "top level")
        for section, definitions in read(system, sections, dict[str, dict[str, Raw]], "").items():
            starter[section] = starter.get(section, {}) | definitions
    # A goblin stays one to the eye, whatever it is then named.
    for key, template in starter.get("sheets", {}).items():
        template.setdefault("icon", icon_in_name(key))
    return starter


@cache
def starter_content(system: System) -> Content:
    """The definitions that every encounter of a system has. A fault in them is named as the package's."""
    try:
        return content_from(system, {})
    except (UnusableFile, tomllib.TOMLDecodeError, UnicodeDecodeError) as fault:
        raise UnusableFile(f"the starter set of the rules {system.name!r} is broken: {fault}") from fault


def preparable_systems() -> list[System]:
    """The installed systems, less any whose starter set is broken."""
    sound = []
    for system in SYSTEMS.values():
        with suppress(UnusableFile):
            starter_content(system)
            sound.append(system)
    return sound


def implied(section: str, key: str) -> Raw:
    """The keys that a definition gets unless it gives them."""
    return {"name": humanize(key)} | ({"id": key, "at": (0, 0), "side": "foes"} if section == "sheets" else {})


def content_from(system: System, sections: dict[str, Raw]) -> Content:
    """The starter set with a file's definitions, each of which replaces the starter one with its id."""
    hints, starter = get_type_hints(system.content), _starter(system)
    by_section = {}
    for section in system.content.__struct_fields__:
        kind = get_args(hints[section])[1]
        definitions: Raw = {}
        for key, definition in (starter.get(section, {}) | sections.get(section, {})).items():
            if not 1 <= len(key) <= 64:
                raise UnusableFile(f"{section}: an id has 1 to 64 characters")
            where = f"the {_one_of(section)} {key}"
            definitions[key] = read(system, implied(section, key) | definition, kind, where)
        by_section[section] = definitions
    content = system.content(**by_section)
    if fault := next(content_faults(system, content), None):
        raise UnusableFile(fault)
    return content


def _one_of(section: str) -> str:
    """What a single definition of a section is called."""
    return "template" if section == "sheets" else re.sub("ies$", "y", section).removesuffix("s")


def sheet_from(system: System, content: Content, raw: Raw, where: str) -> Sheet:
    """Reads and checks one of `[[combatants]]`, taking what it leaves out from its template."""
    check_keys(raw, (*system.sheet.__struct_encode_fields__, "template"), where)
    if (template := raw.get("template")) is not None:
        if not isinstance(template, str) or template not in content.sheets:
            near = suggestion(template, content.sheets)
            raise UnusableFile(about(where, f"there is no template {quoted(str(template))}{near}"))
        given = msgspec.to_builtins(content.sheets[template])
        raw = _over({key: value for key, value in given.items() if key not in ("id", "at")}, raw)
    sheet = read(system, {key: value for key, value in raw.items() if key != "template"}, system.sheet, where)
    sheet = msgspec.structs.replace(sheet, side=sheet.side.strip().lower() or sheet.side)
    if fault := next(sheet_faults(system, content, sheet), None):
        raise UnusableFile(about(where, fault))
    return sheet


def _board(system: System, raw: Raw, attachments: Attachments) -> Board:
    if "map_file" in raw:
        if "map" in raw:
            raise UnusableFile("it can have `map` or `map_file`, not both")
        name = read(system, raw["map_file"], Text, "map_file")
        with located(f"map_file {name!r}"):
            imported = read_map(attachments.file(name))
        attachments.remarks += (f"{name}: {remark}" for remark in imported.remarks)
        if imported.picture:
            attachments.keep(imported.picture)
        attachments.lights = imported.lights
        return imported.board
    if raw.get("map") is False:
        return NO_MAP
    if raw.get("map") is True:
        raise UnusableFile("`map` must be a drawing, or false to play with no map")
    if isinstance(raw.get("map"), dict):
        return board_from(read(system, raw["map"], Drawing, "the map"), partial(attachments.picture, use="map"))
    try:
        return drawn(read(system, raw.get("map", ""), str, "the map"))
    except ValueError as error:
        raise UnusableFile(str(error)) from error


def _over(template: Raw, own: Raw) -> Raw:
    """A template with a combatant's own keys over it. A table such as `orders` is overridden key by key."""
    both = (key for key in own if isinstance(own[key], dict) and isinstance(template.get(key), dict))
    return template | own | {key: template[key] | own[key] for key in both}


def _check_places(board: Board, combatants: list[Sheet]) -> None:
    taken, ids = dict[Tile, str](), set[str]()
    for number, sheet in enumerate(combatants, 1):
        if sheet.id in ids:
            raise UnusableFile(f"two combatants have the id {sheet.id!r}")
        ids.add(sheet.id)
        if board == NO_MAP:
            continue
        if sheet.at == NOWHERE:
            raise UnusableFile(f"combatant {number} ({sheet.id})'s place (at) is missing, and there is a map")
        if not board.fits(sheet.at, sheet.size):
            raise UnusableFile(
                f"{sheet.id} is at {list(sheet.at)}, which is off the map, or in a wall or a closed door"
            )
        for tile in () if comes_later(sheet) else footprint(sheet.at, sheet.size):
            if taken.setdefault(tile, sheet.id) != sheet.id:
                raise UnusableFile(f"{taken[tile]} and {sheet.id} are both on {list(tile)}")
