"""Which tiles are unlit, what shines, and how far each combatant sees in the dark (G28, G43)."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import is_
from typing import Protocol

from counterturn_domain.engine.model.content import Content, HouseRules, Sheet, Supply
from counterturn_domain.engine.model.content_cache import per_content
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
    for one in state.fighters.values():
        radii = [shining(content).get(item.what, 0) for item in one.gear if item.lit]
        radii += [content.conditions[name].light for name in _conditions(content, one)]
        if radius := max(radii, default=0):
            yield Glow(one.tiles, radius, one.id)
    yield from (Glow((item.at,), shining(content).get(item.what, 0)) for item in state.ground if item.lit and item.at)


def lighting_of(state: Lightable) -> Lighting:
    """The lighting of an encounter. Rules ask about the same few states again and again, so the latest are cached."""
    sources = state.fighters, state.ground, state.dungeon, state.content, state.house_rules
    latest = _latest(state.board)
    for known, lighting in tuple(latest):
        if all(map(is_, known, sources)):
            return lighting
    board, dungeon, alternating = state.board, state.dungeon, state.house_rules.diagonals == "alternating"
    areas = ((0, 0, board.plan.width - 1, board.plan.height - 1),) if dungeon.dark else dungeon.darkness
    unlit = _left_dark(board, alternating, areas, dungeon.lights)
    for glow in glows(state):
        for tile in glow.tiles:
            unlit -= in_reach(board, alternating, tile, glow.radius)
    lighting = Lighting(unlit, {who: _dark_sight(state.content, one) for who, one in state.fighters.items()})
    latest.appendleft((sources, lighting))
    return lighting


@cached_on_board(most=1)
def _latest(board: Board) -> deque[tuple[tuple[object, ...], Lighting]]:
    return deque(maxlen=8)


@cached_on_board(most=16)
def _left_dark(board: Board, alternating: bool, areas: tuple[Rectangle, ...], lights: tuple[Light, ...]) -> TileSet:
    unlit = TileSet.of_rectangles(board.plan.width, areas)
    for light in lights:
        unlit -= in_reach(board, alternating, light.at, light.radius)
    return unlit


def _dark_sight(content: Content, one: _Bearer) -> int:
    granted = (content.conditions[name].dark_sight for name in _conditions(content, one))
    return max(ARMS_LENGTH, one.sheet.dark_sight, *granted)


def _conditions(content: Content, one: _Bearer) -> Iterable[str]:
    """The defined conditions that a combatant bears."""
    return (name for mark in one.marks if (name := mark.condition()) and name in content.conditions)
