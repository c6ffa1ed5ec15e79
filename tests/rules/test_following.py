"""Following a leader while exploring."""

import pytest

from tests.support.arena import arena, refused
from tests.support.armory import rule

BEND = """
E C A . . + . #
# # # # # # . #
# # # # # # . #
. . . . . . . #
B # # # # # # #
"""
TO_THE_DOOR = [[3, 0], [4, 0]]
ROUND_THE_BEND = [[5, 0], [6, 0], [6, 1], [6, 2]]


def in_file(rules="action-points", drawing=BEND, **more):
    fight = arena(drawing, rules, staging=True, fog=True, **more)
    fight.gm.explore()
    fight.gm.lead(target="ada")
    return fight


def places(fight):
    return [one.at for one in sorted(fight.state.fighters.values(), key=lambda one: one.id) if one.side == "party"]


@rule("G55")
@pytest.mark.parametrize("rules", ["action-points", "counter-actions"])
def test_followers_trail_the_leader_through_a_door_and_round_a_bend_in_one_entry(rules):
    fight = in_file(rules)
    fight.ada.move(path=TO_THE_DOOR)
    assert places(fight) == [(4, 0), (3, 0), (2, 0)]
    fight.ada.open(at=[5, 0])
    entries = fight.table.n
    fight.ada.move(path=ROUND_THE_BEND)
    assert (places(fight), fight.table.n, fight.turn) == ([(6, 2), (6, 1), (6, 0)], entries + 1, None)


def test_a_single_step_moves_the_whole_file_and_counts_as_a_turn_of_each():
    fight = in_file()
    fight.ada.move(path=[[3, 0]])
    assert places(fight) == [(3, 0), (2, 0), (1, 0)]
    assert fight.state.fighters["cora"].turns == fight.state.fighters["ada"].turns == 1


def test_followers_stop_behind_a_leader_who_sights_a_foe():
    fight = in_file()
    fight.ada.move(path=TO_THE_DOOR)
    fight.ada.open(at=[5, 0])
    fight.gm.place(target="bram", at=[0, 3])
    fight.ada.move(path=[*ROUND_THE_BEND, [6, 3], [5, 3], [4, 3]])
    assert places(fight) == [(6, 3), (6, 2), (6, 1)]


def test_a_follower_sets_off_a_trap_that_spared_the_leader_and_the_next_stops_behind():
    trap = {"tiles": [[3, 0]], "damage": 2, "affects": {"not": {"has": "flying"}}}
    fight = in_file(drawing="E C A . . . . .", traps=[trap], conditions={"flying": {}}, ada={"traits": ["flying"]})
    fight.ada.move(path=[[x, 0] for x in range(3, 8)])
    assert (places(fight), fight.ada.unharmed, fight.cora.unharmed) == ([(7, 0), (3, 0), (2, 0)], True, False)


def test_the_file_goes_on_once_a_prompt_is_answered():
    fight = in_file(traps=[{"tiles": [[4, 0]], "tell": "A draft."}])
    fight.ada.move(path=TO_THE_DOOR)
    assert places(fight) == [(4, 0), (1, 0), (0, 0)]
    fight.gm.do(fight.offer().menus[0].options[0].step["do"])
    assert places(fight) == [(4, 0), (3, 0), (2, 0)]


def test_a_follower_with_an_action_readied_holds_its_ground():
    fight = in_file("counter-actions")
    fight.cora.ready(when={"kind": "in_reach"}, then={"do": "attack"})
    fight.ada.move(path=TO_THE_DOOR)
    assert places(fight) == [(4, 0), (1, 0), (3, 0)]


def test_a_move_of_ones_own_ends_following():
    fight = in_file()
    fight.ada.move(path=TO_THE_DOOR)
    fight.cora.move(path=[[2, 0], [1, 0]])
    fight.ada.open(at=[5, 0])
    fight.ada.move(path=ROUND_THE_BEND)
    assert places(fight) == [(6, 2), (1, 0), (6, 1)]


def test_a_fight_suspends_following():
    fight = in_file()
    fight.gm.start()
    fight.ada.move(path=[[3, 0]])
    assert places(fight) == [(3, 0), (1, 0), (0, 0)]
    fight.gm.explore()
    fight.ada.move(path=[[4, 0]])
    assert places(fight) == [(4, 0), (3, 0), (2, 0)]


def test_nobody_follows_a_foe_or_a_follower_of_their_own():
    fight = in_file()
    with refused("G55"):
        fight.ada.follow(target="cora")
    with refused("G55"):
        fight.ada.follow(target="bram")
    fight.cora.follow()
    fight.ada.follow(target="cora")
    fight.cora.move(path=[[2, 0], *TO_THE_DOOR])
    assert places(fight) == [(3, 0), (4, 0), (2, 0)]


def test_a_follower_behind_a_shut_door_stays():
    fight = in_file()
    fight.gm.place(target="ada", at=[6, 1])
    fight.ada.move(path=[[6, 2]])
    assert places(fight)[0] == (6, 2) and all(x < 5 for x, _ in places(fight)[1:])


def test_a_move_to_a_tile_that_a_friend_has_just_taken_ends_beside_it():
    fight = in_file()
    fight.gm.lead(target="ada", followed=False)
    fight.ada.move(path=TO_THE_DOOR)
    fight.cora.move(path=[[2, 0], *TO_THE_DOOR])
    assert fight.cora.at == (3, 0)
