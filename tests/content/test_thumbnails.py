"""The lobby's picture of an encounter is small whatever the map, and shows no foe who hides."""

import msgspec

from counterturn_projections.views.thumbnail import thumbnail
from tests.support.arena import arena


def test_of_a_large_map_it_has_only_the_part_around_the_party():
    rows = [["#" if (x + y) % 2 and y % 4 == 0 else "." for x in range(120)] for y in range(120)]
    rows[90][100], rows[90][103], rows[1][1] = "A", "B", "D"
    small = thumbnail(arena("\n".join(map(" ".join, rows)), staging=True).state)
    left, top, width, height = small.window
    assert [pawn.name for pawn in small.pawns] == ["Ada", "Bram"]
    assert all(left <= x < left + width and top <= y < top + height for x, y in (pawn.at for pawn in small.pawns))
    assert len(msgspec.json.encode(small)) < 2_000


def test_a_hidden_foe_is_left_out():
    fight = arena("A . B . D")
    fight.gm.hide("bram")
    small = thumbnail(fight.state)
    assert ([pawn.name for pawn in small.pawns], small.status) == (["Ada", "Dov"], "Round 1")
