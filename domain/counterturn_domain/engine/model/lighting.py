"""Which tiles are unlit, what shines, and how far each combatant sees in the dark (G28, G43)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Protocol

from counterturn_domain.engine.model.content import Content, HouseRules, Sheet, Supply
from counterturn_domain.engine.model.content_cache import per_combatant, per_content, per_state
from counterturn_domain.engine.model.definitions import Gear
from counterturn_domain.engine.model.dungeon.lights import Light
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.model.space import ARMS_LENGTH, Body
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.grid.reach import in_reach
from counterturn_domain.grid.tile_sets import Rectangle, TileSet
from counterturn_domain.values import Value


class _Thing(Protocol):
    @property
    def what(self) -> str: ...
    @property
    def at(self) -> Tile | None: ...
    @property
    def lit(self) -> bool: ...


class _Mark(Protocol):
    def condition(self) -> str | None: ...


class _Bearer(Body, Protocol):
    @property
    def sheet(self) -> Sheet: ...
    @property
    def gear(self) -> Sequence[_Thing]: ...
    @property
    def marks(self) -> Sequence[_Mark]: ...


class Lightable(Protocol):
    """What light needs to know of an encounter."""

    @property
    def board(self) -> Board: ...
    @property
    def dungeon(self) -> Dungeon: ...
    @property
    def content(self) -> Content: ...
    @property
    def house_rules(self) -> HouseRules: ...
    @property
    def fighters(self) -> Mapping[str, _Bearer]: ...
    @property
    def ground(self) -> Sequence[_Thing]: ...


class Glow(Value):
    """Light that comes from a creature, or from a thing on the ground."""

    tiles: tuple[Tile, ...]
    radius: int
    who: str | None = None


class Lighting(Value):
    """The light in one state of an encounter that has darkness."""

    unlit: TileSet
    dark_sight: dict[str, int]
    """By id, the feet within which a combatant sees what is unlit."""


@per_content
def shining(content: Content) -> dict[str, int]:
    """By id, how far each thing that can be lit shines."""
    things = (pair for _, section in content.sections() for pair in section.items())
    return {key: it.light for key, it in things if isinstance(it, Gear | Supply) and it.light}


def glows(state: Lightable) -> Iterator[Glow]:
    """All that shines, besides the lights that stand on the map."""
    content = state.content
    for who, radius in _radii(state).items():
        yield Glow(state.fighters[who].tiles, radius, who)
    yield from (Glow((item.at,), shining(content).get(item.what, 0)) for item in state.ground if item.lit and item.at)


def lighting_of(state: Lightable) -> Lighting:
    """The lighting of an encounter."""
    sources = state.fighters, state.ground, state.dungeon, state.board, state.house_rules
    return per_state(state.content, Lighting, sources, lambda: _lighting(state))


def _lighting(state: Lightable) -> Lighting:
    board, dungeon, alternating = state.board, state.dungeon, state.house_rules.diagonals == "alternating"
    areas = ((0, 0, board.plan.width - 1, board.plan.height - 1),) if dungeon.dark else dungeon.darkness
    unlit = _left_dark(board, alternating, areas, dungeon.lights)
    for glow in glows(state):
        for tile in glow.tiles:
            unlit -= in_reach(board, alternating, tile, glow.radius)
    return Lighting(unlit, _dark_sights(state))


@cached_on_board(most=16)
def _left_dark(board: Board, alternating: bool, areas: tuple[Rectangle, ...], lights: tuple[Light, ...]) -> TileSet:
    unlit = TileSet.of_rectangles(board.plan.width, areas)
    for light in lights:
        unlit -= in_reach(board, alternating, light.at, light.radius)
    return unlit


@per_combatant
def _radii(state: Lightable, one: _Bearer) -> int:
    """How far a combatant shines, by what it has lit or by a condition."""
    content = state.content
    radii = [shining(content).get(item.what, 0) for item in one.gear if item.lit]
    radii += [content.conditions[name].light for name in _conditions(content, one)]
    return max(radii, default=0)


@per_combatant
def _dark_sights(state: Lightable, one: _Bearer) -> int:
    content = state.content
    granted = (content.conditions[name].dark_sight for name in _conditions(content, one))
    return max(ARMS_LENGTH, one.sheet.dark_sight, *granted)


def _conditions(content: Content, one: _Bearer) -> Iterable[str]:
    """The defined conditions that a combatant bears."""
    return (name for mark in one.marks if (name := mark.condition()) and name in content.conditions)
