"""The traps, zones and auras that a mover's side knows of, and that would do the mover harm."""

from collections.abc import Iterable

from counterturn_domain.engine.abilities.for_the_bot.appraisal import Appraiser
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.model.bearing import bears, immunity, label_of
from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.filters import CreatureFilter
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile, footprint


def hazards(scene: Scene) -> dict[Tile, str]:
    """Each place where the scene's combatant would bear something harmful, with the name of that."""
    return scene.remembered(hazards, _hazards)


def hazards_along(scene: Scene, path: tuple[Tile, ...]) -> tuple[tuple[Tile, str], ...]:
    """The harmful places of a path. The mover's own tile comes first, if it is one."""
    harmful = hazards(scene)
    return tuple([(tile, harmful[tile]) for tile in (scene.me.at, *path) if tile in harmful]) if harmful else ()


def _hazards(scene: Scene) -> dict[Tile, str]:
    state, me, found = scene.state, scene.me, dict[Tile, str]()

    def mark(name: str, tiles: Iterable[Tile]) -> None:
        corners = (at for x, y in tiles for at in footprint((x - me.size + 1, y - me.size + 1), me.size))
        found.update(dict.fromkeys(corners, name))

    def note(condition: str, tiles: Iterable[Tile]) -> None:
        mark(label_of(state.content, condition), tiles)

    for trap in state.dungeon.traps:
        if trap.armed and me.side not in trap.spares:
            mark(trap.name, trap.tiles)
    for zone in state.zones:
        if _harms(scene, zone.condition, zone.affects, state.fighters.get(zone.source or "")):
            note(zone.condition, zone.tiles)
    for one in state.fighters.values():
        for borne in bears(state, one) if one.marks and one.id != me.id and not one.down else ():
            if (aura := borne.definition.aura) and _harms(scene, aura.condition, aura.affects, one):
                note(aura.condition, state.space.tiles_within(one, aura.size))
    return found


def _harms(scene: Scene, condition: str, affects: CreatureFilter | None, source: Combatant | None) -> bool:
    state, me = scene.state, scene.me
    if source and Evaluator(scene.system, state, Context(me=source.id)).fits(affects, me.id) is False:
        return False
    return not immunity(state.content, me.all(ConditionMark), condition) and Appraiser(scene).bearing(condition, me) < 0
