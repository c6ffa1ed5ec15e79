"""A player takes back a declaration."""

import pytest

from counterturn_domain.engine.model.steps import Rejected
from tests.support.arena import arena, refused

CORNER = """
A . . .
# # # .
B . . .
"""


def seated(drawing, rules="action-points", **more):
    fight = arena(drawing, rules, **more)
    fight.seat("ada")
    return fight


def take_back(fight, entry=None):
    fight.ada.take_back(entry=entry or fight.offer("ada").slip, seat="ada")


def test_a_move_is_taken_back_with_its_cost_and_only_once():
    fight = seated("A . . B")
    fight.ada.move(path=[(1, 0)], seat="ada")
    before = fight.state
    fight.ada.move(path=[(2, 0)], seat="ada")
    fight.gm.say(text="Sure?")
    take_back(fight)
    assert fight.state == before
    assert fight.told("party")[-1] == "Ada takes that back."
    assert fight.offer("ada").slip is None


def test_the_end_of_a_turn_is_taken_back_until_the_next_one_acts():
    fight = seated("A . . B")
    fight.ada.end_turn(seat="ada")
    take_back(fight)
    assert fight.turn == "ada"
    fight.ada.end_turn(seat="ada")
    slip = fight.offer("ada").slip
    fight.bram.move(path=[(2, 0)])
    with refused("G14"):
        take_back(fight, slip)


@pytest.mark.parametrize(
    ("drawing", "bram", "step"),
    [
        ("A B", {"orders": {"defense": "never"}}, {"do": "attack", "target": "bram", "part": "torso"}),
        ("A B .", {}, {"do": "attack", "target": "bram", "part": "torso"}),
        (CORNER, {}, {"do": "move", "path": [(1, 0), (2, 0), (3, 0), (3, 1), (3, 2)]}),
        ("A + . # B", {}, {"do": "open", "at": (1, 0)}),
        ("A . B", {"hidden": True}, {"do": "move", "path": [(1, 0), (2, 0)]}),
    ],
    ids=["a die", "a prompt", "a foe comes into sight", "a door opens", "a bump"],
)
def test_it_is_too_late_after(drawing, bram, step):
    fight = seated(drawing, bram=bram)
    fight.take(fight.command("ada", step, seat="ada"))
    assert fight.offer("ada").slip is None
    with refused("G14"):
        take_back(fight, fight.table.n)


def test_nobody_takes_back_anothers_declaration():
    fight = seated("A . C B")
    fight.seat("cora")
    fight.seat()
    fight.ada.move(path=[(1, 0)], seat="ada")
    with refused("G14"):
        fight.cora.take_back(entry=fight.table.n, seat="cora")
    with pytest.raises(Rejected):
        fight.ada.take_back(entry=fight.table.n, seat="spectator")


def test_an_ambusher_who_stirs_unseen_does_not_withdraw_the_offer():
    fight = arena("A . . . B .", "counter-actions", staging=True, bram={"hidden": True})
    fight.seat("ada")
    fight.bram.ready(when={"kind": "enters", "tiles": [(1, 0)]}, then={"do": "move", "path": [(5, 0)]})
    fight.gm.start()
    fight.ada.move(path=[(1, 0)], seat="ada")
    assert fight.bram.at == (5, 0)
    take_back(fight)
    assert (fight.ada.at, fight.bram.at) == ((0, 0), (4, 0))


@pytest.mark.parametrize(
    "ruling",
    [{"do": "set", "target": "bram", "gauge": "ap", "to": 1}, {"do": "roll", "notation": "d6", "secret": True}],
)
def test_any_secret_entry_withdraws_it_whether_or_not_it_changed_anything(ruling):
    fight = seated("A . . B", bram={"hidden": True})
    fight.ada.move(path=[(1, 0)], seat="ada")
    fight.take(fight.command("gm", ruling))
    assert fight.offer("ada").slip is None
