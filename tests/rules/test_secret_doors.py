"""Secret doors, keys, and the GM's changes to the map (G47, G49)."""

import json

import pytest

from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.importers.errors import UnusableFile
from tests.support.arena import Fight, Refusal, arena, refused
from tests.support.armory import rule

FOG = pytest.mark.parametrize("fog", [False, True])
ROOMS = """
. . # . .
. A + . B
. C # . .
"""
DOOR = (2, 1)
KEY = {"items": {"iron_key": {}}, "doors": [{"at": DOOR, "key": "iron_key"}]}


def rooms(drawing=ROOMS, **more):
    return arena(drawing, "counter-actions", **more)


def secret(**more):
    return rooms(doors=[{"at": DOOR, "secret": True}], **more)


def drawn(fog, details=(), **drawing):
    sheets = [{"id": "ada", "side": "party", "at": [1, 1]}, {"id": "bram", "side": "foes", "at": [4, 1]}]
    file = {"rules": "counter-actions", "fog": fog, "map": {"width": 5, "height": 3, **drawing}, "doors": details}
    file["combatants"] = [sheet | {"initiative": 9 - place} for place, sheet in enumerate(sheets)]
    fight = Fight(parse_encounter(json.dumps(file), "json"))
    fight.gm.start()
    return fight


def doors(fight, side="party"):
    return [(door.at, door.closed, door.locked) for door in fight.view(side).doors]


@rule("G47")
@FOG
def test_a_secret_door_is_a_wall_until_a_search_finds_it(fog):
    fight, plain = secret(fog=fog), rooms(ROOMS.replace("+", "#"), fog=fog)
    assert fight.view("party") == plain.view("party")
    assert fight.options("ada") == plain.options("ada")
    with pytest.raises(Refusal, match="There is no door at"):
        fight.ada.open(at=DOOR)
    fight.ada.search(dice=[7])
    assert fight.told("party")[-1] == "Ada finds a secret door at [2, 1]."
    fight.ada.open(at=DOOR)
    assert (doors(fight), DOOR in fight.view("party").map.solid) == ([(DOOR, False, False)], False)


@FOG
@pytest.mark.parametrize(
    ("walls", "span", "whole"),
    [
        ([[2, 3, 2, 2], [2, 0, 2, 1]], [2, 1, 2, 2], [2, 0, 2, 3]),
        ([[2, 0, 2, 0.95], [2, 2.08, 2, 3]], [2.02, 1, 2.02, 2], [2, 0, 2, 3]),
        ([[2, 0, 2, 3]], [2, 1, 2, 2], [2, 0, 2, 3]),
        ([[2, 0, 2.333, 1], [2.667, 2, 3, 3]], [2.333, 1, 2.667, 2], [2, 0, 3, 3]),
    ],
)
def test_a_secret_door_on_a_span_leaves_no_seam_in_its_wall(fog, walls, span, whole):
    fight = drawn(fog, [{"at": DOOR, "secret": True}], walls=walls, doors=[{"at": DOOR, "span": span}])
    assert fight.view("party") == drawn(fog, walls=[whole]).view("party")
    fight.ada.search(dice=[10])
    assert doors(fight) == [(DOOR, True, False)]


@FOG
def test_foes_use_a_secret_door_and_whoever_sees_it_open_knows_it_for_good(fog):
    fight = secret(fog=fog)
    fight.ada.end_turn()
    fight.bram.move(path=[(3, 1)])
    fight.bram.open(at=DOOR)
    fight.gm.door(at=DOOR, to="closed")
    assert doors(fight) == [(DOOR, True, False)]


@FOG
def test_a_secret_door_that_is_opened_out_of_sight_stays_a_wall(fog):
    fight = arena("A # . + . B\n. . . # . .", doors=[{"at": (3, 0), "secret": True}], fog=fog)
    before = fight.view("party")
    fight.gm.door(at=(3, 0), to="open")
    assert (fight.view("party"), fight.told("party", last=1)) == (before, [])


def test_a_guest_who_plays_a_foe_has_to_find_secret_doors_too():
    fight = rooms()
    fight.seat("bram")
    fight.gm.door_details(at=DOOR, secret=True)
    fight.ada.end_turn()
    fight.bram.move(path=[(3, 1)])
    assert "open" not in [option.step["do"] for option in fight.options("bram", "bram")]


@FOG
def test_the_gm_reveals_a_secret_door_and_an_undo_makes_it_a_wall_again(fog):
    fight = secret(fog=fog)
    before = fight.view("party").map
    fight.gm.reveal_door(at=DOOR)
    assert doors(fight) == [(DOOR, True, False)]
    fight.gm.undo()
    assert (doors(fight), fight.view("party").map) == ([], before)


def test_a_secret_door_that_the_gm_reveals_out_of_sight_appears_on_the_explored_map():
    fight = arena("A + . + .", fog=True, doors=[{"at": (3, 0), "secret": True}])
    fight.ada.open(at=(1, 0))
    fight.ada.close(at=(1, 0))
    fight.gm.reveal_door(at=(3, 0))
    assert doors(fight) == [((1, 0), True, False), ((3, 0), True, False)]


@FOG
def test_whoever_carries_the_key_opens_a_locked_door_and_can_lock_it_again(fog):
    fight = arena(ROOMS, ada={"pack": ["iron_key"]}, fog=fog, **KEY)
    fight.gm.door(at=DOOR, to="locked")
    fight.ada.open(at=DOOR)
    assert "Ada unlocks it with the iron key." in fight.told("party")
    fight.ada.close(at=DOOR)
    fight.ada.lock(at=DOOR)
    assert doors(fight) == doors(fight, None) == [(DOOR, True, True)]


def test_under_fog_a_side_learns_of_a_lock_by_trying_it_and_an_allys_key_is_no_help():
    fight = rooms(cora={"pack": ["iron_key"]}, fog=True, **KEY)
    fight.gm.door(at=DOOR, to="locked")
    assert doors(fight) == [(DOOR, True, False)]
    fight.ada.open(at=DOOR)
    assert "locked" in fight.told("party")[-1]
    assert doors(fight) == [(DOOR, True, True)]
    assert "locked" in next(one.refused for one in fight.options("ada") if one.step["do"] == "open")


@pytest.mark.parametrize(
    ("door", "fault"),
    [
        ({"at": [1, 1]}, r"no door at \[1, 1\]; the nearest is at \[2, 1\]"),
        ({"at": DOOR, "key": "pin"}, "no such item"),
    ],
)
def test_details_of_a_door_or_a_key_that_is_not_there_are_refused(door, fault):
    with pytest.raises(UnusableFile, match=fault):
        rooms(doors=[door])


@rule("G49")
def test_a_new_wall_moves_whoever_stood_there_and_an_undo_puts_all_back():
    fight = rooms()
    before = fight.state
    fight.gm.reshape(solid=[(1, 1)], floor=[(2, 0)], difficult=[(2, 2), DOOR])
    plan = fight.state.board.plan
    assert (plan.solid, plan.difficult, plan.doors) == (((1, 1),), (DOOR, (2, 2)), ())
    assert fight.state.board.is_floor(fight.ada.at)
    fight.gm.undo()
    assert fight.state == before


def test_a_change_that_leaves_somebody_no_floor_or_changes_nothing_is_refused():
    fight = rooms("A B")
    for change in ({"solid": [(0, 0)]}, {"floor": [(0, 0)]}, {"solid": [(5, 5)]}, {"walls": [(1, 1, 1, 1)]}):
        with refused("G49"):
            fight.gm.reshape(**change)


def test_a_cut_takes_out_only_its_stretch_of_a_wall_and_a_door_can_hang_there():
    fight = drawn(False, walls=[[2, 0, 2, 3], [0, 1, 2, 1]])
    fight.gm.reshape(cut=[(2, 2, 2, 1)])
    assert sorted(fight.state.board.plan.walls) == [
        (0, 1000, 2000, 1000),
        (2000, 0, 2000, 1000),
        (2000, 2000, 2000, 3000),
    ]
    assert "bram" in fight.view("party").tokens
    fight.gm.add_door(span=(2, 1, 2, 2))
    assert ("bram" in fight.view("party").tokens, doors(fight)) == (False, [(DOOR, True, False)])
    fight.gm.remove_door(at=DOOR)
    assert ("bram" in fight.view("party").tokens, doors(fight)) == (True, [])


@FOG
def test_a_secret_door_that_the_gm_adds_to_a_wall_changes_nothing_for_the_party(fog):
    fight = rooms(fog=fog)
    before = fight.view("party")
    fight.gm.add_door(at=(2, 0), secret=True)
    assert (fight.view("party"), fight.told("party", last=1)) == (before, [])


def test_under_fog_a_side_learns_of_a_new_wall_when_it_sees_the_place():
    fight = arena("A + . . .", fog=True)
    fight.ada.open(at=(1, 0))
    fight.ada.close(at=(1, 0))
    fight.gm.reshape(solid=[(3, 0)])
    assert fight.view("party").map.solid == ()
    fight.ada.open(at=(1, 0))
    assert fight.view("party").map.solid == ((3, 0),)


def test_a_door_that_cuts_its_own_way_into_a_wall_is_undone_at_once():
    fight = drawn(False, walls=[[2, 0, 2, 3]])
    before = fight.state
    fight.gm.add_door(span=(2, 1, 2, 2), cut=True)
    assert sorted(fight.state.board.plan.walls) == [(2000, 0, 2000, 1000), (2000, 2000, 2000, 3000)]
    fight.gm.undo()
    assert fight.state == before


def test_hundreds_of_walls_are_cut_in_one_ruling():
    walls = [[2 + n / 100, 0, 2 + n / 100, 0.5] for n in range(200)]
    fight = drawn(False, walls=walls)
    fight.gm.reshape(cut=walls)
    assert fight.state.board.plan.walls == ()


@FOG
def test_what_lies_where_rock_is_put_goes_to_the_nearest_floor(fog):
    chests = [{"at": (2, 0), "coins": 5}, {"at": (1, 0), "coins": 7}]
    fight = arena(". . . A .", fog=fog, chests=chests, ada={"main_hand": "sword"})
    fight.gm.take(target="ada", what="sword", drop=True)
    fight.gm.reshape(solid=[(2, 0), (3, 0)])
    assert [item.at for item in fight.state.ground] == [(4, 0)]
    assert {chest.at: chest.coins for chest in fight.state.dungeon.chests} == {(1, 0): 7, (0, 0): 5}
    assert [item.at for item in fight.view("party").ground] == [(4, 0)]
