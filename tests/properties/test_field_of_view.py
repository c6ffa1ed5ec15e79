"""The field of view agrees with `Board.clear`, tile for tile, and its outline with both."""

from itertools import pairwise, product
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from counterturn_domain.grid.board import Board, drawn
from counterturn_domain.grid.field_of_view import tiles_seen
from counterturn_domain.grid.floor_plan import Door, FloorPlan
from counterturn_domain.grid.geometry import center_line, steps_between
from counterturn_domain.grid.outlines import outline_seen
from counterturn_domain.grid.points import is_within
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_server.importers.universal_vtt import map_from

EXPORTS = sorted((Path(__file__).parents[3] / "shared" / "maps").glob("*.dd2vtt"))


def tiles_of(board):
    return [(x, y) for y, x in product(range(board.plan.height), range(board.plan.width))]


def scribbled(random):
    """Walls and doors that cross and meet, many of them on corners and centers, among solid tiles."""
    width, height, grain = random.randint(1, 12), random.randint(1, 12), random.choice((1, 250, 500, 1000))

    def point():
        return tuple(random.randrange(-1000, side * 1000 + 2000, grain) for side in (width, height))

    def near(x, y):
        return tuple(n + random.randrange(-2000, 2001, grain) for n in (x, y))

    walls, doors = [(*point(), *point()) for _ in range(random.randint(0, 3))], {}
    tiles = list(product(range(width), range(height)))
    for _ in range(random.randint(0, 5)):
        hinge = point()
        latch, at = near(*hinge), random.choice(tiles)
        walls += [(*near(*hinge), *hinge), (*latch, *near(*latch)), (*hinge, *latch)][: random.choice((2, 2, 3))]
        doors[at] = Door(at, (*hinge, *latch) if hinge != latch and random.random() < 0.8 else None)
    solid = tuple({random.choice(tiles) for _ in range(random.randint(0, 6))} - set(doors))
    plan = FloorPlan(width, height, solid=solid, walls=tuple(walls), doors=tuple(doors.values()))
    return Board(plan, closed=tuple(at for at in doors if random.random() < 0.3))


def check_tiles(board, random, eyes):
    tiles = tiles_of(board)
    for eye in eyes:
        clear, steps = [tile for tile in tiles if board.clear(eye, tile)], random.randint(0, 6)
        assert list(tiles_seen(board, eye)) == clear, (board, eye)
        assert list(tiles_seen(board, eye, steps)) == [it for it in clear if steps_between(eye, it) <= steps]


def edges(polygon):
    return [(*a, *b) for a, b in pairwise((*polygon, polygon[0]))]


def encloses(polygon, x, y):
    crossed = (a + (c - a) * (y - b) / (d - b) for a, b, c, d in edges(polygon) if (b > y) != (d > y))
    return sum(at > x for at in crossed) % 2 == 1


@pytest.mark.parametrize("seed", range(4))
def test_the_tiles_seen_are_those_with_a_clear_line(seed):
    random = Random(seed)
    for _ in range(60):
        board = scribbled(random)
        check_tiles(board, random, random.choices(tiles_of(board), k=6))


@pytest.mark.parametrize("export", EXPORTS, ids=lambda path: path.stem)
def test_so_they_are_on_an_exported_map_with_doors_open(export):
    random, board = Random(1), map_from({**msgspec.json.decode(export.read_bytes()), "image": ""}).board
    board = replace(board, closed=board.closed[::3])
    doorways = [tile for tile in tiles_of(board) if board.plan.doors_near(tile, 1)]
    check_tiles(board, random, random.choices(doorways, k=12) + random.choices(tiles_of(board), k=4))


def test_the_outline_encloses_the_centers_seen_and_no_other():
    random = Random(5)
    for _ in range(100):
        board = scribbled(random)
        board = replace(board, closed=tuple(board.plan.doors_by_tile))
        eye = random.choice(tiles_of(board))
        polygon, stretches = outline_seen(board, eye)
        assert bool(polygon) == board.clear(eye, eye)
        for tile in tiles_of(board) if polygon else ():
            center = center_line(tile, tile)[:2]
            grazes = any(is_within(center, edge, 3) for edge in edges(polygon))
            if not grazes and encloses(polygon, *center) != board.clear(eye, tile):
                assert not board.clear(eye, tile), (board, eye, tile)
                line = center_line(eye, tile)
                corners = [end for it in board.plan.barriers.on(tiles_of(board)) for end in (it[0][:2], it[0][2:])]
                assert any(is_within(corner, line, 1) for corner in corners), "only a wall seen edge on hides it"
        for stretch in stretches:
            assert all(is_within(end, stretch.whole, 2) for end in (stretch.part[:2], stretch.part[2:]))


def test_a_wall_is_seen_only_as_far_as_nothing_hides_it():
    wall, screen, window = (4000, 0, 4000, 5000), (2000, 2000, 2000, 3000), (3000, 0, 3000, 2500)
    board = Board(FloorPlan(9, 5, walls=(wall, screen, (6000, 0, 6000, 5000)), windows=(window,)))
    assert {(it.kind, it.part) for it in outline_seen(board, (0, 2)).stretches} == {
        ("wall", screen),
        ("wall", (4000, 0, 4000, 1333)),
        ("wall", (4000, 3667, 4000, 5000)),
        ("window", (3000, 0, 3000, 1667)),
    }


def test_the_faces_of_solid_tiles_and_doors_are_seen():
    seen = {(it.kind, it.tile) for it in outline_seen(drawn("###.\n#.+.\n###."), (1, 1)).stretches}
    assert seen == {("solid", (1, 0)), ("solid", (0, 1)), ("solid", (1, 2)), ("door", (2, 1))}


def test_a_tile_set_holds_nothing_past_the_ends_of_its_rows():
    tiles = TileSet.of(3, [(0, 1), (2, 0)])
    assert list(tiles) == [(2, 0), (0, 1)]
    assert tiles.among([(0, 0), (0, 1), (2, 0), (2, 9)]) == ((0, 1), (2, 0))
    assert not any(tile in tiles for tile in ((3, 0), (-1, 1), (0, -1), (0, 9)))
