"""Tables with equal maps share their caches, on whichever threads they are. That changes no answer."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from weakref import ref

import pytest

from counterturn_domain.engine.commands.server_commands import Open
from counterturn_domain.engine.model.content_cache import per_content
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


def test_an_interruption_leaves_no_answer_for_a_later_content_to_find():
    class Content:
        pass

    class Answer:
        pass

    def interrupt(frame, event, _):
        nonlocal lines_left
        if frame.f_code is not cached.__code__:
            return None
        if event == "line" and (lines_left := lines_left - 1) < 0:
            raise InterruptedError
        return interrupt

    def work_out(_):
        answers.append(ref(answer := Answer()))
        return answer

    answers, cached = [], per_content(work_out)
    for line in range(12):
        lines_left, tracer = line, sys.gettrace()
        with suppress(InterruptedError):
            sys.settrace(interrupt)
            try:
                cached(Content())
            finally:
                sys.settrace(tracer)
        assert not any(answer() for answer in answers)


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
