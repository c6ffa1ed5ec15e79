"""A node's caches stay within their bytes, and all that a table held is freed when it leaves."""

import gc
import json
import os
import signal
import sys
import time
import tracemalloc
import weakref

import pytest

from benchmarks.workload.heavy_requests import encounter
from counterturn_domain.grid.answers import all_answers
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.field_of_view import tiles_seen
from counterturn_domain.grid.floor_plan import FloorPlan
from counterturn_projections.wire.preparing import Preparation
from counterturn_server.live import cache_trimmer
from counterturn_server.live.cache_trimmer import CacheTrimmer
from counterturn_server.ops import limits
from counterturn_server.ops.weighing import weight
from counterturn_server.preparing.review import review
from tests.support.processes import Server, eventually
from tests.support.served_table import END_TURN, ServedTable, take

COUNTING = """
import gc, signal
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.grid.answers import all_answers
from counterturn_server.cli import main
from counterturn_server.preparing import review  # It makes a cache as it is imported.
from counterturn_client.bot.terrain import WallIndex
from counterturn_server.web.connection import Connection

def count(*_):
    plans = all_answers() - at_the_start  # A board or a plan keeps its answers alive.
    states = [it for it in gc.get_objects() if isinstance(it, Encounter) and it.title == "Heavy"]
    others = [it for it in gc.get_objects() if type(it) in (Connection, WallIndex)]
    print(f"held: {bool(plans)} {bool(states or others)}", flush=True)

at_the_start = all_answers()
signal.signal(signal.SIGUSR1, count)
gc.disable()
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It asks the node by a signal.")
async def test_a_tables_boards_states_and_sockets_are_freed_when_it_leaves_with_no_collection(tmp_path):
    def holds(plans, states):
        os.kill(server.pid, signal.SIGUSR1)
        return server.output.rpartition("held: ")[2].startswith(f"{plans} {states}")

    file = json.loads(encounter(side=23, walls=40)) | {"dark": True, "lights": [{"at": [13, 8], "radius": 40}]}
    with Server(tmp_path, program=(sys.executable, "-c", COUNTING)) as server:
        async with ServedTable() as table:
            await table.begin(server, json.dumps(file), syntax="json")
            ada = await table.player("ada")
            assert await ada.routes("ada") and await ada.sight()
            await take(table.gm, "gm", {"do": "bot", "side": "foes"})
            await take(ada, "ada", {"do": "move", "path": [[10, 11]]})
            await table.gm.reach((await take(ada, "ada", END_TURN)).entry + 2)
            await eventually(lambda: holds(True, True))
            await table.lobby.delete(table.id)
        await eventually(lambda: holds(False, False))


def used_board(side):
    board = Board(FloorPlan(side, side, solid=tuple((x, 3) for x in range(0, side, 2))))
    for x in range(side):
        tiles_seen(board, (x, 0), 2)
        for y in range(side):
            board.steps_from((x, y), 1)
    return board


def test_a_cache_is_weighed_about_right():
    tracemalloc.start()
    board = used_board(40)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0.7 * held < weight((board.answers, board.plan.indexes)) < 2 * held


@pytest.fixture
def trim(monkeypatch):
    """Makes a pass, so many seconds from now."""
    monkeypatch.setattr(cache_trimmer, "WEIGH_SECONDS", -1)
    trimmer = CacheTrimmer()

    def trim(seconds):
        list(trimmer.trim(time.monotonic() + seconds))

    trim(-2 * limits.IDLE_CACHE_SECONDS)
    trim(0)
    return trim


def cached(*boards):
    return [bool(board.answers.by_question) for board in boards]


def test_the_largest_busy_cache_goes_first_and_its_answers_stay_the_same(trim, monkeypatch):
    large, small = used_board(30), used_board(10)
    steps = large.steps_from((1, 2), 1)
    monkeypatch.setattr(limits, "BUSY_CACHE_BYTES", weight(large.answers))
    trim(0)
    assert cached(large, small) == [False, True]
    assert large.steps_from((1, 2), 1) == steps


def test_idle_caches_have_less_room_and_go_in_the_end(trim, monkeypatch):
    older = used_board(20)
    trim(0)
    newer = used_board(21)
    trim(1)
    monkeypatch.setattr(limits, "IDLE_CACHE_BYTES", weight(newer.answers) * 3 // 2)
    trim(2)
    assert cached(older, newer) == [True, True]
    trim(2 + limits.BUSY_CACHE_SECONDS)
    assert cached(older, newer) == [False, True]
    trim(2 + limits.IDLE_CACHE_SECONDS)
    assert not newer.answers.by_question and not newer.plan.indexes.by_question


def test_the_map_of_the_last_reviewed_draft_is_let_go(trim):
    before = all_answers()
    drawing = {"width": 3, "height": 19, "walls": [[0, 1, 3, 1]], "windows": [[0, 2, 3, 2]]}
    assert not review(Preparation("", "action-points", drawing, {}, {}, ())).faults
    trim(0)
    assert all_answers() - before
    trim(1 + limits.IDLE_CACHE_SECONDS)
    assert not all_answers() - before


def test_many_tables_leave_idle_caches_less_room(monkeypatch):
    board, tables, now = used_board(20), [], time.monotonic()
    monkeypatch.setattr(cache_trimmer, "all_answers", lambda: {weakref.ref(board.answers)})
    monkeypatch.setattr(cache_trimmer, "WEIGH_SECONDS", -1)
    monkeypatch.setattr(limits, "IDLE_CACHE_BYTES", 2 * weight(board.answers))
    trimmer = CacheTrimmer(tables)
    for seconds in (1, 2 + limits.BUSY_CACHE_SECONDS):
        list(trimmer.trim(now + seconds))
    assert cached(board) == [True]
    tables += range(1_000)
    list(trimmer.trim(now + 3 + limits.BUSY_CACHE_SECONDS))
    assert cached(board) == [False]


def test_a_growing_heap_has_only_the_caches_that_grew_most_weighed_and_the_rest_are_reckoned(monkeypatch):
    boards, weighed = [used_board(side) for side in (8, 16, 12)], []
    monkeypatch.setattr(cache_trimmer, "all_answers", lambda: {weakref.ref(board.answers) for board in boards})
    monkeypatch.setattr(cache_trimmer, "_weigh", lambda cache: weighed.append(cache()) or 1)
    for name, value in {"GROWN_BLOCKS": -1, "MOST_GROWN": 1, "WEIGH_SECONDS": 10**9}.items():
        monkeypatch.setattr(cache_trimmer, name, value)
    smallest = sum(map(len, boards[0].answers.by_question.values())) * cache_trimmer.BYTES_AN_ANSWER
    monkeypatch.setattr(limits, "BUSY_CACHE_BYTES", smallest + 1)
    list(CacheTrimmer().trim(time.monotonic()))
    assert weighed == [boards[1].answers]
    assert cached(*boards) == [True, True, False]
