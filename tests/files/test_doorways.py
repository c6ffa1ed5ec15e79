"""Open doors can be walked through and closed ones cannot, wherever they are drawn."""

from itertools import pairwise, product
from math import cos, radians, sin
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from counterturn_domain.grid.geometry import center_line, neighbors, touch
from counterturn_domain.grid.points import beside
from counterturn_server.importers.maps import Drawing, DrawnDoor, board_from, dead_doors, drawing_of
from counterturn_server.importers.universal_vtt import read_map
from tests.support.arena import arena, refused

SHARED = Path(__file__).parents[3] / "shared" / "maps"
shared = pytest.mark.skipif(not SHARED.is_dir(), reason=f"REAL MAP EXPORTS ARE NOT TESTED: there is no {SHARED}")
EXPORTS = {
    "dungeondraft-0.2-origin0": (10, 10, 1, 1),
    "dungeondraft-0.3-cropped": (10, 10, 1, 1),
    "alchemist-rooms-no-image": (21, 14, 6, 13),
    "dungeondraft-crop-of-a-large-map": (10, 12, 4, 0),
}
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def export(name):
    return read_map((SHARED / f"{name}.dd2vtt").read_bytes()).board


def only_open(board, *doors):
    return replace(board, closed=tuple(door.at for door in board.plan.doors if door not in doors))


def reachable(board, start, among=None):
    found, frontier = {start}, [start]
    while frontier:
        fresh = {tile for tile in board.adjacent(frontier.pop()) if among is None or tile in among} - found
        found |= fresh
        frontier += fresh
    return found


def divided(x, y, degrees, *marks, cut=True):
    """A wall right across a map, through (x, y), with a door between each two marks along it."""

    def at(distance):
        return x + distance * cos(radians(degrees)), y + distance * sin(radians(degrees))

    walls = ((*at(-9), *at(marks[0])), (*at(marks[-1]), *at(9))) if cut else ((*at(-9), *at(9)),)
    doors = tuple(DrawnDoor(span=(*at(a), *at(b))) for a, b in pairwise(marks))
    far = 2.5 * sin(radians(degrees)), -2.5 * cos(radians(degrees))
    sides = [(int(x + way * far[0]), int(y + way * far[1])) for way in (1, -1)]
    return board_from(Drawing(8, 8, walls=walls, doors=doors)), *sides


places = st.sampled_from([3.5, 3.75, 4.0, 4.5]) | st.floats(3.5, 4.5)
angles = st.sampled_from([0, 45, 90, 135]) | st.integers(0, 359)
widths = st.sampled_from([0.25, 0.5, 1, 2]) | st.floats(0.15, 2)


@seeded
@given(places, places, angles, widths, st.booleans(), st.booleans())
@example(4.5, 3.75, 89.9, 0.336, False, True)  # The wall misses the tiles' centers by a hair.
def test_any_door_in_any_wall_is_a_way_through_just_while_it_is_open(x, y, degrees, width, double, cut):
    marks = (-width, 0, width) if double else (-width / 2, width / 2)
    board, here, there = divided(x, y, degrees, *marks, cut=cut)
    assert len(board.plan.doors_by_tile) == len(marks) - 1
    assert there not in reachable(board, here) and here not in reachable(board, there)
    for door in board.plan.doors:
        assert there in reachable(only_open(board, door), here)
        assert here in reachable(only_open(board, door), there)


def test_a_jamb_leads_only_through_the_door_and_not_into_the_rock_beside_a_corridor():
    walls = (3, 0, 3, 1), (3, 2, 3, 3), (3, 1, 6, 1), (3, 2, 6, 2)
    board = board_from(Drawing(6, 3, walls=walls, doors=(DrawnDoor(span=(3, 1, 3, 2), state="open"),)))
    assert {tile for tile in reachable(board, (0, 0)) if tile[0] >= 3} == {(3, 1), (4, 1), (5, 1)}
    assert board.can_step((2, 0), (3, 1))
    assert not board.clear((2, 1), (3, 0))


def test_a_closed_door_that_just_misses_its_frame_still_shuts():
    walls = (3, 0, 3, 1.47), (3, 2.53, 3, 4)
    board = board_from(Drawing(6, 4, walls=walls, doors=(DrawnDoor(span=(3, 1.53, 3, 2.47)),)))
    assert (3, 1) not in reachable(board, (0, 0))
    assert board.plan.doors and only_open(board, *board.plan.doors).can_step((2, 1), (3, 1))


def test_doors_that_crowd_one_tile_each_get_a_name_of_their_own():
    doors = (DrawnDoor(span=(0, 0, 0.2, 0)),) * 8 + (DrawnDoor(span=(-5, 1, -4, 1)),)
    assert set(board_from(Drawing(3, 3, doors=doors)).plan.doors_by_tile) == set(product(range(3), repeat=2))


def test_a_door_in_the_edge_of_the_map_is_known_to_lead_nowhere():
    doors = DrawnDoor(span=(0, 1, 0, 2)), DrawnDoor(span=(2, 1, 2, 2))
    assert dead_doors(board_from(Drawing(4, 4, doors=doors))) == [(0, 1)]


def test_a_window_stops_steps_and_not_sight():
    board = board_from(Drawing(2, 1, windows=((1, 0, 1, 1),)))
    assert (board.clear((0, 0), (1, 0)), board.can_step((0, 0), (1, 0))) == (True, False)


@pytest.mark.parametrize("span", [[2.5, 1, 2.5, 2], [2.5, 1.6, 2.5, 2.3]], ids=["through a center", "between centers"])
def test_a_door_in_a_wall_through_tile_centers_does_not_close_on_who_passes(span):
    walls = [[2.5, 0, 2.5, span[1]], [2.5, span[3], 2.5, 4]]
    fight = arena(". . . .\n. A . .", map={"width": 5, "height": 4, "walls": walls, "doors": [{"span": span}]})
    with refused("G3"):
        fight.ada.move(path=[(2, 1)])
    fight.ada.open(at=(2, 1))
    fight.gm.place("ada", at=(2, 1))
    with refused("G6"):
        fight.ada.close(at=(2, 1))
    fight.ada.move(path=[(3, 1)])
    fight.ada.close(at=(2, 1))
    assert fight.state.board.closed == ((2, 1),)


@shared
@pytest.mark.parametrize("name", EXPORTS)
def test_a_real_export_has_its_size_doors_and_windows(name):
    board = export(name)
    assert (board.plan.width, board.plan.height, len(board.plan.doors_by_tile), len(board.plan.windows)) == EXPORTS[
        name
    ]


@shared
@pytest.mark.parametrize("name", EXPORTS)
def test_in_a_real_export_walls_and_doors_block_both_ways_and_windows_only_steps(name):
    board = export(name)
    plan = board.plan
    shut = [*plan.walls, *(door.span for door in plan.doors)]
    blocked = 0
    for a in product(range(plan.width), range(plan.height)):
        for b in filter(plan.holds, neighbors(a)):
            line = center_line(a, b)
            if any(touch(line, wall) for wall in shut):
                blocked += 1
                assert not board.can_step(a, b) and not board.clear(a, b)
            elif any(touch(line, window) for window in plan.windows):
                assert not board.can_step(a, b) and board.clear(a, b)
    assert blocked > 100


@shared
@pytest.mark.parametrize("name", EXPORTS)
def test_in_a_real_export_each_door_is_a_way_through_just_while_it_is_open(name):
    drawing = drawing_of(export(name))
    retyped = tuple(DrawnDoor(span=window) for window in drawing.windows)
    board = board_from(replace(drawing, windows=(), doors=drawing.doors + retyped))
    for door in board.plan.doors:
        opened, shut = only_open(board, door), only_open(board)
        around = [door.at, *neighbors(door.at)]
        side = {tile: beside(door.span, center_line(tile, tile)[:2]) for tile in around}
        steps = [(a, b) for a, b in product(around, repeat=2) if side[a] < 0 < side[b]]
        assert any(opened.can_step(a, b) and opened.can_step(b, a) and not shut.can_step(a, b) for a, b in steps), door
        assert not any(shut.can_step(a, b) for a, b in steps if touch(center_line(a, b), door.span))


@shared
def test_a_cropped_export_has_the_same_walls_and_doors_and_closes_its_object():
    whole, cropped = export("dungeondraft-0.2-origin0"), export("dungeondraft-0.3-cropped")
    walls, outline = cropped.plan.walls[: len(whole.plan.walls)], cropped.plan.walls[len(whole.plan.walls) :]
    assert (walls, cropped.plan.doors, cropped.closed) == (whole.plan.walls, whole.plan.doors, whole.closed)
    assert outline[0][:2] == outline[-1][2:]
