"""Work in progress, as data: a restart or a replay finds it exactly where it stood."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Literal

from counterturn_domain.values import Value

if TYPE_CHECKING:
    from counterturn_domain.engine.play import Play

How = Literal["turn", "staging", "answer", "order", "readied", "ruling"]


class Act(Value):
    """A declaration or a ruling that is being resolved."""

    id: str
    """The event that records it."""
    who: str
    verb: str
    how: How
    waived: tuple[str, ...] = ()


class Result(Value):
    """What a rule needs to know of a roll."""

    who: str
    purpose: str
    natural: int
    total: int


class Frame(Value, tag_field="stage", kw_only=True):
    """One stage of a rule. A stage ends only where others may react, or must see a result."""

    essential: ClassVar[bool] = False
    """Whether it still runs when the GM abandons what is open, since the state would be wrong without it."""

    who: str
    chain: tuple[Act, ...] = ()
    """The acts that it lies within, outermost first. The engine fills this in."""
    kept: tuple[Result, ...] = ()
    """The rolls that it had made when it last had to wait."""

    def run(self, play: Play) -> Frames:
        """Returns what comes next, in order. It may run again from the top, if it asks or rolls and has to wait."""
        raise NotImplementedError

    def others(self) -> tuple[str, ...]:
        """Whom else it cannot do without: it is dropped if the GM removes one."""
        return ()


Frames = Sequence[Frame]
