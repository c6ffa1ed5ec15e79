"""Doors that fill a tile, and doors that hang between tiles."""

import json

import pytest
from msgspec.structs import replace

from counterturn_domain.grid.board import Board
from counterturn_domain.grid.floor_plan import Door, FloorPlan
from counterturn_server.importers.encounter_file import parse_encounter
from tests.support.arena import Fight, refused
from tests.support.armory import ap, ca, rule


@rule("G6")
def test_a_door_costs_two_ap_and_blocks_lines_only_while_closed():
    fight = ap("A + B", ada={"main_hand": "bow"})
    fight.ada.open(at=(1, 0))
    assert (fight.ada.ap, "bram" in fight.view("party").tokens) == (18, True)
    fight.ada.close(at=(1, 0))
    assert (fight.ada.ap, "bram" in fight.view("party").tokens) == (16, False)


@rule("G6", "C4")
def test_a_door_is_a_free_action():
    fight = ca("A + B")
    fight.ada.open(at=(1, 0))
    assert fight.ada.actions == 3
    fight.ada.close(at=(1, 0))
    assert fight.ada.actions == 2


@rule("G6")
def test_a_door_is_worked_from_a_corner_only_where_a_step_would_lead():
    with refused("G6"):
        ap("A # .\n. + B").ada.open(at=(1, 1))
    fight = ap("A . .\n. + B")
    fight.ada.open(at=(1, 1))
    assert fight.state.board.closed == ()


@rule("G6")
def test_a_door_does_not_close_on_anybody_even_the_down():
    fight = ap("A + B")
    fight.ada.open(at=(1, 0))
    fight.gm.place("bram", at=(1, 0))
    fight.gm.damage("bram", amount=99)
    with refused("G6"):
        fight.ada.close(at=(1, 0))


@rule("G6", "G9")
def test_a_door_swung_at_the_hidden_bumps_them_and_stays_open():
    fight = ap("A + B", bram={"hidden": True})
    fight.ada.open(at=(1, 0))
    fight.gm.place("bram", at=(1, 0))
    fight.ada.close(at=(1, 0))
    assert (fight.bram.hidden, fight.state.board.closed) == (False, ())


def hallway(at):
    """A thin wall runs between columns 2 and 3, with a door in row 1."""
    ada = {"id": "ada", "side": "party", "at": at, "initiative": 1, "bonus_ap": 20}
    file = parse_encounter(json.dumps({"rules": "action-points", "map": "......\n" * 3, "combatants": [ada]}), "json")
    walls = (3000, 0, 3000, 1000), (3000, 2000, 3000, 3000)
    plan = FloorPlan(6, 3, walls=walls, doors=(Door((3, 1), (3000, 1000, 3000, 2000)),))
    fight = Fight(replace(file, setup=replace(file.setup, board=Board(plan, closed=((3, 1),)))))
    fight.gm.start()
    return fight


@rule("G6")
@pytest.mark.parametrize("at", [(2, 0), (2, 1), (2, 2), (3, 0), (3, 1), (3, 2)])
def test_a_free_standing_door_is_worked_from_within_five_feet_on_either_side(at):
    fight = hallway(at)
    fight.ada.open(at=(3, 1))
    fight.ada.close(at=(3, 1))
    assert fight.ada.ap == 36


@rule("G6")
@pytest.mark.parametrize("at", [(1, 1), (4, 1)])
def test_a_free_standing_door_is_out_of_reach_a_tile_farther_off(at):
    with refused("G6"):
        hallway(at).ada.open(at=(3, 1))


@rule("G6", "G2")
@pytest.mark.parametrize("to", [(3, 0), (3, 1), (3, 2)])
def test_the_jambs_of_an_open_door_block_no_line(to):
    fight = hallway((2, 1))
    with refused("G2"):
        fight.ada.move(path=[to])
    fight.ada.open(at=(3, 1))
    fight.ada.move(path=[to])
    assert fight.ada.at == to


@rule("G6", "G2")
def test_the_wall_beside_an_open_door_still_blocks():
    fight = hallway((2, 0))
    fight.ada.open(at=(3, 1))
    with refused("G2"):
        fight.ada.move(path=[(3, 0)])
