"""Changes to the turn order that leave every initiative as it is (G54)."""

from msgspec.structs import replace

from counterturn_domain.engine.model.event import SubjectEvent
from counterturn_domain.engine.model.state import Encounter


class Relisted(SubjectEvent, tag="relisted"):
    """A combatant is now listed right after another, or `before` it. The list settles ties in the turn order."""

    scope = "gm"

    beside: str
    before: bool = False

    def change(self, state: Encounter) -> Encounter:
        listed = [who for who in state.fighters if who != self.who]
        listed.insert(listed.index(self.beside) + (not self.before), self.who)
        return replace(state, fighters={who: state.fighters[who] for who in listed})


class TurnDelayed(SubjectEvent, tag="turn_delayed"):
    """A turn is broken off, and its combatant's place in this round is still to come."""

    cues = True

    def change(self, state: Encounter) -> Encounter:
        return replace(state, turn=None, passed=tuple(who for who in state.passed if who != self.who))
