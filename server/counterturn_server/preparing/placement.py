"""Chooses starting tiles: each side together, indoors if there is a room, and some steps from the others."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice, product
from math import dist

from msgspec.structs import replace

from counterturn_domain.engine.dungeon.reinforcements import comes_later
from counterturn_domain.engine.model.content import Sheet
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.geometry import Tile, footprint
from counterturn_domain.values import cached_property

_NEARBY = 150
"""The tiles that count as one scene."""
_SMALLEST_ROOM = 12
_ROOMS_TRIED = 20


class Placer:
    """A placer puts a draft's combatants on its map, and keeps track of the tiles that are taken."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._doors_closed = replace(board, closed=tuple(door.at for door in board.plan.doors))
        self._taken: dict[Tile, Sheet] = {}

    def stand(self, sheet: Sheet) -> str | None:
        """Puts it where its sheet says, or says why not."""
        if not self._board.fits(sheet.at, sheet.size):
            return f"{list(sheet.at)} is off the map, or in a wall or a closed door"
        if comes_later(sheet):
            return None
        if other := next(filter(None, map(self._taken.get, footprint(sheet.at, sheet.size))), None):
            return f"{other.name or other.id} is at {list(sheet.at)} already"
        self._take(sheet, sheet.at)
        return None

    def place(self, sheets: list[Sheet]) -> dict[str, Tile]:
        """Chooses a tile for each sheet, leaving out whoever fits nowhere."""
        places, too_large = {}, set[int]()
        for sheet in (sheet for sheet in sheets if self._room and sheet.size not in too_large):
            tiles = chain(self._breadth_first(self._side_start(sheet.side)), self._from_the_middle)
            if at := next((tile for tile in tiles if self._is_free(tile, sheet.size)), None):
                self._take(sheet, at)
                places[sheet.id] = at
            else:
                too_large.add(sheet.size)
        return places

    def _take(self, sheet: Sheet, at: Tile) -> None:
        self._taken |= dict.fromkeys(footprint(at, sheet.size), sheet)

    def _is_free(self, at: Tile, size: int) -> bool:
        return self._taken.keys().isdisjoint(footprint(at, size)) and self._board.fits(at, size)

    def _side_start(self, side: str) -> Tile:
        if ally := next((tile for tile, sheet in self._taken.items() if sheet.side == side), None):
            return ally
        if not self._taken:
            return min(self._room, key=lambda tile: (tile[0], abs(tile[1] - self._room[0][1])))
        scene = islice(self._breadth_first(next(iter(self._taken))), _NEARBY)
        return max(scene, key=lambda tile: min(dist(tile, other) for other in self._taken))

    @cached_property
    def _room(self) -> list[Tile]:
        """The room to start in: the largest enclosed one near the middle of the map, or else the largest there."""
        seen: set[Tile] = set()
        rooms: list[list[Tile]] = []
        starts = (tile for tile in self._from_the_middle if tile not in seen and self._doors_closed.fits(tile, 1))
        for start in islice(starts, _ROOMS_TRIED):
            rooms.append(list(islice(self._breadth_first(start), _NEARBY)))
            seen.update(rooms[-1])
        return max(
            rooms, key=lambda room: (len(room) >= _SMALLEST_ROOM and self._is_enclosed(room), len(room)), default=[]
        )

    def _is_enclosed(self, room: list[Tile]) -> bool:
        plan = self._board.plan
        return len(room) < _NEARBY and all(0 < x < plan.width - 1 and 0 < y < plan.height - 1 for x, y in room)

    @cached_property
    def _from_the_middle(self) -> list[Tile]:
        width, height = self._board.plan.width, self._board.plan.height
        return sorted(product(range(width), range(height)), key=lambda tile: dist(tile, (width // 2, height // 2)))

    def _breadth_first(self, start: Tile) -> Iterator[Tile]:
        """The tiles that can be walked to through no door, nearest first."""
        seen, edge = {start}, deque([start])
        while edge:
            yield (tile := edge.popleft())
            onward = [step for step in self._doors_closed.adjacent(tile) if step not in seen]
            seen.update(onward)
            edge.extend(onward)
