"""`backup` and `restore`, as a host uses them."""

import asyncio
import io
import json
import stat
import tracemalloc
from contextlib import aclosing
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from counterturn_client import Lobby, Refused
from counterturn_server.audit.verifying import verify
from counterturn_server.backups.file import INDEX, Backup, BadBackup, write_backup
from counterturn_server.stores.contract import Append, Row
from counterturn_server.stores.redis import RedisStore
from counterturn_server.stores.sqlite import SqliteStore
from tests.released.stored import ARCHIVES, shown, unpacked
from tests.support.processes import HOST_KEY, RedisServer, Server
from tests.support.served_table import ATTACK, DUEL, END_TURN, PARRY, chat, take


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    """The flags that name an empty store."""
    redis = ("--redis", request.getfixturevalue("own_redis").url) if request.param == "redis" else ()
    return ("--data", tmp_path / "data", *redis)


@pytest.fixture
def node(store, tmp_path):
    with Server(tmp_path / "node", *store) as node:
        yield node
    assert node.errors == []


@pytest.fixture
def run(counterturn, store):
    """Runs a command on that store, which must end with this status, while the test's clients stay connected."""

    async def run(*args, status=0):
        done = await asyncio.to_thread(counterturn, *args, *store)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


async def everything(store):
    async with aclosing(store):
        return {table: await store.contents(table) for table in await store.tables()}


@pytest.mark.parametrize("archive", ARCHIVES)
async def test_all_but_the_dice_keys_goes_to_redis_and_back_to_sqlite(archive, counterturn, served_table, tmp_path):
    with unpacked(archive, tmp_path / "old") as flags, RedisServer(tmp_path / "between") as between:
        kept = tmp_path / "old" / "server" / "kept"
        done = counterturn("backup", "first.zip", "--data", kept, *flags)
        assert f"Backed up {len(shown(archive)['tables'])} tables and the library" in done.stdout, done.stderr
        before = await everything(RedisStore(flags[1]) if flags else SqliteStore(kept / "tables.sqlite"))
        counterturn("restore", "first.zip", "--redis", between.url)
        counterturn("backup", "second.zip", "--redis", between.url)
    counterturn("restore", "second.zip", "--data", "new")

    assert sum(bool(contents.records.pop("keys", None)) for contents in before.values()) == len(before) - 1
    assert await everything(SqliteStore(tmp_path / "new" / "tables.sqlite")) == before
    table = shown(archive)["tables"]["countered"]
    with Server(tmp_path / "node", "--data", tmp_path / "new") as served_table.server:
        served_table.id, served_table.present = table["id"], []
        player = await served_table.sit(list(table["links"])[-1])
        assert player.view.commitment != table["view"]["commitment"]
        await take(player, **table["answer"])
        await served_table.aclose()


async def test_a_deleted_table_comes_back_with_its_links_and_one_that_was_played_on_is_left(node, run, served_table):
    played_on = (await served_table.begin(node)).gm
    link = await (await served_table.begin(node)).gm.invite("bram")
    await take(served_table.gm, "ada", ATTACK)
    revealed = served_table.gm.view.commitment
    await run("backup", "night.zip")
    await take(served_table.gm, "bram", PARRY)
    await served_table.lobby.delete(served_table.id)
    last = await take(played_on, "ada", END_TURN)

    said = await run("restore", "night.zip", status=1)

    assert f"restored            {served_table.id}" in said and f"left as it is       {played_on.table}" in said
    assert "--replace" in said
    assert (await take(played_on, "bram", END_TURN)).entry == last.entry + 1
    bram, gm = await served_table.sit(link.secret), await served_table.sit(served_table.hosted.secret)
    assert bram.view.commitment != revealed
    assert any("Check the seats" in line.text for line in gm.lines)
    await take(bram, "bram", PARRY)


async def test_replacing_a_table_in_play_resyncs_it_with_new_dice_and_can_be_taken_back(
    node, run, served_table, tmp_path
):
    other = (await served_table.begin(node)).gm
    gm = (await served_table.begin(node)).gm
    await take(gm, "ada", ATTACK)
    revealed = gm.view.commitment
    await run("backup", "night.zip")
    latecomer = await gm.invite("cora")
    await take(gm, "bram", PARRY)
    await take(other, "ada", END_TURN)
    later = await served_table.lobby.log(served_table.id)

    await run("restore", "night.zip", "--replace", "--table", served_table.id)

    await gm.until(lambda: gm.diverged)
    assert (gm.view.waiting.kind, other.view.turn) == ("defense", "bram")
    assert gm.view.commitment != revealed
    with pytest.raises(Refused):
        await served_table.sit(latecomer.secret)
    verify(await served_table.lobby.log(served_table.id))

    (replaced,) = (tmp_path / "data").glob("replaced-*.zip")
    await run("restore", replaced, "--replace")
    assert (await served_table.lobby.log(served_table.id)).startswith(later)
    await served_table.sit(latecomer.secret)


async def test_a_table_that_was_played_on_elsewhere_is_brought_up_to_date_once(
    node, run, counterturn, served_table, tmp_path
):
    gm = (await served_table.begin(node)).gm
    await run("backup", "there.zip")
    counterturn("restore", "there.zip", "--data", "laptop")
    with Server(tmp_path / "away", "--data", tmp_path / "laptop") as laptop:
        await take(await served_table.sit(served_table.hosted.secret, laptop), "ada", END_TURN)
    counterturn("backup", "back.zip", "--data", "laptop")

    assert "brought up to date" in await run("restore", "back.zip")
    await gm.until(lambda: gm.view.turn == "bram" and "Check the seats" in gm.lines[-1].text)
    await run("backup", "again.zip")
    assert "already here" in await run("restore", "again.zip")


async def test_a_backup_made_during_play_is_of_one_moment(node, run, served_table, tmp_path):
    gm = (await served_table.begin(node)).gm
    backing_up = asyncio.create_task(run("backup", "night.zip"))
    while not backing_up.done():
        await take(gm, "", chat("Still here."))
    await backing_up

    with (tmp_path / "night.zip").open("rb") as file:
        backup = Backup(file)
        contents = backup.contents(*backup.index.parts)
    assert int(contents.records["size"]) == sum(len(row.line) for row in contents.rows)
    assert len(contents.results) == len(contents.rows) > 2


async def test_a_table_that_was_imported_gets_its_links_back(node, run, served_table):
    link = await (await served_table.begin(node)).gm.invite("bram")
    await run("backup", "night.zip")
    async with Lobby(node.url, HOST_KEY) as lobby:
        log = await lobby.log(served_table.id)
        await lobby.delete(served_table.id)
        await lobby.import_log(log)
    await run("restore", "night.zip")
    assert (await served_table.sit(link.secret)).seat.combatants == ("bram",)


def test_a_backup_is_private_and_never_lost_to_another(counterturn, fails, tmp_path):
    assert "There is no" in fails(1, "backup", "--data", "mistyped")
    assert not (tmp_path / "mistyped").exists()
    with Server(tmp_path / "node", "--data", tmp_path / "data") as node:
        assert "no tables" in fails(1, "backup", "--data", "data")
        node.open_table(text=DUEL)
    counterturn("backup", "--data", "data")
    (made,) = tmp_path.glob("counterturn-*.zip")
    assert stat.S_IMODE(made.stat().st_mode) == 0o600
    assert "--overwrite" in fails(2, "backup", made, "--data", "data")
    assert "the store itself" in fails(2, "backup", "data/tables.sqlite", "--data", "data", "--overwrite")
    assert "Cannot write" in fails(2, "backup", "nowhere/night.zip", "--data", "data")
    assert "has no table" in fails(2, "restore", made, "--data", "new", "--table", "mistyped")
    made.write_bytes(made.read_bytes()[:-1])
    assert "cut short" in fails(2, "restore", made, "--data", "new")
    assert not (tmp_path / "new").exists()


def test_a_redis_that_could_lose_data_is_backed_up_and_not_restored_to(own_redis, counterturn, fails, tmp_path):
    with Server(tmp_path / "node", "--redis", own_redis.url) as node:
        node.open_table(text=DUEL)
    own_redis.ask("CONFIG", "SET", "appendfsync", "no")
    assert counterturn("backup", "night.zip", "--redis", own_redis.url).returncode == 0
    assert "could lose data" in fails(1, "restore", "night.zip", "--redis", own_redis.url)


@pytest.fixture
async def sound(tmp_path):
    """The bytes of a small backup."""
    async with aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store:
        for table in ("one", "two"):
            await store.append(Append(table, Row(1, table, b"{}"), None, "gm:1", b"{}", {"picture": b"webp"}))
        await write_backup(store, await store.tables(), file := io.BytesIO())
    return file.getvalue()


def read(content):
    backup = Backup(io.BytesIO(content))
    return backup.index, [backup.contents(part) for part in backup.index.parts]


def test_a_backup_that_is_cut_anywhere_is_refused(sound):
    for length in range(len(sound)):
        with pytest.raises(BadBackup):
            read(sound[:length])


def test_a_backup_with_any_byte_changed_is_refused_or_reads_the_same(sound):
    for place in range(len(sound)):
        for flipped in (0x01, 0x04, 0xFF):
            try:
                found = read(sound[:place] + bytes([sound[place] ^ flipped]) + sound[place + 1 :])
            except BadBackup:
                continue
            assert found == read(sound)


@pytest.mark.parametrize("version", ["format", "rules_version"])
def test_a_backup_from_a_newer_counterturn_is_refused(sound, version):
    index = json.loads(ZipFile(io.BytesIO(sound)).read(INDEX))
    with ZipFile(newer := io.BytesIO(), "w") as archive:
        archive.writestr(INDEX, json.dumps(index | {version: index[version] + 1}))
    with pytest.raises(BadBackup, match="newer Counterturn"):
        read(newer.getvalue())


def with_zeros(sound, name, size, packing=ZIP_DEFLATED):
    """The backup, with a member of so many zeros in place of any by that name."""
    with ZipFile(io.BytesIO(sound)) as old, ZipFile(file := io.BytesIO(), "w", packing) as new:
        for other in set(old.namelist()) - {name}:
            new.writestr(other, old.read(other))
        new.writestr(name, bytes(size))
    return file.getvalue()


@pytest.mark.parametrize(
    ("limit", "name", "cause"),
    [
        ("ANY_GROWTH_UP_TO", "tables/one.msgpack", "100 times its size"),
        ("LARGEST_PART", "tables/one.msgpack", "holds a table or a library of more than"),
        ("LARGEST_INDEX", INDEX, "has a list of tables of more than"),
    ],
)
def test_a_backup_that_would_unpack_to_too_much_is_refused(sound, monkeypatch, limit, name, cause):
    monkeypatch.setattr(f"counterturn_server.backups.file.{limit}", 2**20)
    assert read(sound)
    with pytest.raises(BadBackup, match=cause):
        read(with_zeros(sound, name, 2**21))


@pytest.mark.parametrize("packing", [ZIP_DEFLATED, ZIP_BZIP2])
def test_a_backup_that_understates_a_size_is_not_unpacked_past_it(sound, packing):
    size = 2**24
    lying = with_zeros(sound, "tables/one.msgpack", size, packing).replace(size.to_bytes(4, "little"), b"\x09\0\0\0")
    tracemalloc.start()
    try:
        with pytest.raises(BadBackup):
            read(lying)
        assert tracemalloc.get_traced_memory()[1] < size / 4
    finally:
        tracemalloc.stop()


async def test_a_table_that_packs_very_well_can_still_be_restored(tmp_path, monkeypatch):
    monkeypatch.setattr("counterturn_server.backups.file.ANY_GROWTH_UP_TO", 0)
    async with aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store:
        await store.append(Append("one", Row(1, "one", b"{}"), None, "gm:1", b"{}", {"picture": bytes(2**21)}))
        await write_backup(store, ["one"], file := io.BytesIO())
    assert read(file.getvalue())[1][0].records["picture"] == bytes(2**21)
