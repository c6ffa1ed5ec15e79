"""What a side knows of chests (G50)."""

from collections.abc import Callable

from counterturn_domain.engine.model.dungeon.chests import Chest
from counterturn_domain.engine.model.fog.secrets import carried_key
from counterturn_domain.engine.model.loot import holding, in_chest
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.grid.geometry import Tile


def chests_seen(state: Encounter, side: str, old: tuple[Chest, ...], seen: Callable[[Tile], bool]) -> tuple[Chest, ...]:
    """The chests in sight, as they look from outside, and the `old` ones elsewhere. Their tiles give their order."""
    in_sight = (_outside(state, side, chest) for chest in state.dungeon.chests if seen(chest.at))
    return tuple(sorted((*in_sight, *(chest for chest in old if not seen(chest.at))), key=lambda chest: chest.at))


def _outside(state: Encounter, side: str, chest: Chest) -> Chest:
    """A shut chest shows its lock to a side that has tried it, and then also whether that carries the key."""
    if chest.is_open:
        return holding(Chest(chest.at, chest.name, open=True, pile=chest.pile), in_chest(chest))
    if not (chest.locked and side in chest.tried_by):
        return Chest(chest.at, chest.name)
    carried = any(one.side == side and carried_key(state, one, chest.key) for one in state.fighters.values())
    return Chest(chest.at, chest.name, locked=True, key=chest.key if carried else None)
