"""Lines on random maps, against slow and obvious geometry."""

from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from counterturn_domain.grid.board import Board, drawn
from counterturn_domain.grid.floor_plan import FloorPlan
from counterturn_domain.grid.geometry import UNIT, center_line, touch

SIDE = 6
TILES = list(product(range(SIDE), repeat=2))
seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)

drawings = st.lists(st.text(".....#+~", min_size=SIDE, max_size=SIDE), min_size=SIDE, max_size=SIDE)
on_or_off_the_grid = st.integers(0, 2 * SIDE).map(lambda half: half * UNIT // 2) | st.integers(-500, SIDE * UNIT + 500)


def meets_square(a, b, tile):
    """Clips the line between two centers to a closed square."""
    enter, leave = Fraction(0), Fraction(1)
    for axis in (0, 1):
        run = b[axis] - a[axis]
        if run == 0:
            if a[axis] != tile[axis]:
                return False
            continue
        edges = sorted(Fraction(2 * (tile[axis] - a[axis]) + side, 2 * run) for side in (-1, 1))
        enter, leave = max(enter, edges[0]), min(leave, edges[1])
    return enter <= leave


@seeded
@given(drawings)
def test_a_line_is_clear_both_ways_unless_it_touches_a_wall_or_a_closed_door(rows):
    board = drawn("\n".join(rows))
    blocks = [(x, y) for x, y in TILES if rows[y][x] in "#+"]
    floor = [tile for tile in TILES if tile not in blocks]
    for a, b in product(floor, repeat=2):
        assert board.clear(a, b) == (not any(meets_square(a, b, block) for block in blocks))


@seeded
@given(st.lists(st.tuples(*[on_or_off_the_grid] * 4), max_size=5))
def test_looking_walls_up_by_tile_misses_none(walls):
    board = Board(FloorPlan(SIDE, SIDE, walls=tuple(walls)))
    for a, b in product(TILES, repeat=2):
        assert board.clear(a, b) == (not any(touch(center_line(a, b), wall) for wall in walls))


def test_off_the_map_is_wall():
    board = drawn("..\n..")
    assert board.adjacent((0, 0)) == [(1, 0), (0, 1), (1, 1)]
    assert not board.clear((0, 0), (-1, 0))
