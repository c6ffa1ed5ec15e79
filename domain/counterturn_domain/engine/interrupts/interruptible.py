"""The base of the engine's frames that others may react to before they take effect."""

from msgspec.structs import replace

from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.open_frames import OpenFrame, fresh_id
from counterturn_domain.engine.interrupts.reactions import awaited, reactions
from counterturn_domain.engine.interrupts.triggers import Observable
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play


class Interruptible(OpenFrame, kw_only=True):
    """A frame that first lets its triggers set off their reactions, and takes effect when those are over."""

    essential = True

    announced: bool = False
    """Whether the reactions have been had."""

    def applies(self, play: Play) -> bool:
        """Whether there is anything to do. It is asked again after the reactions."""
        return True

    def triggers(self, play: Play) -> list[Trigger]:
        """What is about to happen, for others to react to."""
        raise NotImplementedError

    def take_effect(self, play: Play) -> Frames:
        """Does the work, and returns what comes next."""
        raise NotImplementedError

    def occasion(self, play: Play) -> Occasion | None:
        triggers = [_opened(each, self.id) for each in self.triggers(play)] if self.applies(play) else ()
        return next((each.occasion() for each in triggers if isinstance(each, Observable)), None)

    def run(self, play: Play) -> Frames:
        if not self.applies(play):
            return ()
        if not self.announced and (wanted := [each for each in self.triggers(play) if awaited(play, type(each))]):
            own = fresh_id(play)
            if first := [one for each in wanted for one in reactions(play, _opened(each, own))]:
                return [*first, replace(self, announced=True, id=own)]
        return self.take_effect(play)


def _opened(trigger: Trigger, frame_id: str) -> Trigger:
    """The trigger, which names this frame if it leaves something open."""
    return replace(trigger, open=frame_id) if isinstance(trigger, Observable) and trigger.stays_open else trigger
