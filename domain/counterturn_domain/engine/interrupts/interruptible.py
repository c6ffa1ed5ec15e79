"""The base of the engine's frames that others may react to before they take effect."""

from msgspec.structs import replace

from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.open_frames import OpenFrame, fresh_id
from counterturn_domain.engine.interrupts.reactions import reactions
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
        triggers = self._opened(play, self.id) if self.applies(play) else ()
        return next((each.occasion() for each in triggers if isinstance(each, Observable)), None)

    def run(self, play: Play) -> Frames:
        if not self.applies(play):
            return ()
        if not self.announced:
            own = fresh_id(play)
            if first := [one for each in self._opened(play, own) for one in reactions(play, each)]:
                return [*first, replace(self, announced=True, id=own)]
        return self.take_effect(play)

    def _opened(self, play: Play, own: str) -> list[Trigger]:
        """Its triggers, of which those that leave something open name this frame."""
        return [
            replace(each, open=own) if isinstance(each, Observable) and each.stays_open else each
            for each in self.triggers(play)
        ]
