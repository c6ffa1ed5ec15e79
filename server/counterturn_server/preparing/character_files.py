"""Writes and reads a character file: one sheet, every definition that it needs, and its portrait.

Its keys are those of an encounter file, with one `[character]` in place of the map and the combatants.
"""

from base64 import b64encode
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from counterturn_domain.engine.commands.rulings.new_sheets import UNCHANGED
from counterturn_domain.engine.model.content import PARTY, Content, Sheet
from counterturn_domain.engine.model.current_sheet import current_sheet
from counterturn_domain.engine.model.references import named_by, only
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.system import System
from counterturn_domain.error_messages import quoted
from counterturn_server.importers.attachments import Attachments
from counterturn_server.importers.documents import Raw, Syntax, parsed, utf8
from counterturn_server.importers.encounter_writing import text_of
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.key_checks import check_keys
from counterturn_server.importers.pictures import Picture
from counterturn_server.importers.setups import content_from, implied, read, sheet_from
from counterturn_server.preparing.drafts import system_named, written

_KEYS = ("rules", "character", "pictures")
_OF_ONE_TABLE = (*(key for key in UNCHANGED if key not in ("id", "picture")), "starts_with")
_NOT_OF_A_TEMPLATE = ("notes", "picture")


class Character(msgspec.Struct, frozen=True):
    """This is a character file that has been read and checked."""

    system: System
    sheet: Sheet
    content: Content
    """All that the sheet draws on, be it the file's or the starter set's."""
    pictures: dict[str, Picture]
    """Its portrait by digest, if it has one."""


def write_character(system: System, known: Content, one: Combatant, portrait: bytes | None, syntax: Syntax) -> str:
    """A combatant's file. `known` is what its side may know, so that the file holds none of the GM's secrets."""
    sheet = replace(current_sheet(one), name=one.name, conditions=(), picture=one.sheet.picture if portrait else None)
    raw = {"rules": system.name, "character": written(sheet, without=_OF_ONE_TABLE)}
    for section, by_id in asdict(only(known, named_by(sheet))).items():
        raw[section] = {key: _definition(section, key, msgspec.to_builtins(thing)) for key, thing in by_id.items()}
    if portrait and sheet.picture:
        raw["pictures"] = {sheet.picture: b64encode(portrait).decode()}
    return text_of({key: value for key, value in raw.items() if value}, syntax)


def read_character(content: bytes, system: System) -> Character:
    """Reads a file for a table with these rules. It is JSON if it starts with a brace, whatever it is called."""
    text = utf8(content)
    raw = parsed(text, "json" if text.lstrip().startswith("{") else "toml")
    if not is_character(raw):
        whole = isinstance(raw, dict) and "combatants" in raw
        raise UnusableFile("it is an encounter, not a character" if whole else "it has no `[character]`")
    if isinstance(rules := raw.get("rules"), str) and rules != system.name:
        raise UnusableFile(f"it is for the rules {quoted(rules)}, and this table plays {quoted(system.name)}")
    return character_from(raw)


def is_character(raw: Any) -> bool:
    return isinstance(raw, dict) and "character" in raw


def character_from(raw: Raw) -> Character:
    """Reads a parsed file. Whatever it says of a side, a place or the GM's notes is dropped."""
    if not isinstance(raw.get("rules"), str):
        raise UnusableFile("it does not say which `rules` it is for")
    system = system_named(raw["rules"])
    names = system.content.__struct_fields__
    check_keys(raw, (*_KEYS, *names), "top level")
    sections = {name: read(system, raw.get(name, {}), dict[str, Raw], name) for name in names}
    sections["sheets"] = {key: _without(it, _NOT_OF_A_TEMPLATE) for key, it in sections["sheets"].items()}
    content = content_from(system, sections)
    own = _without(read(system, raw["character"], Raw, "the character"), _OF_ONE_TABLE)
    embedded = read(system, raw.get("pictures", {}), dict[str, str], "pictures")
    if isinstance(own.get("picture"), str) and own["picture"] not in embedded:
        raise UnusableFile("its portrait is missing from `[pictures]`; is the file cut short?")
    attachments = Attachments(embedded, None)
    placed = {"id": "hero", "side": PARTY, "at": (0, 0)} | attachments.pictured(own)
    sheet = sheet_from(system, content, placed, "the character")
    return Character(system, sheet, only(content, named_by(sheet)), attachments.pictures)


def _definition(section: str, key: str, raw: Raw) -> Raw:
    usual = msgspec.to_builtins(implied(section, key))
    kept = _without(raw, _NOT_OF_A_TEMPLATE) if section == "sheets" else raw
    return {name: value for name, value in kept.items() if name == "name" or value != usual.get(name, ...)}


def _without(raw: Raw, keys: tuple[str, ...]) -> Raw:
    return {key: value for key, value in raw.items() if key not in keys}
