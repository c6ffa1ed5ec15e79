"""What a side has explored, and what it remembers."""

import pytest
from msgspec.structs import replace

from counterturn_domain.engine.commands.take_back import who_can_take_back
from counterturn_domain.engine.events import Remembered
from counterturn_domain.engine.events.remembering import memories_due, memories_outdated
from counterturn_domain.engine.model.knowledge import known
from counterturn_domain.engine.model.state import Zone
from counterturn_domain.grid.strips import tiles_of
from counterturn_projections.views.map_queries import area, routes
from counterturn_projections.wire.patching import diff, patched
from counterturn_server.importers.encounter_file import encounter_from
from counterturn_server.importers.encounter_writing import document_of
from counterturn_server.preparing.drafts import document, draft_of
from tests.support.arena import arena, refused
from tests.support.armory import rule, skip_to

ROOMS = """
# # # # # # # # # # # # #
# A . . # . . . # . . . #
# . . . + . ~ . + . B . #
# . . . # . . . # . . . #
# # # # # # # # # # # # #
"""
FIRST, SECOND, THIRD = ({(x, y) for x in range(left, left + 3) for y in (1, 2, 3)} for left in (1, 5, 9))
DOOR, FAR_DOOR = (4, 2), (8, 2)
FAST = {"speed": 60}


def rooms(**more):
    return arena(ROOMS, **{"fog": True, "ada": FAST} | more)


def explored(fight, side="party"):
    view = fight.view(side)
    return set(tiles_of(view.map.width, view.explored.tiles))


def doors(fight, side="party"):
    return {
        door.at: "locked" if door.locked else "closed" if door.closed else "open" for door in fight.view(side).doors
    }


def look_next_door(fight):
    fight.ada.move(path=[(2, 2), (3, 2)])
    fight.ada.open(at=DOOR)


def walled(**drawing):
    """Ada, in the top left corner of a map of thin walls."""
    return arena("A", fog=True, map={"width": 8, "height": 6, **drawing}, ada=FAST)


@rule("G36")
def test_a_side_is_sent_its_room_and_the_gm_everything():
    fight = rooms()
    assert explored(fight) == explored(fight, None) == FIRST
    assert max(x for x, _ in fight.view("party").map.solid) == 4
    assert (doors(fight), fight.view("party").map.difficult) == ({DOOR: "closed"}, ())
    assert (len(doors(fight, None)), fight.view().map.difficult) == (2, ((6, 2),))


@rule("G36")
def test_what_was_explored_is_remembered_as_it_was_last_seen():
    fight = rooms(bram={"main_hand": "sword"})
    fight.gm.door(at=FAR_DOOR, to="open")
    fight.gm.take("bram", what="sword", drop=True)
    look_next_door(fight)
    fight.gm.door(at=DOOR, to="closed")
    before = fight.view("party")
    assert doors(fight) == {DOOR: "closed", FAR_DOOR: "open"}
    assert ([item.at for item in before.ground], "bram" in before.tokens) == ([(10, 2)], False)

    skip_to(fight, "bram")
    fight.bram.pick_up(weapon="sword")
    fight.gm.door(at=FAR_DOOR, to="locked")
    after = fight.view("party")
    assert (after.ground, after.doors, after.map) == (before.ground, before.doors, before.map)
    assert not [line for line in fight.told("party") if "rules that" in line]

    fight.gm.door(at=DOOR, to="open")
    assert (doors(fight)[FAR_DOOR], len(fight.view("party").ground)) == ("closed", 1)
    fight.gm.door(at=FAR_DOOR, to="open")
    assert fight.view("party").ground == ()


@rule("G36")
def test_a_lock_is_found_by_trying_the_door():
    fight = rooms()
    fight.gm.door(at=DOOR, to="locked")
    look_next_door(fight)
    assert (doors(fight), fight.told("party", last=1)[-1]) == ({DOOR: "locked"}, "Ada finds the door locked.")
    assert fight.told("party", last=1)[-2] == "Ada tries a door."
    with refused("G6"):
        fight.ada.open(at=DOOR)
    fight.gm.door(at=DOOR, to="closed")
    fight.ada.open(at=DOOR)
    assert doors(fight)[DOOR] == "open"


@rule("G36", "G9")
@pytest.mark.parametrize("rules", ["action-points", "counter-actions"])
def test_a_path_into_the_unexplored_stops_at_the_first_obstacle_and_pays_for_no_more(rules):
    path = [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2)]
    blind, sighted = (arena("A . . # B\n# # . # #\n# # . # #", rules, fog=fog) for fog in (True, False))
    assert (0, 2) in {it.path[-1] for it in routes(blind.system, blind.table, blind.table.seats["gm"], "ada", ())}
    blind.ada.move(path=path)
    sighted.ada.move(path=path[:4])
    assert (blind.ada.at, blind.state.fighters["ada"].gauges) == ((2, 2), sighted.state.fighters["ada"].gauges)


@rule("G36")
def test_a_wall_is_known_only_as_far_as_it_was_seen():
    fight = walled(walls=[[2, 0, 2, 1], [2, 1, 2, 6], [0, 2, 8, 2]], windows=[[0, 4, 2, 4]])
    view = fight.view("party")
    assert (view.map.walls, view.map.windows) == (((0, 2000, 2000, 2000), (2000, 0, 2000, 2000)), ())
    assert (view.explored.squares, view.explored.outlines) == (((0, 0, 2), (0, 1, 2)), ())


@rule("G36")
def test_the_ground_is_shown_up_to_a_slanted_wall_and_no_further():
    shown = walled(walls=[[2.8, 0, 0, 2.8]]).view("party").explored
    assert shown.squares == ((0, 0, 1),)
    assert max(x + y for outline in shown.outlines for x, y in outline) == 2800
    assert ((2000, 0), (2800, 0), (2000, 800)) in shown.outlines


@rule("G36", "G7")
def test_a_wall_on_no_explored_tile_still_stops_a_line_from_ones_own():
    fight = arena("A . . . . B\nC . . . . .", fog=True)
    seen = known(fight.state, "party")
    blocked = replace(fight.state, board=replace(seen.board, plan=replace(seen.board.plan, solid=((3, 0),))))
    seen = replace(seen, sight=replace(seen.sight, truth=blocked.space))
    ada, bram = seen.fighters["ada"], seen.fighters["bram"]
    assert (seen.space.sees(ada, bram), seen.space.distance(ada, bram)) == (False, None)
    assert seen.space.sees(replace(ada, at=(1, 0)), bram)


@rule("G36")
def test_an_area_goes_by_the_known_map():
    fight = rooms()
    assert (8, 1) in area(fight.table, (7, 1), 5)
    assert set(area(fight.table, (2, 2), 30)) == FIRST


@rule("G36")
def test_a_zone_is_remembered_and_ones_own_shows_no_unexplored_ground():
    fight = rooms()
    look_next_door(fight)
    tiles = tuple(sorted(SECOND))
    state = replace(fight.state, zones=(Zone("z", "prone", tiles), Zone("mine", "prone", tiles, "ada", "party")))
    [due] = memories_due(state, ["party"])
    state = due.change(state)
    seen = tuple(sorted(SECOND & explored(fight)))
    assert [zone.tiles for zone in known(state, "party").zones] == [seen, seen]
    assert len(seen) < len(tiles)
    gone = replace(state, zones=())
    assert [zone.tiles for zone in known(replace(gone, board=rooms().state.board), "party").zones] == [seen]
    assert known(gone, "party").zones == ()


@pytest.mark.parametrize(("keys", "fog"), [({}, True), ({"fog": True}, True), ({"fog": False}, False)])
def test_fog_is_on_unless_the_file_turns_it_off_and_saving_keeps_that(keys, fog):
    file = encounter_from({"rules": "action-points", "map": "..", **keys})
    again = [encounter_from(raw) for raw in (document_of(file), document(draft_of(file)))]
    assert [it.setup.dungeon.fog for it in (file, *again)] == [fog] * 3


@rule("G36")
def test_a_wall_that_changes_out_of_sight_stays_as_it_was_until_it_is_seen_again():
    fight = rooms()
    look_next_door(fight)
    fight.ada.close(at=DOOR)
    before = fight.state
    plan = before.board.plan
    state = replace(before, board=replace(before.board, plan=replace(plan, solid=(*plan.solid, (7, 2)))))
    for event in memories_outdated(before, state):
        state = event.change(state)
    assert known(state, "party").board == known(before, "party").board
    opened = known(replace(state, board=replace(state.board, closed=(FAR_DOOR,))), "party")
    assert (7, 2) in opened.board.plan.solid


@rule("G36")
def test_foes_know_the_map_until_a_guest_plays_one_and_no_undo_gives_it_back():
    fight = rooms()
    skip_to(fight, "bram")
    fight.bram.move(path=[(9, 2)])
    assert known(fight.state, "foes").board is fight.state.board
    assert explored(fight, "foes") == THIRD
    fight.seat("bram")
    assert [door.at for door in known(fight.state, "foes").board.plan.doors] == [FAR_DOOR]
    fight.gm.undo()
    assert (fight.bram.at, len(known(fight.state, "foes").board.plan.doors)) == ((10, 2), 1)
    fight.take(fight.command("gm", {"do": "revoke", "seat": "bram"}))
    assert known(fight.state, "foes").board is fight.state.board


@rule("G36")
def test_nothing_is_remembered_of_the_gms_setting_up_but_a_players_own_walk_is():
    fight = rooms(staging=True)
    fight.seat("ada")
    fight.gm.place("ada", at=(9, 1))
    fight.gm.place("ada", at=(3, 2))
    assert explored(fight) == FIRST
    fight.ada.open(at=DOOR, seat="ada")
    fight.gm.door(at=DOOR, to="closed")
    assert FIRST | {(6, 2)} < explored(fight) < FIRST | SECOND | {DOOR}


@rule("G37")
def test_an_undo_covers_what_was_explored_and_says_that_it_was_seen():
    fight = rooms()
    look_next_door(fight)
    wider = explored(fight)
    fight.gm.undo()
    assert explored(fight) == FIRST
    assert all("the players have seen it" in fight.told(side, last=1)[-1] for side in ("party", None))
    fight.gm.redo()
    assert explored(fight) == wider
    fight.gm.undo()
    fight.gm.undo()
    assert "seen it" not in fight.told("party", last=1)[-1]


def test_a_step_that_explores_cannot_be_taken_back():
    fight = arena("A . . B\n# # . #\n# # . #", fog=True)
    seat = fight.seat("ada")
    fight.ada.move(path=[(1, 0), (2, 0)], seat="ada")
    assert who_can_take_back(fight.table, seat) is None
    fight.ada.move(path=[(1, 0)], seat="ada")
    assert who_can_take_back(fight.table, seat) == "ada"


@rule("G37")
def test_the_gm_reveals_and_covers_by_room_and_by_brush():
    fight = rooms()
    fight.gm.reveal_map(room=(11, 3))
    assert (explored(fight), "bram" in fight.view("party").tokens) == (FIRST | THIRD, False)
    fight.gm.reveal_map(tiles=[(6, 2)])
    assert fight.view("party").map.difficult == ((6, 2),)
    fight.gm.cover_map(room=(9, 1), tiles=[(6, 2), (1, 1)])
    assert fight.view("party") == rooms().view("party")
    assert fight.told("party", last=3) == []


@rule("G37")
def test_a_room_that_is_revealed_while_setting_up_leaves_out_where_the_party_stood():
    fight = rooms(staging=True)
    fight.gm.reveal_map(room=(9, 1))
    fight.gm.place("ada", at=(5, 1))
    fight.gm.start()
    assert explored(fight) == SECOND | THIRD


@rule("G37")
@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("reveal_map", {}),
        ("reveal_map", {"room": (0, 0)}),
        ("reveal_map", {"tiles": [(13, 0)]}),
        ("reveal_map", {"room": (-1, 2)}),
        ("reveal_map", {"room": (9, 1), "side": "foes"}),
        ("fog", {"on": True}),
    ],
)
def test_a_ruling_that_cannot_be_made_is_refused(do, fields):
    with refused("G37"):
        rooms().gm.do(do, **fields)


@rule("G37")
def test_turning_the_fog_off_shows_all_and_forgets_nothing():
    fight = rooms()
    look_next_door(fight)
    fight.ada.close(at=DOOR)
    before = fight.view("party")
    fight.gm.fog(on=False)
    assert (fight.view("party").map, fight.view("party").explored) == (fight.view().map, None)
    fight.gm.fog(on=True)
    assert fight.view("party") == before


def test_an_update_and_an_entry_hold_only_what_is_new():
    fight = rooms()
    before = fight.view("party")
    look_next_door(fight)
    fight.gm.set("ada", gauge="ap", to=30)
    patch = diff(before, fight.view("party"))
    assert not {"map", "doors", "explored"} & patch.set.keys()
    assert (min(x for x, _ in patch.added.solid), patch.removed.solid) == (7, ())
    assert patched(before, patch) == fight.view("party")
    [written] = [event for event in fight.ada.move(path=[(2, 2)]) if isinstance(event, Remembered)]
    assert not FIRST & set(tiles_of(13, written.gained))
    assert not [event for event in fight.ada.move(path=[(3, 2)]) if isinstance(event, Remembered)]
