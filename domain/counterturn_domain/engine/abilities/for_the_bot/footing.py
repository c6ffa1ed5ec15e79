"""Which tile is the best to be on, for the hint of a walk or a teleport that an ability grants."""

from collections.abc import Iterable

from counterturn_domain.engine.abilities.casting.payment import price_of
from counterturn_domain.engine.abilities.for_the_bot.hazards import hazards
from counterturn_domain.engine.abilities.for_the_bot.worths import BLOW
from counterturn_domain.engine.abilities.outlines import outline_of
from counterturn_domain.engine.model.bearing import abilities_of
from counterturn_domain.engine.rulebook import G14
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system_parts.attacks import LONGEST_MELEE
from counterturn_domain.grid.geometry import Tile, steps_between

_SAFE_GAP = 20


def best_tile(scene: Scene, tiles: Iterable[Tile]) -> tuple[Tile, float]:
    """The best of these tiles and its own for the scene's combatant, with what it gains by being there.

    One who fights at arm's length wants to be next to an enemy, and anybody else a little way off.
    """
    me, harmful, reach = scene.me, hazards(scene), _longest_reach(scene)
    foes = [at for one in scene.state.fighters.values() if one.side != me.side and not one.down for at in one.tiles]

    def worth(tile: Tile) -> float:
        gap = 5 * min((steps_between(tile, at) for at in foes), default=0)
        too_far = 0.01 * max(0, gap - reach) + 0.15 * max(0, gap - reach - me.sheet.speed)
        too_near = 0.0
        if foes and reach > LONGEST_MELEE:
            too_near = BLOW / 2 * (gap <= 5) + 0.02 * max(0, min(reach, _SAFE_GAP) - gap)
        return -too_far - too_near - BLOW / 2 * (tile in harmful)

    tile = max((me.at, *tiles), key=worth)
    return tile, worth(tile) - worth(me.at)


def _longest_reach(scene: Scene) -> int:
    """The reach of the weapon in hand, or of a harmful ability that can be paid for, if that is longer."""
    content, held = scene.state.content, scene.me.held("main")
    reaches = [content.weapons[held.what].range if held else 5]
    for owned in abilities_of(scene.state, scene.me):
        outline = outline_of(content, (owned.section, owned.id))
        if outline.wounds and outline.takes_target and not (outline.by_weapon or outline.ability.when):
            price = price_of(scene, outline.ability, outline.ability.rank)
            reaches += [] if any(price.objections(scene, G14)) else [outline.reach]
    return max(reaches)
