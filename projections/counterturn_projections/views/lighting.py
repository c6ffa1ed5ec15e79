"""Builds the view's lights and shade."""

from counterturn_domain.engine.model.known_lighting import rectangles
from counterturn_domain.engine.model.lighting import glows, lighting_of
from counterturn_domain.engine.model.state import Encounter
from counterturn_projections.wire.lighting import Lighting, LightView


def lighting_view(state: Encounter, seen: Encounter, side: str | None) -> Lighting | None:
    """What `side`, which knows `seen`, is told of light. It is None while there is nothing to draw."""
    dungeon = state.dungeon
    if not (dungeon.dark or dungeon.darkness or seen.dungeon.lights):
        return None
    shade: tuple[tuple[int, int, int, int], ...] = ()
    if dungeon.dark or dungeon.darkness:
        unlit = lighting_of(state).unlit
        shade = rectangles(state.board, unlit if side is None else unlit & state.space.view_of(side))
    lights = [LightView(light.at, light.radius, standing=True) for light in seen.dungeon.lights]
    darkness = dungeon.darkness if side is None else ()
    if not (dungeon.dark or lights or shade or darkness):
        return None
    lights += [LightView(glow.tiles[0], glow.radius, standing=False) for glow in glows(seen)]
    return Lighting(dungeon.dark, tuple(lights), shade, darkness)
