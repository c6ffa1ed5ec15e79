"""A map with its doors as they stand."""

from counterturn_domain.grid.geometry import Tile, footprint, neighbors, steps_between
from counterturn_domain.grid.plan import Door, Plan
from counterturn_domain.values import Value

LONGEST_SIDE = 200


class Board(Value):
    plan: Plan
    closed: tuple[Tile, ...] = ()
    locked: tuple[Tile, ...] = ()

    def clear(self, a: Tile, b: Tile) -> bool:
        """G2: the one test for steps, sight, reach and range."""
        if not (self.plan.holds(a) and self.plan.holds(b)):
            return False
        doors = self.plan.crossing(a, b) if a <= b else self.plan.crossing(b, a)
        return doors is not None and (not doors or doors.isdisjoint(self.closed))

    def is_floor(self, tile: Tile) -> bool:
        if not self.plan.holds(tile) or tile in self.plan.solid_tiles:
            return False
        door = self.plan.doors_by_tile.get(tile)
        return door is None or door.span is not None or tile not in self.closed

    def fits(self, at: Tile, size: int) -> bool:
        """G5: all of a footprint is floor, and no wall runs through it."""
        tiles = footprint(at, size)
        return all(map(self.is_floor, tiles)) and all(self.clear(at, tile) for tile in tiles[1:])

    def can_step(self, start: Tile, end: Tile, size: int = 1) -> bool:
        """G3, G5."""
        return (
            steps_between(start, end) == 1
            and self.fits(end, size)
            and all(map(self.clear, footprint(start, size), footprint(end, size)))
        )

    def adjacent(self, at: Tile, size: int = 1) -> list[Tile]:
        """In reading order."""
        return [tile for tile in neighbors(at) if self.can_step(at, tile, size)]


def drawn(drawing: str) -> Board:
    """Reads `#` wall, `.` floor, `~` difficult ground and `+` closed door. Raises ValueError."""
    rows = [row.strip() for row in drawing.strip().splitlines()]
    if not rows:
        raise ValueError("the map is empty")
    if max(len(rows), len(rows[0])) > LONGEST_SIDE:
        raise ValueError(f"the map is {len(rows[0])} by {len(rows)} tiles, and the most is {LONGEST_SIDE} a side")
    tiles: dict[str, list[Tile]] = {sign: [] for sign in "#.~+"}
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            if sign not in tiles:
                raise ValueError(f"the map has {sign!r} at [{x}, {y}]; it takes only # . ~ and +")
            tiles[sign].append((x, y))
        if len(row) != len(rows[0]):
            raise ValueError(f"row {y + 1} of the map has {len(row)} tiles, and the first has {len(rows[0])}")
    doors = tuple(map(Door, tiles["+"]))
    plan = Plan(len(rows[0]), len(rows), solid=tuple(tiles["#"]), difficult=tuple(tiles["~"]), doors=doors)
    return Board(plan, closed=tuple(tiles["+"]))
