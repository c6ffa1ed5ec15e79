"""Reinforcements, and foes who flee or yield."""

import json

import pytest

from counterturn_domain.engine.commands.next_encounter import next_encounter_step
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.simulation.bot import bot_step
from counterturn_server.simulation.fight import simulate_fight
from counterturn_server.systems import SYSTEMS
from tests.support.arena import arena, refused
from tests.support.armory import rule


@pytest.fixture(params=SYSTEMS)
def rules(request):
    return request.param


def play_on(fight, *, to_round):
    while fight.round < to_round:
        fight[fight.turn].end_turn(dice=None)


def order(fight):
    return list(fight.view().order)


@rule("G52")
def test_reinforcements_are_unknown_until_their_round_and_then_come_on_vacant_tiles(rules):
    late = {"arrives_in_round": 2, "at": [2, 0]}
    fight = arena("A . B D F", rules, dov=late | {"initiative": 30}, finn=late | {"initiative": None})
    assert list(fight.view("party").tokens) == order(fight) == ["ada", "bram"]
    assert (fight.view("party").absent, fight.view().absent[0].when) == ((), "in round 2")
    play_on(fight, to_round=2)
    assert {"Dov arrives, and joins the fight.", "Finn arrives, and joins the fight."} <= set(fight.told("party", 1))
    assert len({token.at for token in fight.view().tokens.values()}) == len(order(fight)) == 4
    assert (fight.turn, fight.view().absent) == ("dov", ())
    fight.gm.undo()
    assert order(fight) == ["ada", "bram"]


def test_the_gm_calls_reinforcements_in_and_the_bot_takes_them_on(rules):
    fight = arena("A . B D .", rules, dov={"reinforcement": True, "group": "watch", "initiative": 30})
    fight.gm.bot(side="foes")
    play_on(fight, to_round=2)
    fight.gm.reinforce(group="watch", at=(4, 0))
    assert (fight.dov.at, fight.turn, "dov" in fight.table.bots) == ((4, 0), "ada", True)
    fight.ada.end_turn()
    assert fight.turn == "bram"
    with refused("G52"):
        fight.gm.reinforce()


def test_a_groups_reinforcements_come_only_in_a_fight_that_it_is_in(rules):
    crypt = {"group": "crypt"}
    fight = arena("A . B # D F", rules, dov=crypt, finn=crypt | {"arrives_in_round": 2})
    play_on(fight, to_round=3)
    assert "finn" not in fight.state.fighters
    fight.gm.explore()
    fight.gm.wake(group="crypt")
    fight.gm.start()
    fight.gm.death("dov")
    play_on(fight, to_round=2)
    assert "finn" in order(fight)


def test_one_who_finds_no_room_waits_for_the_gm(rules):
    fight = arena("A B", rules)
    template = next(key for key, sheet in fight.state.content.sheets.items() if sheet.side != "party")
    fight.gm.add_reinforcements(template=template, at=(1, 0), copies=2, round=2)
    play_on(fight, to_round=2)
    assert any("no room" in line for line in fight.told(last=1))
    assert not any("no room" in line for line in fight.told("party"))
    assert [(len(it.members), it.when) for it in fight.view().absent] == [(2, "at your call")]


def test_a_foe_flees_once_it_is_clear_and_can_be_called_back(rules):
    fight = arena("A B . D", rules, dov={"coins": 3})
    fight.seat("dov")
    fight.ada.end_turn()
    with refused("G52"):
        fight.bram.flee()
    fight.gm.morale("bram", to="flee")
    assert fight.told("party", 1) == ["Bram flees.", "Dov's turn."]
    fight.dov.flee(seat="dov")
    assert fight.told("party", 1)[0] == "Dov flees."
    assert (order(fight), fight.offer("dov").slip) == (["ada"], None)
    assert "explore" in [option.step["do"] for option in fight.options("gm")]
    fight.gm.reinforce(members=["dov"])
    assert (order(fight), fight.state.fighters["dov"].sheet.coins) == (["ada", "dov"], 3)
    with refused("G52"):
        fight.gm.morale("ada", to="flee")


def test_one_who_yields_leaves_the_order_and_is_left_alone(rules):
    armed = {"main_hand": "club"}
    fight = arena("B A . . . . D", rules, ada=armed, bram=armed)
    fight.ada.end_turn()
    fight.bram.yield_()
    assert fight.told("party", 1) == ["Bram yields.", "Dov's turn."]
    assert (order(fight), fight.view("party").tokens["bram"].conditions) == (["ada", "dov"], ("yielded",))
    fight.dov.end_turn()
    assert bot_step(fight.system, fight.table, "ada")["do"] == "move"
    fight.ada.search_body("bram")
    fight.ada.move(path=[(2, 0)])
    assert not fight.waiting
    fight.gm.morale("bram", to="fight")
    fight.ada.end_turn()
    assert (fight.turn, fight.state.fighters["bram"].marks) == ("bram", ())


def test_a_forecast_waits_for_reinforcements(rules):
    sheets = parse_encounter(json.dumps({"rules": rules, "map": "."}), "json").setup.content.sheets
    template = next(key for key, sheet in sheets.items() if sheet.main_hand)
    ada = {"id": "ada", "template": template, "side": "party", "at": [0, 0]}
    combatants = [ada, ada | {"id": "bram", "side": "foes", "at": [3, 0], "arrives_in_round": 3}]
    file = parse_encounter(json.dumps({"rules": rules, "map": "....", "combatants": combatants}), "json")
    assert simulate_fight(file.system, file.setup, 0, 0).rounds >= 3


@pytest.mark.parametrize("came", [True, False])
@pytest.mark.parametrize("placed", [True, False])
def test_a_hero_among_the_reinforcements_goes_on_to_the_next_encounter(came, placed):
    fight = arena("A C . B", cora={"reinforcement": True, "coins": 5})
    seat = fight.seat("ada")
    if came:
        fight.gm.reinforce()
        seat = fight.seat("cora")
    fight.gm.end_encounter()
    following = arena("A C . B" if placed else "A . . B", staging=True).entries[0][1].step.setup
    fight.host(next_encounter_step(fight.system, fight.table, following, following.content))
    assert fight.table.seats[seat.id] == seat
    assert ("cora" in fight.state.fighters) == (came or placed)
    if not (came or placed):
        fight.gm.reinforce()
    assert fight.state.fighters["cora"].sheet.coins == 5
