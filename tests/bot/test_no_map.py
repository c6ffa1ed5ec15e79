"""The bot and forecasts with no map. A refused choice raises."""

import json

import pytest

from counterturn_projections.json_values import json_value
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.simulation.fight import simulate_fight
from counterturn_server.systems import SYSTEMS
from tests.bot.playing import deeds, play, standing_sides, turn, wish, wish_of_a_client
from tests.rules.test_no_map import ACTIONS, BURST, settle, table
from tests.support.ability_fights import file_with_abilities
from tests.support.random_play import random_file, without_a_map

every_game = pytest.mark.parametrize("rules", SYSTEMS)


@every_game
def test_every_choice_is_accepted_and_fights_come_to_an_end(rules):
    ended = 0
    for seed in range(9):
        fight = without_a_map(random_file(rules, seed) if seed < 8 else file_with_abilities(rules, seed), seed)
        fight.gm.start(dice=None)
        while len(standing_sides(fight)) > 1 and len(fight.entries) < (600 if seed < 8 else 60):
            if seed % 4 == 0 and fight.round < 3 and (not fight.waiting or fight.waiting[0] != "gm"):
                assert json_value(wish(fight)) == json_value(wish_of_a_client(fight))
            play(fight)
        ended += seed < 8 and len(standing_sides(fight)) < 2
    assert ended >= 7


@every_game
def test_a_melee_fighter_walks_up_once_and_stays_on_its_foe(rules):
    fight = table(rules)
    first = turn(fight)
    assert first[0] == {"do": "move", "enters": ["bram"]}
    fight.gm.damage("dov", amount=3, dice=None)
    while fight.turn != "ada":
        fight[fight.turn].end_turn(dice=None)
    second = turn(fight)
    assert "move" not in deeds(first[1:] + second)
    assert {step["target"] for step in first + second if "target" in step} == {"bram"}


def test_an_archer_stands_still():
    assert "move" not in deeds(
        turn(table(ACTIONS, ada={"main_hand": "sling"}, weapons={"sling": {"damage": "1d8", "range": 60}}))
    )


@pytest.mark.parametrize("blast", [BURST | {"effects": [{"do": "damage", "amount": 6}]}, {"area": 10, "damage": "6"}])
def test_an_area_lists_the_enemies_who_are_clear_of_its_allies(blast):
    fight = table(ACTIONS, ada={"spells": ["blast"]}, spells={"blast": blast | {"range": 60}})
    assert wish(fight)["targets"] == ["bram", "dov"]
    fight.gm.closeness("cora", to="bram")
    assert wish(fight)["targets"] == ["dov"]


def test_it_steps_out_of_an_enemys_zone():
    fight = table(ACTIONS, ada={"spells": ["brambles"], "essence": 9})
    fight.gm.closeness("bram", to="cora")
    fight.ada.cast(spell="brambles", targets=["bram"], dice=None)
    settle(fight)
    fight.ada.end_turn(dice=None)
    assert deeds(turn(fight)).count("move") == 1
    assert (fight.view().zones[0].inside, ("bram", "cora") in fight.view().close) == ((), True)


@every_game
def test_a_forecast_favors_the_larger_side(rules):
    template = next(iter(parse_encounter(json.dumps({"rules": rules, "map": False}), "json").setup.content.sheets))
    sides = ["party"] * 3 + ["foes"]
    combatants = [{"id": f"c{n}", "template": template, "side": side} for n, side in enumerate(sides)]
    file = parse_encounter(json.dumps({"rules": rules, "map": False, "combatants": combatants}), "json")
    assert [simulate_fight(file.system, file.setup, 1, n).winner for n in range(5)] == ["party"] * 5
