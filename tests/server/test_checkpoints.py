"""A table that is opened from a checkpoint is in every way the table that its whole log gives."""

from collections import Counter
from contextlib import aclosing, suppress
from functools import partial
from random import Random

import pytest

from counterturn_domain.engine.decide import decide
from counterturn_domain.engine.dice_keys import Keyring, Keys
from counterturn_domain.engine.model.table import HistoryNotLoaded
from counterturn_projections.audience import audience_of
from counterturn_projections.offers.seat_offer import offer, rulings
from counterturn_projections.views.table import view
from counterturn_projections.wire.messages import Act
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.live import history_cache, history_loading
from counterturn_server.live.registry import TableRegistry
from counterturn_server.log import checkpoint, loaded
from counterturn_server.log.decisions import GM, new_id, on_act
from counterturn_server.log.export_file import read_entries
from counterturn_server.repository import tables
from counterturn_server.repository.tables import CHECKPOINT, TableRepository
from counterturn_server.stores.sqlite import SqliteStore
from counterturn_server.systems import SYSTEMS
from tests.support.arena import Refusal
from tests.support.random_play import Players, random_fight
from tests.support.sealed_log import log_of
from tests.support.served_table import DUEL, END_TURN, chat

RECENT_ENTRIES, INTERVAL = 3, 2
THERE_AND_BACK = ({"do": "redo"},) * 3 + ({"do": "undo"},) * 4
"""A plan is taken from its end."""


@pytest.fixture(autouse=True)
def _short_memory(monkeypatch):
    for module in (loaded, checkpoint, tables):
        monkeypatch.setattr(module, "RECENT_ENTRIES", RECENT_ENTRIES)
    monkeypatch.setattr(checkpoint, "INTERVAL", INTERVAL)


@pytest.fixture
async def store(tmp_path):
    async with aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store:
        yield store


def meddled_with(rules, seed):
    """Random play with runs of chat, and of undoing and redoing, and the keyring that each entry was decided with."""
    fight, random, keyrings = random_fight(rules, seed), Random(seed), {}
    players = Players(fight, seed, meddling=0.3)
    players.seen.update(["end_encounter", "revoke", "remove"])
    plans = []
    while fight.table.n < 150:
        far = fight.table.n - random.randint(2, 12)
        plans = (
            plans
            or random.choices(
                [[None], [chat("hm")] * 6, [*THERE_AND_BACK], [{"do": "contest", "entry": far, "note": "No."}]],
                [30, 2, 1, 2],
            )[0]
        )
        keyrings[fight.table.n + 1] = Keyring(fight._keys, fight._next_keys())
        with suppress(Refusal):
            fight.take(fight.command("gm", step)) if (step := plans.pop()) else players.take_one(slips=True)
    return fight, keyrings


def shown(one):
    system, table = one.system, one.table
    seats = [(seat, audience_of(table, seat)) for seat in table.seats.values()]
    return (
        (one.head, table, rulings(system, table, None)),
        [(view(system, table, audience), offer(system, table, seat)) for seat, audience in seats],
        [one.told(entry, audience) for entry in one.recent for _, audience in seats],
    )


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", SYSTEMS)
async def test_it_shows_offers_and_decides_the_same_or_says_that_it_has_forgotten(store, rules, seed):
    fight, keyrings = meddled_with(rules, seed)
    writer, reader = TableRepository(store, "a-table"), TableRepository(store, "a-table")
    met, opened = Counter(), None
    for stored in read_entries(log_of(fight)):
        whole = stored.log
        assert await writer.restore(stored, opened and opened.head.hash, listed=False)
        if opened and whole.head.n in keyrings:
            try:
                events = decide(whole.system, opened.table, whole.latest.command, keyrings[whole.head.n])
            except HistoryNotLoaded:
                met["forgotten"] += 1
            else:
                assert events == whole.latest.events
            [followed] = [one async for one in reader.since(opened)]
            assert shown(followed) == shown(whole)
        opened = await reader.load()
        assert shown(opened) == shown(whole)
        met["resumed"] += not opened.whole
    assert met["resumed"] > 75
    assert met["forgotten"] > 0


async def act(table, by, step):
    def deciding(now: loaded.LoadedLog, keys: Keys):
        return on_act(now, keys, GM, Act(id, by, step, cue=now.table.cue, commitment="none", nonce="none"))

    id = new_id()
    result = await table.submit(GM, id, deciding)
    assert result.refused is None


@pytest.fixture
async def node(store):
    """Opens, on one more node, a duel that was begun in entry 2 and has 7 rounds behind it."""
    registries = [TableRegistry(store)]
    id = (await registries[0].open_table(parse_encounter(DUEL, "toml"))).id
    table = await registries[0].table(id)
    await act(table, "gm", {"do": "start"})
    for _ in range(21):
        await act(table, table.log.table.encounter.turn, END_TURN)

    async def opening(id):
        registries.append(TableRegistry(store))
        return await registries[-1].table(id)

    yield partial(opening, id)
    for registry in registries:
        async with registry.following():
            pass


async def test_a_rewind_to_before_the_checkpoint_is_taken_and_another_node_follows_it(node):
    one, other = await node(), await node()
    assert (one.log.whole, other.log.whole, one.log.table.encounter.round) == (False, False, 8)
    await act(one, "gm", {"do": "rewind", "to": 3})
    assert (one.log.table.encounter.round, one.log.table.encounter.turn) == (1, "bram")
    assert await other.current() == one.log.table == (await node()).log.table


async def test_a_rewind_from_before_the_checkpoint_is_redone_after_a_restart_and_another_node_follows(node):
    first = await node()
    reached = first.log.table.encounter
    await act(first, "gm", {"do": "rewind", "to": 3})
    for _ in range(RECENT_ENTRIES + 2 * INTERVAL):
        await act(first, "", chat("hm"))
    one, other = await node(), await node()
    assert (one.log.whole, other.log.whole, one.log.table.redoable) == (False, False, (24,))
    await act(one, "gm", {"do": "redo"})
    assert reached == one.log.table.encounter == (await other.current()).encounter


async def test_looking_back_gets_all_of_the_past_and_nothing_less_passes_for_it(node):
    table = await node()
    with pytest.raises(HistoryNotLoaded):
        _ = table.log.history
    with pytest.raises(HistoryNotLoaded):
        table.log.table.moments_since(0)
    history = (await history_loading.log_at(table, None)).history
    assert ([one.n for one in history.entries], list(history.participants)) == (
        list(range(1, 24)),
        ["ada", "bram", "cora"],
    )


async def test_a_table_in_long_play_lets_go_of_its_past_unless_somebody_is_looking_back(node, monkeypatch):
    monkeypatch.setattr(history_loading, "HELD_ENTRIES", 10)
    table = await node()
    whole = await history_loading.log_at(table, None)
    await history_loading.unload_old_history(table)
    assert table.log is whole

    monkeypatch.setattr(history_cache, "KEEP_SECONDS", 0)
    await history_loading.unload_old_history(table)
    assert len(table.log.entries) < RECENT_ENTRIES + INTERVAL
    assert shown(table.log) == shown(whole)
    await act(table, "ada", END_TURN)


@pytest.mark.parametrize("fault", ["missing", "cut short", "changed", "of other code", "of another history"])
async def test_a_checkpoint_that_will_not_do_is_ignored_and_soon_replaced(node, store, fault, monkeypatch):
    sound = (await node()).log
    id = sound.header.table
    record = await store.get(id, CHECKPOINT)
    if fault == "of other code":
        monkeypatch.setattr(checkpoint, "STAMPS", dict.fromkeys(SYSTEMS, b"a later version"))
    elif fault == "of another history":
        body = record[64:].replace(checkpoint.unpack(record).head.hash.encode(), b"0" * 64)
        await store.put(id, CHECKPOINT, checkpoint._checksum("action-points", body) + body)
    else:
        spoiled = {"missing": b"", "cut short": record[:-9], "changed": record.replace(b'"round":', b'"round":1')}
        await store.put(id, CHECKPOINT, spoiled[fault])

    table = await node()
    assert (table.log.whole, table.log.table) == (True, sound.table)
    await act(table, "ada", END_TURN)
    assert not (await node()).log.whole
