"""A store that could lose data, has gone away, or is full."""

import asyncio
import resource
import shutil

import msgspec
import pytest
from redis.crc import key_slot

from counterturn_server.audit.verifying import verify
from counterturn_server.stores.redis import key_of
from tests.support.cluster import RedisCluster
from tests.support.processes import RedisServer, eventually
from tests.support.served_table import DUEL, END_TURN, ServedTable, chat, take

SERVE = ("serve", "--port", 0, "--no-browser", "--redis")
DEFAULTS = ("--appendonly", "no", "--appendfsync", "everysec", "--save", "3600 1")


async def hear_outage(raw, away):
    while await raw.next() != {"type": "outage", "away": away}:
        pass


async def send(raw, act):
    return (await raw.ask(msgspec.to_builtins(act)))[-1]


@pytest.mark.parametrize(
    ("name", "unsafe"),
    [
        ("appendfsync", "everysec"),
        ("no-appendfsync-on-rewrite", "yes"),
        ("maxmemory-policy", "allkeys-lru"),
    ],
)
def test_a_redis_that_could_lose_data_is_refused_with_the_command_that_mends_it(
    own_redis, fails, start_node, name, unsafe
):
    own_redis.ask("CONFIG", "SET", name, unsafe)
    refusal = fails(1, *SERVE, own_redis.url)
    assert f"{name} is {unsafe}" in refusal

    own_redis.ask(*refusal.split("`")[1].split())
    assert start_node("--redis", own_redis.url).get("/healthz").status_code == 200


def advised(refusal):
    """The settings to start Redis with. Nothing else in the advice is a command."""
    _, flags, _ = refusal.split("`")
    return flags.split()


def test_tables_come_back_by_the_advice_on_a_redis_restarted_without_its_settings(own_redis, fails, start_node):
    table = start_node("--redis", own_redis.url).open_table(text=DUEL)["id"]
    own_redis.terminate()
    with RedisServer(own_redis.folder, *DEFAULTS) as forgetful:
        refusal = fails(1, *SERVE, forgetful.url)
        forgetful.terminate()
    assert "start it again in the same folder" in refusal

    with RedisServer(own_redis.folder, *DEFAULTS, *advised(refusal)) as mended:
        assert mended.ask("EXISTS", key_of(table, "log"))


def test_no_table_is_lost_by_the_advice_on_a_redis_with_some_on_disk_and_others_in_memory(
    own_redis, counterturn, fails, start_node, tmp_path
):
    earlier = start_node("--redis", own_redis.url).open_table(text=DUEL)["id"]
    own_redis.terminate()
    with RedisServer(own_redis.folder, *DEFAULTS) as forgetful:
        later = start_node("--redis", forgetful.url, "--accept-data-loss").open_table(text=DUEL)["id"]
        refusal = fails(1, *SERVE, forgetful.url)
        assert "leave it as it is" in refusal

        shutil.copytree(own_redis.folder / "appendonlydir", tmp_path / "new" / "appendonlydir")
        with RedisServer(tmp_path / "new", *DEFAULTS, *advised(refusal)) as new:
            counterturn("backup", "others.zip", "--redis", forgetful.url)
            counterturn("restore", "others.zip", "--redis", new.url)
            listed = counterturn("tables", "--server", start_node("--redis", new.url).url).stdout
    assert earlier in listed and later in listed


def test_a_redis_that_hides_its_settings_is_used_with_a_warning_of_what_was_not_checked(own_redis, start_node):
    own_redis.ask("ACL", "SETUSER", "default", "-config")
    node = start_node("--redis", own_redis.url)
    assert node.open_table(example="toll-house")
    assert node.output.count("See that it has appendfsync always, no-appendfsync-on-rewrite no, or") == 1


@pytest.mark.parametrize(("name", "unsafe"), [("appendonly", "no"), ("maxmemory-policy", "volatile-lru")])
def test_a_redis_that_hides_its_settings_is_refused_for_what_info_tells(tmp_path, fails, start_node, name, unsafe):
    with RedisServer(tmp_path / "managed", "--rename-command", "CONFIG", "", f"--{name}", unsafe) as managed:
        assert f"{name} is {unsafe}" in fails(1, *SERVE, managed.url)
        assert f"{name} is {unsafe}" in start_node("--redis", managed.url, "--accept-data-loss").output


async def test_a_redis_that_turns_unsafe_is_not_used_once_it_is_met_again(own_redis, start_node, served_table):
    node = start_node("--redis", own_redis.url)
    raw = await (await served_table.begin(node)).raw(served_table.hosted.secret, asides=True)

    own_redis.ask("CONFIG", "SET", "appendfsync", "no")
    own_redis.ask("CLIENT", "KILL", "TYPE", "pubsub")
    await hear_outage(raw, away=True)
    assert "appendfsync is no" in node.output

    own_redis.ask("CONFIG", "SET", "appendfsync", "always")
    await hear_outage(raw, away=False)


@pytest.mark.parametrize(("stop", "resume"), [("kill", "start"), ("freeze", "thaw")])
async def test_a_screen_that_sent_nothing_is_told_of_an_outage_and_of_its_end(
    own_redis, start_node, served_table, stop, resume
):
    node = start_node("--redis", own_redis.url)
    gm = (await served_table.begin(node)).gm
    spectator = await served_table.raw((await gm.invite(role="spectator")).secret, asides=True)
    command = gm.compose("ada", END_TURN)

    getattr(own_redis, stop)()
    await hear_outage(spectator, away=True)
    assert node.get("/healthz").status_code == 503
    getattr(own_redis, resume)()
    await hear_outage(spectator, away=False)

    assert (await gm.request(command)).entry == 4


async def test_a_cluster_spreads_tables_outlives_a_shard_and_follows_a_moved_slot(tmp_path, start_node, fails):
    with RedisCluster(tmp_path) as cluster:
        first, second, third = cluster.shards
        third.ask("CONFIG", "SET", "appendfsync", "no")
        assert f":{third.port} could lose data" in fails(1, *SERVE, cluster.url)
        third.ask("CONFIG", "SET", "appendfsync", "always")
        node = start_node("--redis", cluster.url)
        async with ServedTable() as served_table:
            while not first.ask("KEYS", key_of((await served_table.begin(node)).id, "log")):
                pass
            while not all(shard.ask("KEYS", "*:log") for shard in cluster.shards):
                node.open_table(example="toll-house")
            watcher = await served_table.spectator(start_node("--redis", second.url))

            slot = key_slot(key_of(served_table.id, "log").encode())
            source, target = (shard.ask("CLUSTER", "MYID") for shard in (first, second))
            second.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source)
            first.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target)
            keys = first.ask("CLUSTER", "GETKEYSINSLOT", slot, 100)
            first.ask("MIGRATE", "127.0.0.1", second.port, "", 0, 60_000, "KEYS", *keys)
            for shard in (second, first, third):
                shard.ask("CLUSTER", "SETSLOT", slot, "NODE", target)
            first.kill()

            await watcher.reach((await take(served_table.gm, "ada", END_TURN)).entry)
            assert watcher.view.turn == "bram"


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_a_full_disk_loses_nothing_that_was_acknowledged(store, own_redis, start_node, served_table):
    """The kernel refuses to let any file grow past a size, which cuts a write short as a full disk does."""
    node = start_node(*(("--redis", own_redis.url) if store == "redis" else ()))
    gm = (await served_table.begin(node)).gm
    raw, spectator = [await served_table.raw(served_table.hosted.secret, asides=asides) for asides in (False, True)]
    writer = own_redis if store == "redis" else node
    resource.prlimit(writer.pid, resource.RLIMIT_CORE, (0, 0))
    resource.prlimit(writer.pid, resource.RLIMIT_FSIZE, (400_000, resource.RLIM_INFINITY))

    acknowledged = []
    while (reply := await send(raw, last := gm.compose("", chat("x" * 1000))))["type"] == "taken":
        acknowledged.append(last.id)
        assert len(acknowledged) < 900, "the disk does not fill"
    assert (reply["fault"], bool(acknowledged)) == ("unknown", True)
    if store == "sqlite":  # If it was the `-wal` file that filled, a checkpoint would make room again.
        resource.prlimit(writer.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    await hear_outage(spectator, away=True)
    assert node.get("/healthz").status_code == 503

    writer.kill()
    await asyncio.to_thread(writer.start)
    await gm.request(last)
    await eventually(lambda: node.get("/healthz").is_success)
    assert [entry["command"]["id"] for entry in (await served_table.entries())[2:]] == [*acknowledged, last.id]
    verify(await served_table.lobby.log(served_table.id))


async def test_play_goes_on_by_itself_once_the_disk_has_room_even_if_no_line_could_be_logged(start_node, served_table):
    node = start_node()
    gm = (await served_table.begin(node)).gm
    raw = await served_table.raw(served_table.hosted.secret, asides=True)
    command = gm.compose("ada", END_TURN)
    await eventually(lambda: node.output.count('"joined"') == 2)

    resource.prlimit(node.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    assert node.get("/healthz").status_code == 503
    assert (await send(raw, command))["fault"] == "unknown"
    resource.prlimit(node.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)

    await hear_outage(raw, away=False)
    assert (await send(raw, command))["entry"] == 3
