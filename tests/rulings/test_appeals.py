"""A refused player is told that the GM may allow it for just as long as the GM is offered that."""

import pytest

from tests.support.arena import refused
from tests.support.armory import ca


def refused_a_second_attack(drawing="A B . D"):
    fight = ca(drawing)
    fight.seat("ada")
    fight.ada.attack("bram", dice=[5, 5, 4])
    with refused("C12"):
        fight.ada.attack("bram", seat="ada")
    return fight


def screens(fight, seat="ada"):
    """The refusals that the GM can allow, and the one that the seat is told is waiting."""
    appeal = fight.offer(seat).appeal
    return [one.step["entry"] for one in fight.options("gm") if one.step["do"] == "allow"], appeal and appeal.entry


def test_a_refusal_waits_through_chat_and_the_gms_other_rulings():
    fight = refused_a_second_attack()
    entry = fight.table.n
    fight.ada.say(text="Please?", seat="ada")
    fight.gm.damage("dov", amount=1)
    fight.gm.hide("dov")
    assert screens(fight) == ([entry], entry)
    assert fight.offer("ada").appeal.text.endswith("(C12).")
    fight.gm.allow(entry=entry, dice=None)
    assert screens(fight) == ([], None)


@pytest.mark.parametrize(
    ("by", "step"),
    [("ada", {"do": "talk"}), ("ada", {"do": "end_turn"}), ("gm", {"do": "undo"})]
    + [("gm", {"do": "remove", "target": who}) for who in ("ada", "bram")],
)
def test_it_leaves_both_screens_at_once(by, step):
    fight = refused_a_second_attack()
    fight.take(fight.command(by, step))
    assert screens(fight) == ([], None)


def test_a_later_refusal_replaces_it_and_it_does_not_come_back():
    fight = refused_a_second_attack()
    with refused("C12"):
        fight.ada.attack("bram", seat="ada")
    assert screens(fight) == ([fight.table.n], fight.table.n)
    fight.gm.allow(dice=None)
    assert screens(fight) == ([], None)


def test_two_players_can_wait_at_once_and_each_hears_only_of_their_own():
    fight = ca("A B C", staging=True)
    for who in ("ada", "cora"):
        fight.seat(who)
        with refused("G21"):
            fight[who].attack("bram", seat=who)
    first, second = fight.table.n - 2, fight.table.n
    assert (screens(fight, "ada"), screens(fight, "cora")) == (([first, second], first), ([first, second], second))
