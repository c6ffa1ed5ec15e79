"""Taking things back."""

import pytest
from msgspec.structs import replace

from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from tests.support.arena import refused
from tests.support.armory import ap, ca
from tests.support.interrupts import every_interrupt


def replayed(fight, n):
    table = Table()
    for _, _, events in fight.entries[:n]:
        table = fold(table, events)
    return table.encounter


def brawl():
    """Leaves pain, spent pools, a banned tile, a readied action and an open prompt behind it."""
    fight = ap(
        ". A B .\n. . . .", house_rules={"readied_actions": True}, ada={"bonus_ap": 30}, bram={"main_hand": "sword"}
    )
    fight.ada.attack("bram")
    fight.bram.dodge(to=(2, 1), dice=[1])
    fight.ada.attack("bram", part="head")
    fight.bram.parry(dice=[20, 1, 4])
    fight.ada.ready(when={"kind": "attacks"}, then={"do": "attack"})
    fight.bram.attack("ada")
    fight.bram.pass_(dice=[9, 2])
    fight.ada.pass_(dice=[9, 3])
    fight.bram.end_turn()
    fight.ada.attack("bram")
    return fight


def test_undo_goes_back_one_declaration_or_answer_at_a_time_to_the_very_start():
    fight = brawl()
    for n in range(fight.table.n - 1, 0, -1):
        fight.gm.undo()
        assert fight.state == replayed(fight, n)
    with refused("GM"):
        fight.gm.undo()


@pytest.mark.parametrize("to", range(1, 12))
def test_after_a_rewind_the_game_equals_the_replay_and_plays_on_the_same(to):
    fight = brawl()
    entries, end = list(fight.entries), fight.view()
    fight.gm.rewind(to=to)
    assert fight.state == replayed(fight, to)
    for _, command, _ in entries[to:]:
        fight.take(replace(command, cue=fight.table.cue))
    again = fight.view()
    assert (again.tokens, again.vitals, again.turn, again.round) == (end.tokens, end.vitals, end.turn, end.round)
    assert fight.waiting == ("bram", "defense")


@every_interrupt
def test_an_undone_answer_reopens_its_prompt(interrupted):
    fight = interrupted()
    before = fight.state
    fight[fight.waiting[0]].pass_(dice=None)
    fight.gm.undo()
    assert fight.state == before


def test_undo_passes_over_chat_refusals_and_orders_and_leaves_them_standing():
    fight = ca("A B")
    fight.ada.attack("bram", dice=[5, 5, 4])
    fight.ada.say(text="Oops")
    fight.bram.order(prompt="feint", answer="ask")
    with refused("C12"):
        fight.ada.attack("bram")
    fight.gm.undo()
    assert (fight.ada.actions, fight.bram.health) == (3, 20)
    fight.ada.attack("bram")
    assert fight.waiting == ("bram", "feint")


def test_no_rewind_goes_to_the_future_or_into_what_was_undone():
    fight = ca("A B")
    for _ in range(2):
        fight.ada.talk()
    fight.gm.rewind(to=2)
    for to in (0, 3, 4, 99):
        with refused("GM"):
            fight.gm.rewind(to=to)


def racing(interrupted):
    """An answer and a takeback, both sent on seeing the same prompt."""
    fight = interrupted()
    on = fight.waiting[0]
    seat = "gm" if on == "gm" else fight.seat(on).id
    [undo] = [option.step for option in fight.options("gm") if option.step["do"] == "undo"]
    return fight, fight.command(on, {"do": "pass"}, seat=seat), fight.command("gm", undo)


@every_interrupt
@pytest.mark.parametrize("undo_first", [False, True])
def test_of_a_takeback_and_an_answer_the_first_wins_and_somebody_can_act(interrupted, undo_first):
    fight, answer, undo = racing(interrupted)
    winner, loser = (undo, answer) if undo_first else (answer, undo)
    fight.take(winner)
    with pytest.raises(Rejected) as rejection:
        fight.take(loser)
    assert rejection.value.fault == "stale"
    assert any(not option.refused for option in fight.options(fight.waiting[0] if fight.waiting else fight.turn))


@every_interrupt
def test_an_answer_sent_before_a_rewind_does_not_answer_the_reopened_prompt(interrupted):
    fight, answer, _ = racing(interrupted)
    fight.take(answer)
    fight.gm.undo()
    with pytest.raises(Rejected, match="moment has passed"):
        fight.take(answer)
