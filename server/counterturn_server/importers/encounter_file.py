"""Reads an encounter file: one TOML or JSON document, with a setup and perhaps a script."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from counterturn_domain.engine.model.content import Setup
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.system import System
from counterturn_domain.values import Text
from counterturn_server.importers.attachments import Attachments
from counterturn_server.importers.bestiaries import system_that_reads, with_bestiary
from counterturn_server.importers.documents import LARGEST, Raw, Syntax, file_bytes, parsed, utf8
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.key_checks import check_keys, check_step
from counterturn_server.importers.pictures import Picture
from counterturn_server.importers.setups import read, setup_from
from counterturn_server.importers.universal_vtt import is_universal_vtt
from counterturn_server.systems import BROKEN, SYSTEMS, why_unavailable

__all__ = [
    "LARGEST",
    "EncounterFile",
    "ScriptStep",
    "UnusableFile",
    "encounter_from",
    "parse_encounter",
    "read_encounter",
]

_KEYS = ("title", "rules", "map", "map_file", "bestiary", "house_rules", "combatants", "script", "pictures")
_ABOUT_A_STEP = ("by", "dice", "reason")


class ScriptStep(Struct, frozen=True):
    """This is one step of a file's script, with the dice that it rolls if they are given."""

    by: str
    step: dict[str, Any]
    dice: tuple[int, ...] | None = None
    reason: str = ""


class EncounterFile(Struct, frozen=True):
    """This is an encounter file that has been read and checked."""

    system: System
    setup: Setup
    script: tuple[ScriptStep, ...]
    pictures: dict[str, Picture] = {}
    """Those that the setup names, by digest."""
    remarks: tuple[str, ...] = ()


def read_encounter(path: Path) -> EncounterFile:
    raw = parsed(utf8(file_bytes(path)), "json" if path.suffix.lower() == ".json" else "toml")
    return encounter_from(raw, path.parent)


def parse_encounter(text: str, syntax: Syntax) -> EncounterFile:
    """Reads an encounter from text. It opens no file, whatever the text names."""
    return encounter_from(parsed(text.removeprefix("\ufeff"), syntax))


def encounter_from(raw: Any, folder: Path | None = None) -> EncounterFile:
    """Reads a parsed document. Files that it names are looked for in `folder`, and refused without one."""
    if is_universal_vtt(raw):
        raise UnusableFile("it is a map, not an encounter; an encounter file can name it as its `map_file`")
    if system_that_reads(raw):
        raise UnusableFile(
            "it is a bestiary, not an encounter; drop it on the preparing page, or name it as a `bestiary`"
        )
    if not isinstance(raw, dict):
        raise UnusableFile("it must be one object, with `rules`, `map` and `combatants`")
    if "character" in raw:
        raise UnusableFile("it is a character, not an encounter; drop it on the preparing page, or load it on a sheet")
    rules = raw.get("rules")
    if isinstance(rules, str) and rules in BROKEN:
        raise UnusableFile(why_unavailable(rules))
    system = SYSTEMS.get(rules) if isinstance(rules, str) else None
    sections = [key for one in ([system] if system else SYSTEMS.values()) for key in one.content.__struct_fields__]
    if system or rules is None:  # The sections of rules that are not installed cannot be judged.
        check_keys(raw, (*_KEYS, *Dungeon.__struct_encode_fields__, *sections), "top level")
    if system is None:
        known = " or ".join(", ".join(map(repr, SYSTEMS)).rsplit(", ", 1))
        raise UnusableFile(f"`rules` must be {known}" + (f", not {rules!r}" if rules else ""))
    attachments = Attachments(read(system, raw.get("pictures", {}), dict[str, str], "pictures"), folder)
    setup = setup_from(system, with_bestiary(system, raw, attachments), attachments)
    steps: list[Raw] = read(system, raw.get("script", []), list[Raw], "script")
    script = tuple(_step(system, step, f"step {number}") for number, step in enumerate(steps, 1))
    unranked = [sheet.id for sheet in setup.combatants if sheet.initiative is None]
    if unranked and any(step.dice is not None for step in script):
        raise UnusableFile(f"a file with `dice` must give every `initiative`, and {unranked[0]} has none")
    return EncounterFile(system, setup, script, attachments.pictures, tuple(attachments.remarks))


def _step(system: System, raw: Raw, where: str) -> ScriptStep:
    if "do" not in raw:
        keys = {key for kind in system.steps.values() for key in kind.__struct_encode_fields__}
        check_keys(raw, ("do", *_ABOUT_A_STEP, *sorted(keys)), where)
    check_step(raw, system.steps, where, _ABOUT_A_STEP)
    if missing := next((key for key in ("by", "do") if key not in raw), None):
        raise UnusableFile(f"{where} has no `{missing}`")
    return ScriptStep(
        by=read(system, raw["by"], str, f"{where}'s `by`"),
        step={key: value for key, value in raw.items() if key not in _ABOUT_A_STEP},
        dice=read(system, raw["dice"], tuple[int, ...], f"{where}'s `dice`") if "dice" in raw else None,
        reason=read(system, raw.get("reason", ""), Text, f"{where}'s reason"),
    )
