"""What a table does for those who watch it, without sockets, so that a test decides who reads and when."""

from contextlib import aclosing
from itertools import islice
from pathlib import Path

import pytest

from counterturn_domain.engine.model.seats import SPECTATOR
from counterturn_projections.wire.lobby import Source
from counterturn_projections.wire.messages import Act, Head, Invite, Pong
from counterturn_server.broadcast import audience_feed
from counterturn_server.broadcast.audience_feed import PAGE_OF_LINES
from counterturn_server.broadcast.broadcaster import Broadcaster
from counterturn_server.broadcast.outbox import MOST_WAITING
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.live.registry import TableRegistry
from counterturn_server.live.subscribers import Subscriber
from counterturn_server.log.decisions import GM, new_id, on_act, on_invite
from counterturn_server.log.export_file import read_entries
from counterturn_server.log.loaded import RECENT_ENTRIES
from counterturn_server.repository.links import Credential
from counterturn_server.stores.sqlite import SqliteStore
from tests.support.reader import Reader
from tests.support.served_table import DUEL, END_TURN, chat, take


@pytest.fixture
async def table(tmp_path):
    async with aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store:
        registry = TableRegistry(store)
        async with registry.following():
            yield await registry.table((await registry.open_table(parse_encounter(DUEL, "toml"))).id)


async def say(table, text):
    act = Act(id=new_id(), by="", step=chat(text), commitment="none", nonce="none")
    return await table.submit(GM, act.id, lambda *now: on_act(*now, GM, act))


async def watch(table, seat):
    reader = Reader()
    await table.join(Subscriber(Credential(seat, table.log.table.seats[seat].devices[0].id)), reader.outbox, None)
    reader.written.clear()
    return reader


async def snapshot(table, head=None, story_to=0):
    reader = Reader()
    await table.join(Subscriber(Credential(GM), story_to=story_to), reader.outbox, head)
    return reader.messages[0]


@pytest.mark.parametrize("missed", [0, 1, RECENT_ENTRIES - 1])
async def test_one_who_holds_the_story_is_sent_just_the_lines_that_they_missed(table, missed):
    await say(table, "held")
    head = table.log.head
    for n in range(missed):
        await say(table, f"missed {n}")
    resumed, whole = await snapshot(table, head, head.n), await snapshot(table)
    assert (resumed["continues"], whole["continues"]) == (True, False)
    assert len(resumed["lines"]) == missed
    assert resumed["lines"] == [line for line in whole["lines"] if line["entry"] > head.n]


async def test_a_story_that_cannot_be_continued_is_sent_whole(table):
    async def is_whole(head, story_to):
        sent = await snapshot(table, head, story_to)
        return not sent["continues"] and sent["lines"] == (await snapshot(table))["lines"]

    await say(table, "held")
    head = table.log.head
    assert await is_whole(None, head.n)
    assert await is_whole(head, head.n + 1)
    assert await is_whole(head, -1)
    assert await is_whole(Head(head.n, "0" * 64), head.n)
    for _ in range(RECENT_ENTRIES):
        await say(table, "missed")
    assert await is_whole(head, head.n)


async def test_a_lean_socket_gets_the_last_page_of_a_long_story_and_asks_for_the_rest(duel):
    ada = await duel.player("ada")
    secret = (await duel.gm.invite(seat=ada.seat.id, add=True)).secret
    assert (await duel.raw(secret, lean=True)).snapshot["cut_at"] == 0
    for _ in range(RECENT_ENTRIES // 2):  # A turn's end takes more than one line.
        await take(duel.gm, duel.gm.view.turn, END_TURN)
        await take(duel.gm, "", chat("And on"))
    whole, lean = (await duel.raw(secret)).snapshot, await duel.raw(secret, lean=True)
    *_, rest = await lean.ask({"type": "story", "id": "s", "before": lean.snapshot["cut_at"]})
    assert PAGE_OF_LINES <= len(lean.snapshot["lines"]) < len(whole["lines"])
    assert rest["lines"] + lean.snapshot["lines"] == whole["lines"]
    assert whole["cut_at"] == 0


async def test_the_story_of_one_encounter_is_not_continued_in_the_next(duel):
    await take(duel.gm, "gm", {"do": "end_encounter"})
    last = (await duel.entries())[-1]
    await duel.lobby.next_encounter(duel.id, Source(text=DUEL))
    raw = await duel.raw(duel.hosted.secret, head={"n": last["n"], "hash": last["hash"]}, story_to=last["n"])
    assert (raw.snapshot["diverged"], raw.snapshot["continues"]) == (False, False)


async def test_a_socket_that_does_not_read_delays_nobody_and_starts_over_without_losing_its_reply(table):
    stalled = await watch(table, GM)
    stalled.outbox.pause()
    replying = stalled.outbox.reply(Pong("p"))
    for n in range(MOST_WAITING + 50):
        await say(table, f"line {n}")
    assert not replying.done()

    stalled.outbox.resume()

    await replying
    snapshot, offer, pong, *updates = stalled.messages
    assert (snapshot["type"], offer["type"], pong["type"]) == ("snapshot", "offer", "pong")
    assert len(updates) < MOST_WAITING
    heads = [message["head"]["n"] for message in (snapshot, *updates)]
    assert heads == list(range(heads[0], table.log.head.n + 1))


async def test_a_view_is_made_and_encoded_once_for_an_audience(table, monkeypatch):
    invite = Invite(id="watchers", role="spectator")
    seat = (await table.submit(GM, invite.id, lambda *now: on_invite(*now, invite))).admitted
    readers = [await watch(table, seat) for _ in range(7)]
    views, make = [], audience_feed.ViewBuilder.view
    monkeypatch.setattr(audience_feed.ViewBuilder, "view", lambda *args: views.append(args) or make(*args))

    await say(table, "hello")

    updates = [reader.written[-1] for reader in readers]
    assert len(views) == 1
    assert all(update is updates[0] for update in updates)


async def test_a_socket_that_does_not_read_is_held_to_a_number_of_bytes(table, monkeypatch):
    monkeypatch.setattr("counterturn_server.broadcast.outbox.MOST_WAITING_BYTES", 1)
    stalled = await watch(table, GM)
    stalled.outbox.pause()
    for n in range(3):
        await say(table, f"line {n}")

    stalled.outbox.resume()

    assert [message["type"] for message in stalled.messages] == ["snapshot", "offer"]
    assert stalled.messages[0]["head"]["n"] == table.log.head.n


@pytest.mark.parametrize("path", sorted((Path(__file__).parents[1] / "audit" / "logs").glob("*.jsonl"))[:2])
def test_sockets_are_sent_the_same_when_a_tables_views_are_dropped_after_each_entry(path):
    def sent(dropping):
        broadcaster, readers = Broadcaster(), {}
        for stored in islice(read_entries(path.read_bytes()), 40):
            log = stored.log
            broadcaster.send(broadcaster.updates(log, broadcaster.watching()))
            for seat in (SPECTATOR, *log.table.seats.values()):
                if seat.id not in readers:
                    readers[seat.id] = Reader()
                    broadcaster.admit(broadcaster.welcome(log, seat, diverged=False), readers[seat.id].outbox)
            if dropping:
                broadcaster._cache.by_question.clear()
        return {seat: reader.messages for seat, reader in readers.items()}

    kept = sent(dropping=False)
    assert any(message["type"] == "update" for message in kept[GM])
    assert sent(dropping=True) == kept
