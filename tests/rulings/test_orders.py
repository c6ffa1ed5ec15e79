"""Standing orders, changed in the course of play."""

import pytest

from counterturn_domain.engine.model.steps import Rejected
from tests.support.arena import refused
from tests.support.armory import ap, ca, skip_to


def asked(fight, target):
    fight.ada.attack(target, dice=None)
    waiting = fight.waiting is not None
    fight.gm.undo()
    return waiting


def test_an_owner_orders_for_their_own_at_any_time_and_for_nobody_else():
    fight = ap("A B .\nD . .")
    fight.seat("bram")
    fight.bram.order(prompt="defense", answer="never", seat="bram")
    for by, fields in (("dov", {}), ("bram", {"side": "foes"})):
        with pytest.raises(Rejected, match="not for this seat"):
            fight[by].order(prompt="defense", answer="never", seat="bram", **fields)
    assert (asked(fight, "bram"), asked(fight, "dov")) == (False, True)


def test_the_gm_orders_for_a_whole_side():
    fight = ap("A B .\nD C .")
    fight.gm.order(side="foes", prompt="defense", answer="never")
    assert [asked(fight, who) for who in ("bram", "dov", "cora")] == [False, False, True]


def test_an_order_for_this_round_gives_way_to_the_lasting_one_when_the_round_ends():
    fight = ap("A B .", bram={"orders": {"defense": "dodge"}})
    fight.bram.order(prompt="defense", answer="ask")
    fight.bram.order(prompt="defense", answer="never", this_round=True)
    assert not asked(fight, "bram")
    skip_to(fight, "ada")
    assert asked(fight, "bram")


def test_a_lasting_order_replaces_one_for_this_round():
    fight = ap("A B .")
    fight.bram.order(prompt="defense", answer="never", this_round=True)
    fight.bram.order(prompt="defense", answer="ask")
    assert asked(fight, "bram")


def test_an_order_answers_the_prompt_that_is_open():
    fight = ca("B A .")
    fight.ada.move(path=[(2, 0)])
    fight.bram.order(prompt="advantage_attack", answer="always", dice=[5, 5, 3])
    assert (fight.waiting, fight.ada.at, fight.ada.health) == (None, (2, 0), 17)


@pytest.mark.parametrize(
    "order",
    [
        {"prompt": "defense", "answer": "never"},
        {"prompt": "feint", "answer": "always"},
        {"prompt": "feint", "answer": "never", "side": "nobody"},
    ],
)
def test_an_order_that_no_prompt_takes_is_refused(order):
    with refused("G19"):
        ca("A B").ada.order(**order)


def test_a_players_order_moves_nothing_on_during_a_pause():
    fight = ca("B A .")
    fight.seat("bram")
    fight.ada.move(path=[(2, 0)])
    fight.gm.pause()
    fight.bram.order(prompt="advantage_attack", answer="never", seat="bram")
    assert (fight.waiting, fight.ada.at) == (("bram", "advantage_attack"), (1, 0))
