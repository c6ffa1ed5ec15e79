"""Tables with equal maps share their caches, on whichever threads they are. That changes no answer."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from weakref import ref

import pytest
from msgspec.structs import replace

from counterturn_domain.engine.commands.server_commands import Open
from counterturn_domain.engine.model.knowledge import known
from counterturn_projections.audience import Audience
from counterturn_projections.views.table import ViewBuilder
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.importers.examples import examples
from counterturn_server.log.decisions import on_opening
from counterturn_server.simulation.fight import simulate_fight
from tests.support.served_table import DUEL


@pytest.fixture
def restless():
    """Threads that change places as often as Python lets them."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(3) as threads:
        yield threads
    sys.setswitchinterval(usual)


def test_fights_on_one_map_go_the_same_at_once_as_one_after_another(restless):
    encounter = examples()["toll-house"]
    fight = partial(simulate_fight, encounter.system, encounter.setup, 1)

    at_once = list(restless.map(fight, range(3)))

    assert at_once == list(map(fight, range(3)))


def _viewed(text):
    encounter = parse_encounter(text, "toml")
    log = on_opening("t", encounter.system, Open(encounter.setup), None).log
    ViewBuilder(log.system, Audience("party")).view(log.table)
    return log.table.encounter


def test_a_table_keeps_what_its_sides_know_while_another_has_an_equal_map_and_definitions():
    one = _viewed(DUEL)
    before = known(one, "party").fighters
    other = _viewed(DUEL)

    assert other.board.answers is one.board.answers
    assert other.content.answers is one.content.answers
    assert other.content.encounter_answers is not one.content.encounter_answers
    assert known(one, "party").fighters is before


def test_what_a_side_knows_follows_a_change_to_any_part_of_the_state():
    state = _viewed(DUEL)

    assert known(replace(state, round=7), "party").round == 7
    assert known(state, "party").round == 0


def test_an_encounters_caches_go_with_it_without_the_cycle_collector():
    gc.disable()
    try:
        state = _viewed("fog = true\n" + DUEL)
        caches = ref(state.content.encounter_answers)
        assert caches().by_question
        del state
        assert caches() is None
    finally:
        gc.enable()


def test_no_view_gets_the_cards_of_another_table_or_side(restless):
    def cards(damage, side):
        log = logs[damage]
        return ViewBuilder(log.system, Audience(side)).view(log.table).cards

    files = {damage: parse_encounter(DUEL.replace("1d8", damage), "toml") for damage in ("1d4", "2d6")}
    logs = {damage: on_opening("t", it.system, Open(it.setup), None).log for damage, it in files.items()}
    asked = [("1d4", None), ("2d6", None), ("1d4", "nobody")] * 300

    at_once = list(restless.map(lambda one: cards(*one), asked))

    assert at_once == [cards(*one) for one in asked[:3]] * 300
    assert at_once[1] != at_once[0] != at_once[2]
