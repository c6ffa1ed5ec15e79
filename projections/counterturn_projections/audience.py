"""An audience is whom a projection is for: one side, or the GM."""

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import CHAT, Contested, Event, KeyRotated, Refused
from counterturn_domain.engine.model.knowledge import known, seen_from_above, side_sees
from counterturn_domain.engine.model.seats import GM_SEAT, Seat
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.table import Table
from counterturn_domain.values import Value

_ALWAYS_TOLD = (*CHAT, Contested, KeyRotated)
_DEEDS = ev.Moved, ev.Rolled, ev.Judged, ev.Harmed, ev.Healed, ev.FlagSet, ev.Left, ev.TurnBegan, ev.TrapSprung


class Audience(Value):
    """An audience is all the seats of one side or, with no side, the GM. All that leaves the server passes it."""

    side: str | None = None
    plays: tuple[str, ...] = ()
    """In a replay, the combatants whose refusals it is told of. Live, a refusal is its sender's reply."""
    told_of: frozenset[str | None] | None = None
    """While the GM sets up, the only subjects whose events it is told of. None among them stands for no subject."""
    sees_all: bool = False
    """It also sees every creature, what each does, and the whole map. Other sides' numbers and plans stay secret."""

    def knows(self, state: Encounter) -> Encounter:
        """The encounter without what is secret from this audience."""
        if self.side is None:
            return state
        return seen_from_above(state, self.side) if self.sees_all else known(state, self.side, as_players=True)

    def sees(self, state: Encounter, one: Combatant) -> bool:
        return self.side is None or self.sees_all or side_sees(state, self.side, one)

    def trusted_by(self, one: Combatant | None) -> bool:
        """Whether it may know this combatant's numbers."""
        return self.side is None or (one is not None and one.side == self.side)

    def perceived(self, event: Event) -> bool:
        """Whether this audience may be told of an event."""
        if isinstance(event, Refused) and event.seat != GM_SEAT.id and event.who in self.plays:
            return True
        if self.told_of is not None and event.subject not in self.told_of and not isinstance(event, _ALWAYS_TOLD):
            return False
        return self.side is None or event.reached(self.side) or (self.sees_all and _is_visible(event))


def _is_visible(event: Event) -> bool:
    """Whether anybody who stood by would have perceived an event. What no side perceived is the GM's alone."""
    if not event.seen_by:
        return False
    if isinstance(event, ev.Declared):
        return isinstance(event.step, Declaration) and not event.step.secret
    if isinstance(event, ev.Marked | ev.Unmarked):
        return event.mark.public
    return isinstance(event, _DEEDS)


def audience_of(table: Table, seat: Seat) -> Audience:
    return Audience(None if seat.role == "gm" else table.side_of(seat), sees_all=seat.sees_all)
