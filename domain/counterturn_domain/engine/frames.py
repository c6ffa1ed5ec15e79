"""Frames: the stages that a rule runs in. They are stored while a prompt is open."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from counterturn_domain.engine.model.stack import StoredFrame

if TYPE_CHECKING:
    from counterturn_domain.engine.play import Play


class Frame(StoredFrame):
    """One stage of a rule, as data, so that it can wait in the log while somebody is asked.

    The engine keeps frames on a stack, and runs the top one. A stage ends only where others may react, or must see a
    result.
    """

    essential: ClassVar[bool] = False
    """Whether it still runs when the GM abandons what is open, since the state would be wrong without it."""

    def run(self, play: Play) -> Frames:
        """Does this stage, and returns the frames that come next, in order.

        If it asks or rolls and has to wait, it runs again from the top with the answer.
        """
        raise NotImplementedError


Frames = Sequence[Frame]
