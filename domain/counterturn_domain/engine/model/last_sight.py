"""What a combatant saw as it went down. An ability that answers its going down is offered and aimed by that (G26)."""

from msgspec.structs import replace

from counterturn_domain.engine.model.knowledge import known
from counterturn_domain.engine.model.state import Combatant, Encounter


def known_with_last_sight(state: Encounter, one: Combatant) -> Encounter:
    """What a combatant's side would know if that one could still see."""
    if not one.down:
        return known(state, one.side)
    seen = known(replace(state, fighters=state.fighters | {one.id: replace(one, down=False)}), one.side)
    return replace(seen, fighters=seen.fighters | {one.id: one})
