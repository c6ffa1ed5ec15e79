"""Taking a combatant out of the encounter, be it by the GM's ruling or because its summons has ended."""

from msgspec.structs import replace

from counterturn_domain.engine.events import Left
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.interruptible import Interruptible
from counterturn_domain.engine.mechanics.turns import closing_turn, expiring
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play


def removal(state: Encounter, who: str) -> Frames:
    """The frames that remove a combatant."""
    return [*end_of_its_turns(state, who), Leave(who=who)]


def end_of_its_turns(state: Encounter, who: str) -> Frames:
    """The frames that end a combatant's turn, and all that is timed by its turns. Nobody reacts to them."""
    return [*_unannounced(closing_turn(state, who) if state.turn == who else ()), *timed_by(state, who)]


def timed_by(state: Encounter, who: str) -> Frames:
    """The frames that end what is timed by a combatant's turns."""
    return _unannounced(expiring(state, lambda until: until.who == who))


def _unannounced(frames: Frames) -> Frames:
    return [replace(one, announced=True) if isinstance(one, Interruptible) else one for one in frames]


class Leave(Frame, tag="leave"):
    """Takes a combatant off the table, once the marks that are timed by its turns have expired."""

    essential = True

    def run(self, play: Play) -> Frames:
        play.emit(Left(self.who))
        return ()
