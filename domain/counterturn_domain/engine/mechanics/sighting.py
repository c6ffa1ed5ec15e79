"""Whether a step has brought enemies into sight, which stops a move while exploring (G44)."""

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.exploring_rules import G44
from counterturn_domain.engine.model.knowledge import side_sees
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.rule import Objection


def sighting(before: Encounter, after: Encounter, mover: Combatant) -> Objection | None:
    """Why the mover stops, if its step has shown it an enemy that its side did not see, or shown it to the party.

    A hidden watcher stops nobody, since that would give it away.
    """
    sees = after.space.sees
    for other in after.fighters.values():
        met = other.side != mover.side and not (other.down or other.surrendered) and sees(mover, other)
        if met and not side_sees(before, mover.side, other):
            return G44.forbids(f"{other.name} has come into sight")
    if side_sees(after, PARTY, mover) and not side_sees(before, PARTY, before.fighters[mover.id]):
        return G44.forbids(f"{mover.name} has stepped into view")
    return None
