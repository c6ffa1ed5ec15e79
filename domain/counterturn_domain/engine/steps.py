"""A step is the `do` of a command, with its fields."""

from __future__ import annotations

from collections.abc import Mapping
from difflib import get_close_matches
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import ValidationError

from counterturn_domain.values import Value

if TYPE_CHECKING:
    from counterturn_domain.engine.system import System


class Rejected(Exception):
    """A command that never reaches the rules, and is never logged."""

    def __init__(self, fault: Literal["stale", "forbidden", "malformed", "dice"], text: str) -> None:
        super().__init__(text)
        self.fault = fault
        self.text = text


class Step(Value, tag_field="do"):
    hosted: ClassVar[bool] = False
    """Made by the server alone: no seat can send it."""

    @classmethod
    def do(cls) -> str:
        return str(cls.__struct_config__.tag)


def read_step(system: System, raw: Mapping[str, object]) -> Step:
    do = raw.get("do")
    kind = system.steps.get(do) if isinstance(do, str) else None
    if kind is None or kind.hosted:
        offered = [name for name, step in system.steps.items() if not step.hosted]
        raise Rejected("malformed", f"{system.name} has no step {str(do)[:40]!r}{suggestion(str(do), offered)} (G14).")
    try:
        return system.codec.convert(raw, kind)
    except ValidationError as error:
        cause, _, field = str(error).partition(" - at `$.")
        cause = cause.replace("Invalid enum value", "it cannot be").replace("Object missing required field", "it needs")
        whose = f"This {do}'s `{field}" if field else f"This `{do}`"
        raise Rejected("malformed", f"{whose} is wrong: {cause[:1].lower()}{cause[1:200]} (G14).") from error


def suggestion(word: str, known: list[str]) -> str:
    nearest = get_close_matches(word[:64].lower(), known, n=1)
    return f"; the nearest is {nearest[0]!r}" if nearest else ""
