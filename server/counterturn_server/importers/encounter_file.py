"""The encounter file: one TOML or JSON document, with a setup and perhaps a script."""

import json
import tomllib
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from counterturn_domain.engine.content import Setup
from counterturn_domain.engine.system import System
from counterturn_domain.systems import SYSTEMS
from counterturn_domain.values import Text
from counterturn_server.importers.setups import Raw, read, setup_from
from counterturn_server.importers.spelling import Unusable, check_keys, check_step

__all__ = ["EncounterFile", "ScriptStep", "Unusable", "parse_encounter", "read_encounter"]

LARGEST = 8 * 1024 * 1024
_ABOUT_A_STEP = ("by", "dice", "reason")


class ScriptStep(Struct, frozen=True):
    by: str
    step: dict[str, Any]
    dice: tuple[int, ...] | None = None
    reason: str = ""


class EncounterFile(Struct, frozen=True):
    system: System
    setup: Setup
    script: tuple[ScriptStep, ...]


def read_encounter(path: Path) -> EncounterFile:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST + 1)
    except OSError as error:
        raise Unusable(f"it cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise Unusable("it is not UTF-8 text; save it as UTF-8") from error
    return parse_encounter(text, "json" if path.suffix.lower() == ".json" else "toml")


def parse_encounter(text: str, syntax: Literal["toml", "json"]) -> EncounterFile:
    if len(text) > LARGEST:
        raise Unusable(f"it is larger than {LARGEST // 2**20} MB")
    try:
        raw = json.loads(text, object_pairs_hook=_unique) if syntax == "json" else tomllib.loads(text)
        json.dumps(raw, ensure_ascii=False, default=str).encode()  # JSON can spell half a character, and UTF-8 cannot.
    except (ValueError, RecursionError) as error:
        raise Unusable(f"it is not valid {syntax.upper()}: {error}") from error
    if not isinstance(raw, dict):
        raise Unusable("it must be one object, with `rules`, `map` and `combatants`")
    rules = raw.get("rules")
    system = SYSTEMS.get(rules) if isinstance(rules, str) else None
    sections = [key for one in ([system] if system else SYSTEMS.values()) for key in one.content.__struct_fields__]
    check_keys(raw, ("title", "rules", "map", "house_rules", "combatants", "script", *sections), "top level")
    if system is None:
        raise Unusable(f"`rules` must be {' or '.join(map(repr, SYSTEMS))}" + (f", not {rules!r}" if rules else ""))
    setup = setup_from(system, raw)
    steps: list[Raw] = read(system, raw.get("script", []), list[Raw], "script")
    script = tuple(_step(system, step, f"step {number}") for number, step in enumerate(steps, 1))
    unranked = [sheet.id for sheet in setup.combatants if sheet.initiative is None]
    if unranked and any(step.dice is not None for step in script):
        raise Unusable(f"a file with `dice` must give every `initiative`, and {unranked[0]} has none")
    return EncounterFile(system, setup, script)


def _unique(pairs: list[tuple[str, Any]]) -> Raw:
    raw: Raw = {}
    for key, value in pairs:
        if key in raw:
            raise ValueError(f"the key {key!r} is given twice")
        raw[key] = value
    return raw


def _step(system: System, raw: Raw, where: str) -> ScriptStep:
    if "do" not in raw:
        keys = {key for kind in system.steps.values() for key in kind.__struct_encode_fields__}
        check_keys(raw, ("do", *_ABOUT_A_STEP, *sorted(keys)), where)
    check_step(raw, system.steps, where, _ABOUT_A_STEP)
    if missing := next((key for key in ("by", "do") if key not in raw), None):
        raise Unusable(f"{where} has no `{missing}`")
    return ScriptStep(
        by=read(system, raw["by"], str, f"{where}.by"),
        step={key: value for key, value in raw.items() if key not in _ABOUT_A_STEP},
        dice=read(system, raw["dice"], tuple[int, ...], f"{where}.dice") if "dice" in raw else None,
        reason=read(system, raw.get("reason", ""), Text, f"{where}.reason"),
    )
