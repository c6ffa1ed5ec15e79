"""The report, a verdict's preview and a forecast, where one log holds several fights."""

import json

import pytest

from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.preview import preview
from counterturn_projections.audit.report import report
from counterturn_projections.wire.verdicts import VerdictProposal
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.simulation.fight import simulate_fight
from tests.support.arena import arena
from tests.support.sealed_log import history_of


@pytest.fixture
def evening():
    fight = arena("A . . B\nC . . .")
    fight.gm.damage("ada", amount=1)
    fight.gm.explore()
    fight.gm.damage("ada", amount=2)
    fight.ada.move(path=[[1, 0]])
    fight.cora.move(path=[[1, 1]])
    fight.gm.start()
    fight.gm.damage("ada", amount=3)
    return fight


def test_the_report_keeps_fights_and_exploring_apart(evening):
    ada = report(Viewer(history_of(evening), evening.table.seats["gm"])).combatants[0]
    assert [(one.fight, one.round, one.taken) for one in ada.rounds] == [(1, 1, 1), (2, 0, 2), (2, 1, 3)]


def test_going_back_first_says_whose_moves_it_takes(evening):
    warning = preview(evening.system, evening.table, VerdictProposal({"do": "rewind", "to": 3})).warning
    assert "Ada's turn in round 1 of fight 1" in warning
    assert "The moves of Ada (moves) and Cora (moves) are undone." in warning


def test_a_forecast_takes_the_rooms_one_after_another():
    combatants = [
        {"id": "hero", "side": "party", "template": "black_knight", "at": [0, 0]},
        *({"id": f"rat{x}", "side": "foes", "at": [x, 0]} for x in (3, 7)),
    ]
    file = parse_encounter(json.dumps({"rules": "action-points", "map": "..+..+..", "combatants": combatants}), "json")
    outcome = simulate_fight(file.system, file.setup, 1, 0)
    assert (outcome.winner, outcome.fell) == ("party", {"rat3", "rat7"})


def test_a_spectator_is_told_of_play_from_when_the_scene_is_shown():
    fight = arena("A . . B", staging=True)
    fight.gm.condition("bram", name="rehearsing")
    fight.gm.lift("bram", name="rehearsing")
    fight.gm.explore()
    fight.ada.move(path=[[1, 0]])
    seat = fight.seat()
    looking = Viewer(history_of(fight), seat)
    told = [heard.line.text for entry in looking.history.entries for heard in looking.perceived_in(entry) if heard.line]
    assert "The GM shows the scene." in told
    assert not any("rehearsing" in line for line in told)
