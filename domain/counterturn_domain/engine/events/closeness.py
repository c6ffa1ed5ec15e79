"""Changes to what is known of where combatants are, with no map. A side learns of them from what it sees (G58)."""

from msgspec.structs import replace

from counterturn_domain.engine.model.closeness import Listing, Spot
from counterturn_domain.engine.model.event import Event, SubjectEvent
from counterturn_domain.engine.model.state import Encounter


class CloseSet(SubjectEvent, tag="close_set"):
    """A combatant is now close to just these others."""

    scope = "gm"

    others: tuple[str, ...] = ()

    def change(self, state: Encounter) -> Encounter:
        return replace(state, closeness=state.closeness.with_close(self.who, self.others))


class FightingSet(SubjectEvent, tag="fighting_set"):
    """A combatant has gone for a target or, with none, is fighting nobody."""

    scope = "gm"

    target: str | None = None

    def change(self, state: Encounter) -> Encounter:
        fighting = {who: target for who, target in state.closeness.fighting.items() if who != self.who}
        fighting |= {self.who: self.target} if self.target else {}
        return replace(state, closeness=replace(state.closeness, fighting=fighting))


class SpotsSet(Event, tag="spots_set"):
    """These are now the ends of the moves, and the aims of the areas, that are in progress."""

    scope = "gm"

    spots: tuple[Spot, ...] = ()
    listings: tuple[Listing, ...] = ()

    def change(self, state: Encounter) -> Encounter:
        return replace(state, closeness=replace(state.closeness, spots=self.spots, listings=self.listings))
