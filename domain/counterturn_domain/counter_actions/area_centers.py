"""Where an area can be centered, and whom it would catch there (C35)."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.counter_actions.content import Power
from counterturn_domain.engine.forms import FormField, tile_among
from counterturn_domain.engine.mechanics.healing import nothing_to_heal
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile, steps_between

_MOST_NAMED = 3


def centers(scene: Scene, power: Power) -> FormField:
    """Just the tiles that a cast may name, with a warning on each that would harm an ally or heal an enemy."""
    space, caught = scene.state.space, defaultdict[object, list[str]](list)
    for one in _to_be_spared(scene, power):
        for tile in space.tiles_within(one, power.area or 0):
            caught[tile].append(one.name)
    warnings = tuple([(tile, _catching(power.harmful, tuple(names))) for tile, names in caught.items()])
    field = tile_among("at", "Center", space.tiles_within(scene.me, power.range))
    return replace(field, tried=False, warnings=warnings, deliberate=True)


def warning_at(scene: Scene, power: Power, center: Tile) -> str | None:
    """The warning that `centers` puts on this tile."""
    caught = [one.name for one in _to_be_spared(scene, power) if scene.state.space.within(one, center, power.area or 0)]
    return _catching(power.harmful, tuple(caught)) if caught else None


def nobody_to_catch(scene: Scene, power: Power) -> str | None:
    """A warning, if no center would catch anybody whom the area is meant for."""
    side = scene.me.side
    if power.harmful:
        meant = (one for one in _near(scene, power) if one.side != side and not one.down)
        warning = "No enemy in sight is near enough to be caught."
    elif power.heal and not power.condition:
        meant = (one for one in _near(scene, power) if one.side == side and not nothing_to_heal(scene.system, one))
        warning = "No ally within its reach is hurt."
    else:
        return None
    return None if any(_can_be_caught(scene, power, one) for one in meant) else warning


def _can_be_caught(scene: Scene, power: Power, one: Combatant) -> bool:
    space = scene.state.space
    if space.within(scene.me, one, power.range):
        return True
    return any(space.within(scene.me, tile, power.range) for tile in space.tiles_within(one, power.area or 0))


def _near(scene: Scene, power: Power) -> Iterable[Combatant]:
    """All who could be caught, and perhaps a few more. The dead do not count."""
    me, steps = scene.me, (power.range + (power.area or 0)) // 5
    living = (one for one in scene.state.fighters.values() if not one.dead)
    return (one for one in living if steps_between(me.at, one.at) < steps + max(me.size, one.size))


def _to_be_spared(scene: Scene, power: Power) -> list[Combatant]:
    if not (power.harmful or power.heal):
        return []
    return [one for one in _near(scene, power) if (one.side == scene.me.side) == power.harmful]


def _catching(harmful: bool, names: tuple[str, ...]) -> str:
    named = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else names
    listed = f"{', '.join(named[:-1])} and {named[-1]}" if len(named) > 1 else named[0]
    return f"It would {'catch' if harmful else 'heal'} {listed}."
