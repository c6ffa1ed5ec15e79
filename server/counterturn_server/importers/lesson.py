"""Loads the newcomer's first fight, and its hints."""

from functools import cache
from importlib.resources import files

import msgspec

from counterturn_projections.wire.lobby import LessonHint
from counterturn_server.importers.encounter_file import EncounterFile, parse_encounter

_FOLDER = files("counterturn_server") / "examples" / "lesson"


class Advice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """This is what the newcomer is told: hints during the fight, and which example to try after it."""

    hints: tuple[LessonHint, ...]
    next_example: str


@cache
def first_fight() -> EncounterFile:
    return parse_encounter((_FOLDER / "fight.toml").read_text(encoding="utf-8"), "toml")


def advice() -> Advice:
    return msgspec.toml.decode((_FOLDER / "hints.toml").read_bytes(), type=Advice)
