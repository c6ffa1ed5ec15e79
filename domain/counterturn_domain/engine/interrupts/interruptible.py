"""The base of the engine's frames that others may react to before they take effect."""

from msgspec.structs import replace

from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.reactions import reactions
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play


class Interruptible(Frame, kw_only=True):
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

    def run(self, play: Play) -> Frames:
        if not self.applies(play):
            return ()
        if not self.announced and (first := [one for each in self.triggers(play) for one in reactions(play, each)]):
            return [*first, replace(self, announced=True)]
        return self.take_effect(play)
