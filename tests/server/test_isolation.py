"""A table's heavy work is done beside the event loop, and stops when nobody waits for it."""

import asyncio
import json
import sys
import threading
from contextlib import aclosing, suppress
from functools import partial
from itertools import accumulate, cycle
from pathlib import Path

import httpx
import pytest

from counterturn_domain.engine.commands.rulings.combat_flow import Start
from counterturn_server.broadcast import audience_feed
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.live.registry import TableRegistry
from counterturn_server.live.subscribers import Subscriber
from counterturn_server.log import table_work
from counterturn_server.log.decisions import GM, new_id, on_behalf_of_gm, on_lost_keys
from counterturn_server.repository.links import Credential
from counterturn_server.stores.sqlite import SqliteStore
from tests.support.processes import PATIENCE, Server, eventually
from tests.support.reader import Reader
from tests.support.served_table import ServedTable, take

THORNS = {"when": "hit", "effects": [{"do": "damage", "amount": "1"}]}


def encounter(side=10, count=2, **more):
    combatants = [
        {"id": f"g{n}", "template": "goblin", "side": "foes" if n else "party", "at": [n % 10, n // 10]}
        for n in range(count)
    ]
    plan = {"width": side, "height": side}
    return json.dumps({"title": "T", "rules": "counter-actions", "map": plan, "combatants": combatants} | more)


@pytest.fixture
async def opened(tmp_path, monkeypatch):
    """Opens a table, at which no work counts as slow."""
    monkeypatch.setattr(table_work, "SLOW_SECONDS", PATIENCE)

    async def open_table(text):
        return await registry.table((await registry.open_table(parse_encounter(text, "json"))).id)

    async with aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store:
        registry = TableRegistry(store)
        async with registry.following():
            yield open_table


@pytest.fixture
def threads(monkeypatch):
    """The threads on which offers have been made."""
    used, offer = [], audience_feed.offer
    monkeypatch.setattr(
        audience_feed,
        "offer",
        lambda *given, **named: used.append(threading.current_thread()) or offer(*given, **named),
    )
    return used


async def watched(table):
    await table.join(Subscriber(Credential(GM)), (reader := Reader()).outbox, None)
    return reader


@pytest.mark.parametrize(
    ("text", "on_the_loop"),
    [
        (encounter(), True),
        (encounter(side=41), False),
        (encounter(count=25), False),
        (encounter(abilities={"thorns": THORNS}), False),
    ],
    ids=["plain", "large", "crowded", "own abilities"],
)
async def test_only_a_light_table_is_decided_and_shown_on_the_event_loop(opened, threads, text, on_the_loop):
    table = await opened(text)
    reader = await watched(table)

    def start(log, keys):
        threads.append(threading.current_thread())
        return on_behalf_of_gm(log, keys, "start", Start())

    await table.submit(GM, "start", start)

    assert [thread is threading.current_thread() for thread in threads] == [False, on_the_loop, on_the_loop]
    assert [message["type"] for message in reader.messages] == ["snapshot", "offer", "update", "offer"]


async def test_a_light_table_that_proves_slow_goes_to_a_worker_until_it_has_been_quick_again(opened, monkeypatch):
    table = await opened(encounter())
    where = partial(table.repository.work.run, table.log.table.encounter, threading.current_thread)
    with monkeypatch.context() as slow:
        slow.setattr(table_work, "SLOW_SECONDS", -1)
        await where()

    on_the_loop = [await where() is threading.current_thread() for _ in range(table_work.AFTER_SLOW_WORK + 1)]

    assert on_the_loop == [False] * table_work.AFTER_SLOW_WORK + [True]


@pytest.mark.parametrize(("pause", "quick"), [(0.0001, False), (0.002, True)])
async def test_quick_work_counts_as_slow_if_it_never_pauses(opened, monkeypatch, pause, quick):
    table = await opened(encounter())
    monkeypatch.setattr(table_work, "SLOW_SECONDS", 0.025)
    monkeypatch.setattr(table_work, "perf_counter", accumulate(cycle((pause, 0.005))).__next__)

    for _ in range(20):
        table.repository.work.timed(int)

    assert table.repository.work.is_quick(table.log.table.encounter) == quick


async def test_a_socket_may_leave_while_a_worker_makes_its_update(opened, monkeypatch):
    table = await opened(encounter(side=41))
    reader, offer = await watched(table), audience_feed.offer
    making, gone = threading.Event(), threading.Event()
    monkeypatch.setattr(
        audience_feed, "offer", lambda *given, **named: (making.set(), gone.wait(PATIENCE), offer(*given, **named))[-1]
    )
    submitting = asyncio.create_task(table.submit(GM, new_id(), lambda log, _: on_lost_keys(log, "")))
    await eventually(making.is_set)

    table.leave(GM, reader.outbox)
    gone.set()

    stored = await submitting
    assert [message["type"] for message in reader.messages] == ["snapshot", "offer"]
    assert (await watched(table)).messages[0]["head"]["n"] == stored.entry


ENDLESS_EXPORTS = """
from counterturn_domain.stopping import stop_if_asked
from counterturn_server.audit import replay_export
from counterturn_server.live import queries
from counterturn_server.cli import main

def endless(*_):
    while True:
        stop_if_asked()

replay_export.replay_export = queries.sight = endless
main()
"""


@pytest.fixture
def endless(tmp_path):
    """A node on which no export ever ends, and no `sight`."""
    with Server(tmp_path, program=(sys.executable, "-c", ENDLESS_EXPORTS)) as server:
        yield server
        assert not server.errors


def host_of(server):
    headers = {"Authorization": f"Bearer {server.host_key}"}
    return httpx.AsyncClient(base_url=f"{server.url}/api/", headers=headers, trust_env=False, timeout=PATIENCE)


async def test_endless_work_starves_nobody_and_ends_with_its_asker_or_the_node(endless):
    def jobs_are(count):
        return eventually(lambda: endless.metrics()["jobs"] == count)

    async with host_of(endless) as http, ServedTable() as heavy, ServedTable() as other:
        for table in (heavy, other):
            await table.begin(endless, encounter(side=41), syntax="json")
        exports = [asyncio.create_task(http.get(f"tables/{heavy.id}/replay.html")) for _ in range(6)]
        watcher = await heavy.raw(heavy.hosted.secret)
        await watcher.send({"type": "sight", "id": "all"})
        await jobs_are(7)

        assert await other.gm.area((1, 1), 10)
        assert await other.lobby.log(other.id)

        await watcher.socket.close()
        for export in exports[1:]:
            export.cancel()
        await jobs_are(1)
        assert endless.terminate() == 0
        assert (await exports[0]).status_code == 503


async def test_an_abandoned_forecast_ends_in_the_middle_of_a_fight(tmp_path):
    def simulating():
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                is_child = f"PPid:\t{server.pid}\n" in (process / "status").read_text()
                if is_child and b"spawn_main" in (process / "cmdline").read_bytes():
                    return True
        return False

    with Server(tmp_path) as server:
        async with host_of(server) as http:
            uploaded = await http.post("preparing/upload?name=t.json", content=encounter(side=200, count=200))
            async with http.stream("POST", "preparing/forecast", json=uploaded.json()["encounter"]):
                await eventually(simulating)
        await eventually(lambda: not simulating())
        assert not server.errors


async def test_a_range_too_long_to_list_takes_any_tile_and_keeps_its_warnings(tmp_path):
    meteor = {"range": 500, "area": 5, "effects": [{"do": "damage", "amount": "1"}]}
    file = json.loads(encounter(side=70, spells={"meteor": meteor}))
    file["combatants"][0] |= {"spells": ["meteor"], "initiative": 99}

    with Server(tmp_path) as server:
        async with ServedTable() as table:
            caster = await (await table.begin(server, json.dumps(file), syntax="json")).player("g0")
            [[at]] = [it.fields for menu in caster.offer.menus for it in menu.options if it.label == "Meteor"]

            assert at.choices == ()
            assert sorted(choice.value for choice in at.warned) == [[0, 0], [0, 1], [1, 0], [1, 1]]
            await take(caster, "g0", {"do": "cast", "spell": "meteor", "at": [69, 69]})


@pytest.mark.parametrize(("count", "readying"), [(40, 40), (41, 1)])
async def test_in_setting_up_a_crowd_only_the_hidden_are_offered_readying(opened, count, readying):
    file = json.loads(encounter(count=count))
    file["combatants"][1]["hidden"] = True

    _, offer = (await watched(await opened(json.dumps(file)))).messages

    assert sum(any(it["group"] == "Ready" for it in menu["options"]) for menu in offer["menus"]) == readying
