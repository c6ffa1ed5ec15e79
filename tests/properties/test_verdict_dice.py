"""In random play that is full of disputes, every verdict, undo and redo does what it says, to the dice too."""

from collections import Counter

import pytest

from counterturn_domain.engine.events import Rolled
from counterturn_server.audit.verifying import verify
from counterturn_server.systems import SYSTEMS
from tests.support.auditor import Auditor
from tests.support.random_play import Players, random_fight
from tests.support.sealed_log import log_of

A_FIGHT, FEWEST_FIGHTS, MOST_FIGHTS = 150, 5, 60
CASES = {
    *(f"{deed}{verdict}" for verdict in ("stand", "correct", "rewind", "amend") for deed in ("", "undone ")),
    "redo",
    "second redo",
    "kept die",
    "kept die after a prompt",
    "fresh die in an amendment",
    "rewind to a prompt with kept dice",
}


def orders_that_let_amendments_ask(fight):
    """Nobody reacts until a contest is waiting, so that an amendment opens a prompt which the blow did not have."""
    state, prompt = fight.state, "defense" if "defense" in fight.system.orders else "feint"
    answer = "ask" if fight.table.waiting_contests or state.waiting else "never"
    orders = ((one.side, fight.table.order_for(state, one.id, prompt)) for one in state.fighters.values())
    sides = dict.fromkeys(side for side, order in orders if not order or order.answer != answer)
    return [{"do": "order", "prompt": prompt, "answer": answer, "side": side} for side in sides]


def dispute_one_fight(rules, seed, met):
    fight = random_fight(rules, seed)
    players, auditor = Players(fight, seed, disputes=0.9), Auditor(fight, met)
    players.seen.update(fight.system.steps.keys())
    for _ in range(A_FIGHT):
        for order in orders_that_let_amendments_ask(fight) if seed % 2 else ():
            fight.take(fight.command("gm", order))
            auditor.follow()
        rolled = any(isinstance(event, Rolled) for event in fight.entries[-1][2])
        players.meddling = 0.7 if rolled or fight.table.waiting_contests else 0.03
        players.take_one(slips=True)
        if fight.table.n not in auditor.tables:
            auditor.follow()
    assert verify(log_of(fight)).decided == fight.table.n


@pytest.mark.parametrize("rules", SYSTEMS)
def test_kept_dice_are_the_same_fresh_ones_come_from_a_new_key_and_redo_gives_back_the_very_state(rules):
    met = Counter()
    for seed in range(MOST_FIGHTS):
        try:
            dispute_one_fight(rules, seed, met)
        except Exception as error:
            error.add_note(f"in random_fight({rules!r}, {seed})")
            raise
        if seed >= FEWEST_FIGHTS and set(+met) == CASES:
            break
    assert set(+met) == CASES
