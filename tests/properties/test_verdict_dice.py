"""In random play that is full of disputes, every verdict, undo and redo does what it says, to the dice too."""

from collections import Counter

import pytest

from counterturn_domain.engine.events import Rolled
from counterturn_server.audit.verifying import verify
from counterturn_server.systems import SYSTEMS
from tests.support.auditor import Auditor
from tests.support.random_play import Players, random_file, seated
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
ASKED_BEFORE_A_BLOW = {"action-points": "defense", "counter-actions": "feint"}
FLINCH = {
    "when": "declared",
    "if": {"actor": {"is": "enemy"}, "tags": ["attack"]},
    "range": 60,
    "uses": {"count": 1, "per": "turn"},
    "effects": [{"do": "heal", "amount": 1, "to": "me"}],
}
"""A reaction for everybody, in a game that asks nothing of its own before a blow."""


def disputed_fight(rules, seed):
    file = random_file(rules, seed)
    if rules not in ASKED_BEFORE_A_BLOW:
        file["abilities"] = {"flinch": FLINCH}
        for sheet in file["combatants"]:
            sheet["abilities"] = ["flinch"]
    return seated(file, seed)


def orders_that_let_amendments_ask(fight):
    """Nobody reacts until a contest is waiting, so that an amendment opens a prompt which the blow did not have."""
    state, prompt = fight.state, ASKED_BEFORE_A_BLOW.get(fight.system.name, "flinch")
    answer = "ask" if fight.table.waiting_contests or state.waiting else "never"
    orders = ((one.side, fight.table.order_for(state, one.id, prompt)) for one in state.fighters.values())
    sides = dict.fromkeys(side for side, order in orders if not order or order.answer != answer)
    return [{"do": "order", "prompt": prompt, "answer": answer, "side": side} for side in sides]


def dispute_one_fight(rules, seed, met):
    fight = disputed_fight(rules, seed)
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
            error.add_note(f"in disputed_fight({rules!r}, {seed})")
            raise
        if seed >= FEWEST_FIGHTS and set(+met) == CASES:
            break
    assert set(+met) == CASES
