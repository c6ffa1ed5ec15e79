"""Taking back an undo or a rewind."""

import pytest

from counterturn_domain.engine.events import lasting
from counterturn_domain.engine.model.steps import Rejected
from counterturn_server.audit.verifying import verify
from counterturn_server.log.format import BadLog
from tests.support.arena import refused
from tests.support.armory import ca
from tests.support.interrupts import every_interrupt
from tests.support.sealed_log import log_of, rewritten


def three_steps():
    """A fight, and its state before and after each step."""
    fight = ca("A B")
    states = [fight.state]
    for step in (lambda: fight.ada.attack("bram", dice=[5, 5, 4]), fight.ada.talk, fight.ada.end_turn):
        step()
        states.append(fight.state)
    return fight, states


def redo_offered(fight):
    return [option.step for option in fight.options("gm") if option.label == "Redo"]


def test_several_undos_are_redone_one_by_one():
    fight, states = three_steps()
    for _ in range(3):
        fight.gm.undo()
    for state in states[1:]:
        fight.take(fight.command("gm", *redo_offered(fight)))
        assert fight.state == state
    assert fight.told("party")[-1] == "All is again as entry 5 left it, with the dice as they fell."
    assert [n for n in range(1, 6) if fight.table.undid(n)] == []
    assert redo_offered(fight) == []
    with refused("GM"):
        fight.gm.redo()


def test_a_rewind_is_redone_whole_and_can_then_be_undone_step_by_step():
    fight, states = three_steps()
    fight.gm.rewind(to=2)
    fight.gm.redo()
    for state in reversed(states[1:]):
        assert fight.state == state
        fight.gm.undo()
    assert verify(log_of(fight)).decided == fight.table.n


@every_interrupt
def test_a_redo_opens_the_prompt_again(interrupted):
    fight = interrupted()
    asked = fight.state
    fight.gm.undo()
    fight.gm.redo()
    assert fight.state == asked
    fight[fight.waiting[0]].pass_(dice=None)


def test_chat_orders_a_pause_and_a_refusal_are_nothing_new():
    fight, states = three_steps()
    fight.gm.undo()
    fight.ada.say(text="Wait")
    fight.bram.order(prompt="feint", answer="ask")
    fight.gm.pause()
    with refused("C12"):
        fight.ada.attack("bram")
    fight.gm.redo()
    assert (fight.state, fight.table.paused, len(fight.table.orders)) == (states[-1], True, 1)


@pytest.mark.parametrize(
    "new",
    [{"do": "damage", "target": "ada", "amount": 1}, {"do": "roll", "notation": "d20", "secret": True}],
    ids=["a change", "a die"],
)
def test_there_is_no_redo_after(new):
    fight, _ = three_steps()
    fight.gm.undo()
    fight.take(fight.command("gm", new))
    assert redo_offered(fight) == []


def test_nobody_sees_a_blow_fall_twice_and_then_takes_the_first():
    fight = ca("A B")
    for dice in ([5, 5, 4], [5, 5, 1]):
        fight.ada.attack("bram", dice=dice)
        second = fight.state
        fight.gm.undo()
    fight.gm.redo()
    assert (fight.state, redo_offered(fight)) == (second, [])


def test_a_redo_that_is_sent_twice_redoes_once():
    fight, states = three_steps()
    fight.gm.undo()
    fight.gm.undo()
    [redo] = redo_offered(fight)
    fight.take(fight.command("gm", redo))
    with pytest.raises(Rejected, match="Nothing was redone"):
        fight.take(fight.command("gm", redo))
    assert fight.state == states[2]


def test_an_opened_log_is_not_redone():
    fight = ca("A B")
    fight.gm.end_encounter()
    fight.gm.give("ada", what="sword")
    fight.gm.undo()
    fight.gm.disclose()
    assert redo_offered(fight) == []
    with refused("GM"):
        fight.gm.redo()


def test_a_forged_redo_of_what_no_rewind_undid_fails_the_audit():
    fight, _ = three_steps()
    fight.gm.undo()
    fight.gm.redo()
    forged = rewritten(log_of(fight), lambda entries: entries[-1]["events"][1].update(to=3))
    with pytest.raises(BadLog, match="Entry 7"):
        verify(forged)


@pytest.mark.parametrize(
    ("by", "step", "lasts"),
    [
        ("bram", {"do": "order", "prompt": "feint", "answer": "ask"}, True),
        ("gm", {"do": "pause"}, True),
        ("gm", {"do": "clock", "seconds": 30}, True),
        ("gm", {"do": "bot", "side": "foes"}, True),
        ("", {"do": "say", "text": "Hm"}, True),
        ("gm", {"do": "damage", "target": "ada", "amount": 1}, False),
        ("ada", {"do": "talk"}, False),
    ],
)
def test_what_no_undo_takes_back_is_known_to_last(by, step, lasts):
    fight = ca("A B")
    events = fight.take(fight.command(by, step))
    assert {lasting(event, events) for event in events} == {lasts}
