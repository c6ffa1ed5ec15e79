"""Copies of a store's own files, as docs/backups.md gives them, and stores that are not as a node left them."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from counterturn_client import Lobby, Refused, ServerError
from counterturn_domain.engine.system import ENGINE_VERSION
from counterturn_server.audit.verifying import verify
from counterturn_server.stores.redis import TABLES, key_of
from tests.support.cluster import RedisCluster
from tests.support.processes import HOST_KEY, eventually
from tests.support.served_table import ATTACK, END_TURN, PARRY, take


def back_up(redis, backup):
    redis.ask("CONFIG", "SET", "repl-diskless-sync-delay", 0)
    subprocess.run(["redis-cli", "-p", str(redis.port), "--rdb", backup], check=True, capture_output=True)


def restore(redis, backup):
    redis.kill()
    put_back(redis, backup)
    redis.start()


def put_back(redis, backup):
    shutil.rmtree(folder := redis.folder / "appendonlydir")
    folder.mkdir()
    shutil.copy(backup, folder / "appendonly.aof.1.base.rdb")
    (folder / "appendonly.aof.manifest").write_text("file appendonly.aof.1.base.rdb seq 1 type b\n")


async def test_nodes_that_find_an_older_store_reload_rekey_resync_and_tell_the_gm(
    own_redis, start_node, served_table, tmp_path
):
    gm = (await served_table.begin(start_node("--redis", own_redis.url))).gm
    bram = await served_table.player("bram", server=start_node("--redis", own_redis.url))
    kept = await take(gm, "ada", ATTACK)
    revealed = gm.view.commitment
    await asyncio.to_thread(back_up, own_redis, tmp_path / "backup.rdb")
    await bram.reach(kept.entry)
    await gm.reach((await take(bram, "bram", PARRY)).entry)

    await asyncio.to_thread(restore, own_redis, tmp_path / "backup.rdb")

    await gm.until(lambda: gm.diverged and sum("store has lost" in line.text for line in gm.lines) >= 2)
    await bram.until(lambda: bram.diverged and bram.head == gm.head)
    assert {entry["command"]["step"]["do"] for entry in (await served_table.entries())[kept.entry :]} == {"rekey"}
    assert not any("store has lost" in line.text for line in bram.lines)
    assert bram.view.commitment != revealed
    await served_table.settle()
    await take(bram, "bram", PARRY)
    verify(await served_table.lobby.log(served_table.id))


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_a_backup_of_a_running_store_is_restored_with_its_seats_and_new_dice(
    store, own_redis, start_node, served_table, tmp_path
):
    flags = ("--redis", own_redis.url) if store == "redis" else ("--data", tmp_path / "live")
    gm = (await served_table.begin(start_node(*flags))).gm
    await take(gm, "ada", ATTACK)
    log, commitment = await served_table.lobby.log(served_table.id), gm.view.commitment
    if store == "redis":
        await asyncio.to_thread(back_up, own_redis, tmp_path / "backup.rdb")
    else:
        with closing(sqlite3.connect(tmp_path / "live" / "tables.sqlite")) as db:
            db.execute("VACUUM INTO ?", (str(tmp_path / "tables.sqlite"),))
    await take(gm, "bram", PARRY)
    served_table.server.kill()

    if store == "redis":
        restore(own_redis, tmp_path / "backup.rdb")
    node = start_node(*flags, "--data", tmp_path, "--restored")

    async with Lobby(node.url, HOST_KEY) as lobby:
        assert await lobby.log(served_table.id) == log
    again = await served_table.sit(served_table.hosted.secret, node)
    assert again.view.commitment != commitment
    await take(again, "bram", PARRY)


@pytest.mark.parametrize("into", ["the same cluster", "a new one"])
async def test_a_cluster_is_restored_from_shards_that_were_copied_at_different_moments(
    into, start_node, served_table, tmp_path
):
    with ExitStack() as running:
        cluster = running.enter_context(RedisCluster(tmp_path / "old"))
        node = start_node("--redis", cluster.url)
        backups = {shard: tmp_path / f"{shard.port}.rdb" for shard in cluster.shards}
        async with Lobby(node.url, HOST_KEY) as lobby:
            early = []
            while not all(shard.ask("KEYS", "*:log") for shard in cluster.shards):
                early.append(node.open_table(example="toll-house")["id"])
            [lister] = [shard for shard in cluster.shards if shard.ask("KEYS", TABLES)]
            back_up(lister, backups[lister])
            while lister.ask("KEYS", key_of((await served_table.begin(node)).id, "log")):
                pass
            await take(served_table.gm, "ada", ATTACK)
            logs, commitment = (
                {id: await lobby.log(id) for id in (*early, served_table.id)},
                served_table.gm.view.commitment,
            )
        for shard in set(cluster.shards) - {lister}:
            back_up(shard, backups[shard])
        await take(served_table.gm, "bram", PARRY)
        node.kill()

        if into == "a new one":
            running.close()
            cluster = running.enter_context(RedisCluster(tmp_path / "new"))
        for shard in cluster.shards:
            shard.kill()
        for shard, backup in zip(cluster.shards, backups.values(), strict=True):
            put_back(shard, backup)
            shard.start()
        cluster.await_slots()
        node = start_node("--redis", cluster.url, "--restored")

        async with Lobby(node.url, HOST_KEY) as lobby:
            assert {listed.id: await lobby.log(listed.id) for listed in await lobby.tables()} == logs
        again = await served_table.sit(served_table.hosted.secret, node)
        assert again.view.commitment != commitment
        await take(again, "bram", PARRY)


async def test_a_table_that_newer_rules_have_played_is_refused_and_left_alone(own_redis, start_node, served_table):
    old = start_node("--redis", own_redis.url, failing=True)
    raw = await (await served_table.begin(old)).raw(served_table.hosted.secret)
    newer = (
        "import counterturn_domain.engine.system as s; s.ENGINE_VERSION += 1; "
        "from counterturn_server.cli import main; main()"
    )
    new = start_node("--redis", own_redis.url, program=(sys.executable, "-c", newer))

    await take(await served_table.sit(served_table.hosted.secret, new), "ada", END_TURN)

    assert await raw.close_code() == 1011
    with pytest.raises(Refused, match="newer Counterturn"):
        await served_table.sit(served_table.hosted.secret)
    await eventually(lambda: f"rules version {ENGINE_VERSION + 1}" in old.output)
    assert len(await served_table.entries()) == 3
    async with Lobby(start_node().url, HOST_KEY) as elsewhere:
        with pytest.raises(ServerError, match="Upgrade it"):
            await elsewhere.import_log(await served_table.lobby.log(served_table.id))


async def test_of_two_servers_on_one_folder_each_learns_that_the_other_deleted_a_table(
    start_node, served_table, tmp_path
):
    await served_table.begin(start_node("--data", tmp_path))
    raw = await served_table.raw(served_table.hosted.secret, start_node("--data", tmp_path))
    await served_table.lobby.delete(served_table.id)
    assert "deleted" in (await raw.next())["text"]
    assert await raw.close_code() == 1008
