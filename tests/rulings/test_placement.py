"""Combatants come, go, hide and change places, and nobody's turn is lost or had twice."""

import pytest

from tests.support.arena import Refusal, refused
from tests.support.armory import along, ap, ca, either_system, fizzled, skip_to
from tests.support.interrupts import every_interrupt


def newcomer(at, initiative, who="finn"):
    return {"id": who, "side": "foes", "at": at, "initiative": initiative}


def rest_of_round(fight):
    turns, now = [], fight.round
    while fight.round == now:
        turns.append(fight.turn)
        fight[fight.turn].end_turn()
    return turns


@either_system
@pytest.mark.parametrize(
    ("change", "turns"),
    [
        (lambda gm: gm.add(sheet=newcomer((4, 0), 30)), "bram cora dov"),
        (lambda gm: gm.add(sheet=newcomer((4, 0), 19)), "bram finn cora dov"),
        (lambda gm: gm.add(sheet=newcomer((4, 0), 1)), "bram cora dov finn"),
        (lambda gm: gm.remove("ada"), "bram cora dov"),
        (lambda gm: gm.remove("cora"), "bram dov"),
        (lambda gm: gm.initiative("ada", to=1), "bram cora dov"),
        (lambda gm: gm.initiative("bram", to=1), "bram cora dov"),
        (lambda gm: gm.initiative("bram", to=99), "bram cora dov"),
        (lambda gm: gm.initiative("dov", to=99), "bram dov cora"),
    ],
)
def test_a_change_to_the_order_leaves_the_same_one_active_with_the_same_pool(arena, change, turns):
    fight = arena("A B C D .")
    fight.ada.end_turn()
    fight.gm.set("bram", gauge=fight.system.economy.pool, to=1)
    active = fight.state.fighters["bram"]
    change(fight.gm)
    assert fight.state.fighters["bram"].gauges == active.gauges
    assert rest_of_round(fight) == turns.split()
    assert rest_of_round(fight) == [one.id for one in fight.state.order]


@either_system
@pytest.mark.parametrize(("who", "then"), [("ada", (1, "bram")), ("cora", (2, "ada"))])
def test_removing_the_active_combatant_passes_the_turn_on(arena, who, then):
    fight = arena("A B C")
    if fight.turn != who:
        skip_to(fight, who)
    fight.gm.remove(who)
    assert (fight.round, fight.turn) == then


@every_interrupt
@pytest.mark.parametrize("who", ["ada", "bram"])
def test_removing_either_party_to_a_prompt_closes_it(interrupted, who):
    fight = interrupted()
    asked = fight.state.waiting.question.who
    fight.gm.remove(who, dice=None)
    still_open = asked == "ada" and who == "bram"
    assert (fight.waiting is not None) == still_open
    assert fight.turn == ("ada" if who == "bram" else "bram")


def test_a_latecomer_from_a_template_rolls_initiative_and_has_a_full_pool():
    fight = ca("A B .")
    fight.gm.add(template="goblin", at=(2, 0), id="snik", dice=[1])
    assert (fight.snik.actions, rest_of_round(fight)) == (3, ["ada", "bram", "snik"])


@pytest.mark.parametrize(
    "fields",
    [
        {"sheet": newcomer((1, 0), 1)},
        {"sheet": newcomer((2, 0), 1, "ada")},
        {"sheet": newcomer((2, 0), 1, "gm")},
        {"template": "goblin"},
        {"template": "kraken", "at": (2, 0)},
    ],
)
def test_a_newcomer_needs_room_an_id_of_its_own_and_a_sheet(fields):
    with refused("GM"):
        ca("A B .").gm.add(**fields)


@either_system
@pytest.mark.parametrize(
    "fell", [lambda gm, who: gm.damage(who, amount=99), lambda gm, who: gm.death(who), lambda gm, who: gm.remove(who)]
)
def test_with_nobody_able_to_act_the_encounter_waits_for_the_gm(arena, fell):
    fight = arena("A B .")
    for who in ("bram", "ada"):
        fell(fight.gm, who)
    assert (fight.round, fight.turn, fight.waiting) == (1, None, None)
    with pytest.raises(Refusal):
        fight.ada.end_turn()
    fight.gm.add(sheet=newcomer((2, 0), 5))
    assert (fight.round, fight.turn) == (1, "finn")


@either_system
def test_an_empty_fight_starts_and_waits(arena):
    fight = arena(". .")
    assert (fight.round, fight.turn) == (1, None)


@either_system
@pytest.mark.parametrize("initiative", [30, 20, 19, 1])
def test_the_players_turn_marker_is_right_wherever_a_hidden_combatant_acts(arena, initiative):
    fight = arena("A B C D", dov={"hidden": True, "initiative": initiative})
    for _ in range(5):
        view = fight.view("party")
        assert view.turn == (None if fight.turn == "dov" else fight.turn)
        assert "dov" not in str(view).lower()
        fight[fight.turn].end_turn()


def test_hiding_and_revealing_change_what_the_other_side_sees():
    fight = ca("A B")
    fight.gm.hide("bram")
    assert list(fight.view("party").tokens) == ["ada"]
    fight.gm.hide("bram", hidden=False)
    assert list(fight.view("party").tokens) == ["ada", "bram"]


def test_placing_is_no_step_and_ends_a_move_in_progress():
    fight = ca("B A . . .")
    fight.ada.move(path=along(2, 3))
    fight.gm.place("ada", at=(4, 0))
    assert (fight.ada.at, fight.ada.movement, fight.waiting) == ((4, 0), 30, None)


def test_only_the_gm_opens_a_locked_door():
    fight = ca("A + B")
    fight.gm.door(at=(1, 0), to="locked")
    with refused("G6"):
        fight.ada.open(at=(1, 0))
    fight.gm.door(at=(1, 0), to="open")
    fight.ada.move(path=[(1, 0)])
    with refused("GM"):
        fight.gm.door(at=(1, 0), to="closed")


def test_a_door_that_the_gm_shuts_spoils_the_shot_through_it():
    fight = ap("A + B .", ada={"main_hand": "bow"})
    fight.ada.open(at=(1, 0))
    fight.ada.attack("bram")
    assert fizzled(fight.gm.door(at=(1, 0), to="closed")) == ["ada"]
