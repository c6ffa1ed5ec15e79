"""Allowing, abandoning, pausing and ending, and any ruling in the middle of an interrupt."""

import pytest

from counterturn_domain.engine.model.steps import Rejected
from tests.support.arena import Refusal, refused
from tests.support.armory import along, ap, ca, either_system
from tests.support.interrupts import every_interrupt

BYSTANDING = [
    {"do": "damage", "target": "cora", "amount": 1},
    {"do": "heal", "target": "cora", "amount": 1},
    {"do": "edit", "target": "cora", "key": "speed", "to": 5},
    {"do": "condition", "target": "cora", "name": "prone"},
    {"do": "modifier", "target": "cora", "label": "blessed", "on": "attack", "amount": 1},
    {"do": "death", "target": "cora"},
    {"do": "place", "target": "cora", "at": (4, 3)},
    {"do": "add", "template": "goblin", "at": (0, 3)},
    {"do": "remove", "target": "cora"},
    {"do": "hide", "target": "cora"},
    {"do": "initiative", "target": "cora", "to": 99},
    {"do": "give", "target": "cora", "what": "sword"},
    {"do": "door", "at": (5, 1), "to": "open"},
    {"do": "call_check", "target": "cora", "name": "lore"},
    {"do": "roll", "notation": "d6"},
    {"do": "house_rule", "name": "diagonals", "to": "alternating"},
    {"do": "rest"},
    {"do": "pause"},
]


@every_interrupt
def test_a_ruling_on_something_else_leaves_the_prompt_open_and_answerable(interrupted):
    for step in BYSTANDING:
        fight = interrupted()
        waiting = fight.state.waiting
        fight.take(fight.command("gm", step, reason="because"))
        assert fight.state.waiting.question == waiting.question, step
        fight[waiting.on].pass_(dice=None)
        if (waiting.kind, step["do"]) == ("hit_die", "rest"):  # The second rest asks in its turn.
            fight[waiting.on].pass_(dice=None)
        assert fight.waiting != (waiting.on, waiting.kind), step


@either_system
def test_no_player_or_spectator_may_send_a_ruling(arena):
    fight = arena("A B")
    seats = fight.seat("ada"), fight.seat()
    for step in BYSTANDING + [{"do": do} for do in ("undo", "allow", "abandon", "end_encounter", "start")]:
        for seat in seats:
            with pytest.raises(Rejected, match="not for this seat"):
                fight.take(fight.command("ada", step, seat=seat.id))


@every_interrupt
def test_abandoning_closes_everything_and_refunds_nothing(interrupted):
    fight = interrupted()
    fighters, kind = fight.state.fighters, fight.waiting[1]
    fight.gm.abandon()
    if kind == "knock_out":  # The damage was dealt, so its victim still dies.
        assert fight.state.fighters["dov"].dead
        fighters = {**fighters, "dov": fight.state.fighters["dov"]}
    assert (fight.waiting, fight.turn, fight.state.fighters) == (None, "ada", fighters)
    with refused("GM"):
        fight.gm.abandon()


def test_a_move_abandoned_on_an_allys_tile_leaves_one_to_a_tile():
    fight = ca("A C . .\nB . . .")
    fight.ada.move(path=along(1, 3))
    assert fight.ada.at == fight.cora.at
    fight.gm.abandon()
    assert (fight.ada.at, fight.cora.at) == ((0, 0), (1, 0))


def test_an_allowed_declaration_stays_allowed_while_it_resolves_and_only_once():
    fight = ap("A . B .", ada={"bonus_ap": -15})
    with refused("A8"):
        fight.ada.attack("bram")
    fight.gm.allow(reason="a long lunge")
    fight.bram.pass_(dice=[5, 3])
    assert (fight.bram.hp["torso"], fight.ada.ap) == (27, 0)
    with refused("GM"):
        fight.gm.allow()


def test_a_refused_answer_may_be_allowed():
    fight = ap("A B .", bram={"main_hand": "sword", "conditions": ["prone"]})
    fight.ada.attack("bram")
    with refused("G13"):
        fight.bram.dodge(to=(2, 0))
    fight.gm.allow(dice=[1])
    assert (fight.bram.at, fight.waiting) == ((2, 0), None)


def test_a_declaration_allowed_out_of_turn_resolves_above_the_open_prompt():
    fight = ap("A B .\nC . .")
    fight.ada.attack("bram")
    with refused("G14"):
        fight.cora.move(path=[(1, 1)])
    fight.gm.allow()
    assert (fight.cora.at, fight.cora.ap, fight.waiting, fight.turn) == ((1, 1), 10, ("bram", "defense"), "ada")


def test_an_allowed_move_goes_all_the_way_and_an_earlier_refusal_is_named_by_its_entry():
    fight = ca("A . . . . B", ada={"speed": 5})
    for path in (along(1, 3), along(1, 2)):
        with refused("C3"):
            fight.ada.move(path=path)
    fight.gm.allow(entry=fight.table.n - 1)
    assert (fight.ada.at, fight.ada.movement) == ((3, 0), 0)


def test_neither_the_impossible_nor_an_earlier_turns_refusal_is_allowed():
    fight = ca("A B")
    with refused("G7"):
        fight.ada.attack("nobody")
    with refused("G7"):
        fight.gm.allow()
    fight.ada.end_turn()
    with refused("GM"):
        fight.gm.allow()


def test_a_pause_stops_the_players_and_not_the_gm():
    fight = ca("A B")
    fight.seat("ada")
    fight.gm.pause()
    with pytest.raises((Refusal, Rejected)):
        fight.ada.talk(seat="ada")
    fight.ada.say(text="Back in five", seat="ada")
    fight.ada.talk()
    fight.gm.pause(paused=False)
    fight.ada.talk(seat="ada")
    assert fight.ada.actions == 2


def test_the_fight_starts_once():
    with refused("G21"):
        ca("A B").gm.start()


@every_interrupt
def test_ending_the_encounter_closes_the_prompt_and_takes_no_more_play_until_it_is_undone(interrupted):
    fight = interrupted()
    before = fight.state
    fight.gm.end_encounter()
    assert (fight.turn, fight.waiting) == (None, None)
    with refused("G11"):
        fight.ada.end_turn()
    fight.gm.undo()
    assert fight.state == before


def test_a_revoked_seat_is_heard_no_more():
    fight = ca("A B")
    fight.seat("ada")
    chat = fight.command("ada", {"do": "say", "text": "Hello?"}, seat="ada")
    fight.take(fight.command("gm", {"do": "revoke", "seat": "ada"}))
    with pytest.raises(Rejected, match="no longer at the table"):
        fight.take(chat)


@pytest.mark.parametrize("by", ["ada", "nobody"])
@pytest.mark.parametrize("step", [{"do": "rest"}, {"do": "place", "target": "bram", "at": (2, 0)}, {"do": "undo"}])
def test_a_ruling_is_by_the_gm_even_from_the_gms_seat(by, step):
    fight = ap("A B .")
    with refused("GM"):
        fight.take(fight.command(by, step))
