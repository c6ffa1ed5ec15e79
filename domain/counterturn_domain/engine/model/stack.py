"""The stored form of work in progress, so that a restart or a replay finds it exactly where it stood."""

from typing import ClassVar, Literal

from counterturn_domain.values import Value

How = Literal["turn", "staging", "answer", "order", "readied", "automatic", "ruling"]


class Cause(Value):
    """A declaration or a ruling that is being resolved, and so causes the events that follow."""

    id: str
    """The event that records it."""
    who: str
    verb: str
    how: How
    waived: tuple[str, ...] = ()
    ability: tuple[str, str] | None = None
    """The section and the id of the ability that it uses, if something set that off (G27)."""


class RollResult(Value):
    """What a rule needs to know of a roll."""

    who: str
    purpose: str
    natural: int
    total: int


class StoredFrame(Value, tag_field="stage", kw_only=True):
    """A frame as state and events hold it: its data alone. `Frame` adds the method that runs it."""

    last_sight: ClassVar[bool] = False
    """Whether one who has just gone down answers it by what they saw as they did."""

    who: str
    chain: tuple[Cause, ...] = ()
    """The steps that it lies within, outermost first. The engine fills this in."""
    kept: tuple[RollResult, ...] = ()
    """The rolls that it had made when it last had to wait."""

    def others(self) -> tuple[str, ...]:
        """The combatants besides `who` that it needs. It is dropped if the GM removes one."""
        return ()
