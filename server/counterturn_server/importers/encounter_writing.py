"""Writes any encounter as one file that needs no other, and reads back equal."""

from base64 import b64encode
from typing import Any

import msgspec
import tomli_w
from msgspec.structs import asdict

from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.system import System
from counterturn_domain.grid.board import NO_MAP, Board, drawn
from counterturn_server.importers.documents import Raw, Syntax
from counterturn_server.importers.encounter_file import EncounterFile, ScriptStep
from counterturn_server.importers.locks import locked_by_keys
from counterturn_server.importers.maps import drawing_of
from counterturn_server.importers.setups import implied, starter_content


def write_encounter(encounter: EncounterFile, syntax: Syntax) -> str:
    return text_of(document_of(encounter), syntax)


def text_of(raw: Raw, syntax: Syntax) -> str:
    if syntax == "json":
        return msgspec.json.format(msgspec.json.encode(raw), indent=2).decode() + "\n"
    # A multiline string would lose the carriage returns of a note.
    return tomli_w.dumps(_without_nulls(raw), multiline_strings=b"\\r" not in msgspec.json.encode(raw))


def document_of(encounter: EncounterFile) -> Raw:
    """The file's keys, with only what differs from the defaults and the starter set."""
    system, setup = encounter.system, encounter.setup
    usual_rules = msgspec.to_builtins(system.house_rules())
    raw = {
        "title": setup.title,
        "rules": setup.rules,
        "map": _map(setup.board, setup.dungeon),
        "house_rules": _less(msgspec.to_builtins(setup.house_rules), usual_rules),
        **_definitions(system, setup.content),
        "combatants": msgspec.to_builtins(setup.combatants),
        "script": [_step(scripted) for scripted in encounter.script],
        "pictures": {digest: b64encode(picture.webp).decode() for digest, picture in encounter.pictures.items()},
    }
    written = {key: value for key, value in raw.items() if value or key == "map"}
    return written if setup.board == NO_MAP else written | dungeon_keys(setup.dungeon)


def dungeon_keys(dungeon: Dungeon) -> Raw:
    """A dungeon's keys in a file. There the fog is on unless it is turned off, which is the reverse of a log."""
    keys: Raw = msgspec.to_builtins(dungeon)
    return keys if keys.pop("fog", False) else {"fog": False} | keys


def _map(board: Board, dungeon: Dungeon) -> Any:
    if board == NO_MAP:
        return False
    plan = board.plan
    signs = dict.fromkeys(plan.difficult, "~") | dict.fromkeys(plan.solid, "#") | dict.fromkeys(board.closed, "+")
    text = "".join("".join(signs.get((x, y), ".") for x in range(plan.width)) + "\n" for y in range(plan.height))
    return text if locked_by_keys(drawn(text), dungeon) == board else msgspec.to_builtins(drawing_of(board))


def _definitions(system: System, content: Content) -> Raw:
    starter = asdict(starter_content(system))
    return {
        section: {
            key: _less({"name": ""} | msgspec.to_builtins(definition), implied(section, key))
            for key, definition in definitions.items()
            if definition != starter[section].get(key)
        }
        for section, definitions in asdict(content).items()
    }


def _step(scripted: ScriptStep) -> Raw:
    about = {"dice": scripted.dice, "reason": scripted.reason}
    return {"by": scripted.by, **scripted.step, **_less(about, {"dice": None, "reason": ""})}


def _less(raw: Raw, usual: Raw) -> Raw:
    return {key: value for key, value in raw.items() if key not in usual or value != usual[key]}


def _without_nulls(raw: Any) -> Any:
    """TOML has no null, and a step means the same by leaving the key out."""
    if isinstance(raw, dict):
        return {key: _without_nulls(value) for key, value in raw.items() if value is not None}
    return [_without_nulls(value) for value in raw] if isinstance(raw, list) else raw
