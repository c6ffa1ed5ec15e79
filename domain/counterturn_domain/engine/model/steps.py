"""Steps: what a command asks for, named by its `do`."""

from collections.abc import Mapping
from typing import ClassVar, Literal, Protocol

from msgspec import ValidationError

from counterturn_domain.engine.model.codec import Codec
from counterturn_domain.engine.rule import Objection
from counterturn_domain.error_messages import in_words, suggestion
from counterturn_domain.values import Value


class Rejected(Exception):
    """A command that never reaches the rules, and is never logged."""

    def __init__(self, fault: Literal["stale", "forbidden", "malformed", "dice"], text: str) -> None:
        super().__init__(text)
        self.fault = fault
        self.text = text


class DiceMoved(Rejected):
    """Somebody else has rolled since a command was sent, and nothing else is wrong with it. It may be sent again."""

    def __init__(self) -> None:
        super().__init__("stale", "Somebody else rolled dice as this was sent. Nothing was done: send it again.")


class Step(Value, tag_field="do"):
    """What a command asks for: a declaration, or a table command such as a ruling. Its tag is the command's `do`."""

    server_only: ClassVar[bool] = False
    """Made by the server alone: no seat can send it."""

    needs_map: ClassVar[bool] = False
    """Whether it is refused, and not offered, in an encounter with no map (G56)."""

    on_a_map: ClassVar[Objection | None] = None
    """Why it is refused, and not offered, on a map. Only a step that stands in for the map has this."""

    @classmethod
    def do(cls) -> str:
        return str(cls.__struct_config__.tag)


class KnowsSteps(Protocol):
    """What reading a step needs of a rule system."""

    @property
    def steps(self) -> Mapping[str, type[Step]]: ...
    @property
    def codec(self) -> Codec: ...


def read_step(system: KnowsSteps, raw: Mapping[str, object]) -> Step:
    """Reads what a seat sent as one of a rule system's steps. Raises `Rejected`, in words for the sender."""
    do = raw.get("do")
    kind = system.steps.get(do) if isinstance(do, str) else None
    if kind is None or kind.server_only:
        offered = [name for name, step in system.steps.items() if not step.server_only]
        unknown = f"These rules have no action or ruling called {str(do)[:40]!r}{suggestion(do, offered)}"
        raise Rejected("malformed", f"{unknown if do else 'That names no action or ruling'} (G14).")
    try:
        return system.codec.convert(raw, kind)
    except ValidationError as error:
        what, wrong = kind.do().replace("_", " ").capitalize(), in_words(error, kind=kind, raw=raw)
        raise Rejected("malformed", f"{what} cannot be used as written: {wrong} (G14).") from error
