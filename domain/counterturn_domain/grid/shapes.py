"""The tiles of a cone, a line and a square, before walls are thought of."""

from counterturn_domain.grid.geometry import Tile, steps_between


def in_cone(apex: Tile, toward: Tile, tile: Tile) -> bool:
    """Whether a tile's center lies in an endless cone that is everywhere as wide as it is far from its apex."""
    (aim_x, aim_y), (x, y) = _offset(apex, toward), _offset(apex, tile)
    along, across = aim_x * x + aim_y * y, abs(aim_x * y - aim_y * x)
    return along > 0 and 2 * across <= along


def on_line(start: Tile, toward: Tile, tile: Tile) -> bool:
    """Whether a tile follows `start` on the endless way through `toward`, which has one tile for each step."""
    (x, y), steps, step = _offset(start, toward), steps_between(start, toward), steps_between(start, tile)
    return steps > 0 and step > 0 and _offset(start, tile) == (_share(x, step, steps), _share(y, step, steps))


def on_wide_line(start: Tile, toward: Tile, tile: Tile, *, width: int) -> bool:
    """Whether a tile is on one of `width` lines that run side by side. An even number reach further right or down."""
    (x, y), asides = _offset(start, toward), range(-((width - 1) // 2), width // 2 + 1)
    shifted = ((tile[0], tile[1] - aside) if abs(x) >= abs(y) else (tile[0] - aside, tile[1]) for aside in asides)
    return any(on_line(start, toward, one) for one in shifted)


def in_square(center: Tile, side: int, tile: Tile) -> bool:
    """Whether a tile lies in a square of `side` tiles. One of an even side reaches further right and down."""
    return all(-((side - 1) // 2) <= away <= side // 2 for away in _offset(center, tile))


def _offset(start: Tile, end: Tile) -> Tile:
    return end[0] - start[0], end[1] - start[1]


def _share(whole: int, step: int, steps: int) -> int:
    """`step` of `steps` parts of a number, with halves rounded away from 0, so that mirrored lines are alike."""
    size = (2 * abs(whole) * step + steps) // (2 * steps)
    return size if whole > 0 else -size
