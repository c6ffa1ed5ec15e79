"""Where the frightened will not go (S24)."""

from msgspec.structs import replace

from counterturn_domain.engine.model.bearing import bears
from counterturn_domain.engine.model.space import closest_tiles
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.rule import Objection
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile, steps_between
from counterturn_domain.srd5.vitals_rules import S24


def too_frightening(scene: Scene, tile: Tile) -> Objection | None:
    """The objection to a tile that is closer to what the mover fears than it is now."""
    me, known = scene.me, scene.state.fighters
    sources = (who for borne in bears(scene.state, me) if borne.id == "frightened" for who in borne.sources)
    for feared in (known[who] for who in sources if who in known and not known[who].dead):
        if _steps(replace(me, at=tile), feared) < _steps(me, feared):
            return S24.forbids(f"{me.name} is too frightened to move closer to {feared.name}")
    return None


def _steps(one: Combatant, other: Combatant) -> int:
    return steps_between(*closest_tiles(one, other))
