"""Taking a combatant out of the encounter, be it by the GM's ruling or because its summons has ended."""

from msgspec.structs import replace

from counterturn_domain.engine.events import Left
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.interruptible import Interruptible
from counterturn_domain.engine.mechanics.turns import closing_turn, expiring
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play


def removal(state: Encounter, who: str) -> Frames:
    """The frames that remove a combatant. Its turn and what is timed by its turns end first, and nobody reacts."""
    frames = closing_turn(state, who) if state.turn == who else []
    frames += expiring(state, lambda until: until.who == who)
    return [
        *(replace(one, announced=True) if isinstance(one, Interruptible) else one for one in frames),
        Leave(who=who),
    ]


class Leave(Frame, tag="leave"):
    """Takes a combatant off the table, once the marks that are timed by its turns have expired."""

    essential = True

    def run(self, play: Play) -> Frames:
        play.emit(Left(self.who))
        return ()
