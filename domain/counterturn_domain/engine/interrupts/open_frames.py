"""Frames that stay open while others react, so that an ability can change or cancel what is about to happen."""

from typing import Literal, Self

from msgspec.structs import replace

from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.model.amounts import Scale
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objection, Objections, Term
from counterturn_domain.values import Value


class Alteration(Value, kw_only=True):
    """A `change` effect once its dice are rolled and its roles are filled."""

    label: str
    """The name of the ability that makes it."""
    add: Term | None = None
    type: str | None = None
    scale: Scale | None = None
    luck: Term | None = None
    reroll: bool = False
    outcome: Literal["hit", "miss", "pass", "fail"] | None = None
    target: str | None = None


class OpenFrame(Frame, kw_only=True):
    """A frame that waits on the stack beneath the reactions to it. Their occasions name it by its `id`."""

    id: str = ""

    def occasion(self, play: Play) -> Occasion | None:
        """What it is about to bring about, as things now stand. None if that is no longer going to happen."""
        return None

    def change_objections(self, play: Play, alteration: Alteration) -> Objections:
        """Why it cannot be changed in this way."""
        return ()

    def changed(self, play: Play, alteration: Alteration) -> Self:
        """The frame that takes its place. It may roll, and emit events."""
        return self

    def canceled(self, play: Play, why: Objection) -> Frames:
        """Logs that it is stopped, and returns what runs in its place."""
        return [self]


def fresh_id(play: Play) -> str:
    """An id for the frame that the running stage opens. A stage opens at most one."""
    return f"{play.table.n}.{play.frames_run}"


def open_frame(play: Play, occasion: Occasion) -> OpenFrame | None:
    """The frame that an occasion is about, unless it has been canceled or has gone on."""
    for frame in play.stack if occasion.open else ():
        if isinstance(frame, OpenFrame) and frame.id == occasion.open:
            return frame
    return None


def present(play: Play, occasion: Occasion) -> Occasion | None:
    """An occasion after the reactions so far, or None if it is no longer going to happen (G18)."""
    if occasion.open is None:
        return occasion
    frame = open_frame(play, occasion)
    return frame.occasion(play) if frame else None


def substitute(play: Play, frame: OpenFrame, frames: Frames) -> None:
    """Puts frames in an open frame's place on the stack. A stage does this last, once it cannot have to wait."""
    place = next(place for place, one in enumerate(play.stack) if one is frame)
    play.stack[place : place + 1] = [replace(one, chain=frame.chain) for one in frames]
