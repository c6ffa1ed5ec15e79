"""Where an area can be aimed, and warnings of whom it would catch there (G25)."""

from collections import defaultdict
from functools import cache

from msgspec.structs import replace

from counterturn_domain.engine.abilities.areas import spares_owner
from counterturn_domain.engine.abilities.casting.aiming import reach_in
from counterturn_domain.engine.abilities.outlines import Outline
from counterturn_domain.engine.forms import FormField, tile_among
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.mechanics.healing import nothing_to_heal
from counterturn_domain.engine.model.effects import Area
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.space import PLACED
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile, steps_between

_MOST_NAMED = 3


class AreaChoices:
    """The ways in which one ability's area could be aimed in a scene."""

    def __init__(self, scene: Scene, outline: Outline, area: Area) -> None:
        self._scene, self._outline, self._area = scene, outline, area
        self._harms = outline.intent == "harm"
        self._placed = area.shape in PLACED
        self._reach = reach_in(scene.system, scene.state, scene.me, outline, automatic=False) or 0

    def field(self) -> FormField:
        """Just the tiles that may be named, with a warning on each that would harm an ally or help an enemy."""
        space, me, area = self._scene.state.space, self._scene.me, self._area
        caught = defaultdict[object, list[str]](list)
        for one in self._to_be_spared():
            for tile in space.aims_catching(area, me, one):
                caught[tile].append(one.name)
        wording = cache(self._catching)
        warnings = tuple([(tile, wording(len(names), *names[:_MOST_NAMED])) for tile, names in caught.items()])
        if self._placed:
            field = tile_among("at", "Center", space.tiles_within(me, self._reach))
        else:
            field = tile_among("at", "Toward", [it for it in space.tiles_within(me, area.size) if it not in me.tiles])
        return replace(field, tried=False, warnings=warnings, deliberate=True, area=(area.shape, area.size))

    def warning_at(self, tile: Tile) -> str | None:
        """The warning that `field` puts on this tile."""
        inside = {one.id for one in self._scene.state.space.inside(self._area, self._scene.me, tile)}
        names = [one.name for one in self._to_be_spared() if one.id in inside]
        return self._catching(len(names), *names[:_MOST_NAMED]) if names else None

    def readied_warning(self) -> str | None:
        """What cannot be foreseen, if it is readied."""
        area = self._area
        if not self._harms or (area.affects and area.affects.relation in ("enemy", ("enemy",))):
            return None
        where = f"within {area.size} ft of where it lands" if area.shape == "burst" else "who is in its area"
        return f"It will also catch any ally {where}."

    def nobody_to_catch(self) -> str | None:
        """A warning, if however it is aimed it catches nobody whom it is meant for."""
        scene, outline = self._scene, self._outline
        if outline.lays_zone:
            return None
        if self._harms:
            meant = (one for one in self._near() if one.side != scene.me.side and not one.down)
            warning = "No enemy in sight is near enough to be caught."
        elif outline.only_heals and not outline.conditions:
            meant = (it for it in self._near() if it.side == scene.me.side and not nothing_to_heal(scene.system, it))
            warning = "No ally within its reach is hurt."
        else:
            return None
        return None if any(map(self._can_be_caught, meant)) else warning

    def _can_be_caught(self, one: Combatant) -> bool:
        space, me, reach = self._scene.state.space, self._scene.me, self._reach
        if not self._placed:
            return space.within(me, one, self._area.size)
        if space.within(me, one, reach):
            return True
        return any(space.within(me, tile, reach) for tile in space.aims_catching(self._area, me, one))

    def _near(self) -> list[Combatant]:
        """All who could be affected, and perhaps a few more. The dead do not count."""
        scene, area, me = self._scene, self._area, self._scene.me
        steps = (self._reach * self._placed + area.size) // 5
        fits, spared = Evaluator(scene.system, scene.state, Context(me=me.id)).fits, spares_owner(area) and me.id
        return [
            one
            for one in scene.state.fighters.values()
            if not one.dead and steps_between(me.at, one.at) < steps + max(me.size, one.size)
            if one.id != spared and fits(area.affects, one.id) is not False
        ]

    def _to_be_spared(self) -> list[Combatant]:
        if self._outline.intent is None:
            return []
        return [one for one in self._near() if (one.side == self._scene.me.side) == self._harms]

    def _catching(self, count: int, *first: str) -> str:
        named = (*first, f"{count - len(first)} more") if count > len(first) else first
        listed = f"{', '.join(named[:-1])} and {named[-1]}" if len(named) > 1 else named[0]
        return f"It would {'catch' if self._harms else 'heal' if self._outline.heals else 'help'} {listed}."
