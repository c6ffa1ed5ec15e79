"""Whether a step has brought enemies into sight, which stops a move (G44)."""

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.fog.secrets import knows_the_secrets
from counterturn_domain.engine.model.knowledge import side_sees
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.rule import Objection
from counterturn_domain.engine.rulebook import G44


def sighting(before: Encounter, after: Encounter, mover: Combatant) -> Objection | None:
    """Why the mover stops, if its step has shown it an enemy that its side did not see, or shown it to the party.

    In a fight, only an enemy whom the step wakes counts. A hidden watcher stops nobody, since that would give it away.
    """
    sees, exploring = after.space.sees, after.phase == "exploring"
    if not exploring and knows_the_secrets(after, mover.side):
        return None
    waiting = (after.fighters[who] for who in after.dormant)
    for other in after.fighters.values() if exploring else (one for one in waiting if sees(one, mover)):
        met = other.side != mover.side and not (other.down or other.surrendered) and sees(mover, other)
        if met and not side_sees(before, mover.side, other):
            return G44.forbids(f"{other.name} has come into sight")
    if exploring and side_sees(after, PARTY, mover) and not side_sees(before, PARTY, before.fighters[mover.id]):
        return G44.forbids(f"{mover.name} has stepped into view")
    return None
