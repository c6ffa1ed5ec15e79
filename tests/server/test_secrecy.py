import hashlib
import json
import sqlite3
from contextlib import closing

import msgspec
import pytest

from tests.support.processes import RedisServer, Server
from tests.support.served_table import ATTACK, DUEL, END_TURN, PARRY, take

AMBUSH = DUEL.replace(
    "combatants = [",
    'combatants = [\n  {id = "canary", name = "Canary", side = "foes", at = [5, 1], initiative = 12, hidden = true},',
)


@pytest.mark.parametrize(
    "invite", [{"combatants": ["ada", "cora"]}, {"role": "spectator"}], ids=["player", "spectator"]
)
async def test_a_hidden_creatures_name_is_in_no_byte_that_is_sent(server, served_table, invite):
    gm = (await served_table.begin(server, AMBUSH, start=False)).gm
    link = await gm.invite(*invite.get("combatants", ()), role=invite.get("role", "player"))
    guest = await served_table.raw(link.secret, asides=True)
    await take(gm, "gm", {"do": "start"})
    for n, probe in enumerate(
        [
            {"type": "routes", "by": "ada"},
            {"type": "routes", "by": "ada", "ahead": True},
            {"type": "point", "at": [5, 1]},
            {"type": "sight"},
            {"type": "story", "before": 1000},
            {"type": "menu", "by": "ada"},
            {"type": "menu", "by": "canar"},
            {"type": "rulings"},
            msgspec.to_builtins(gm.compose("ada", ATTACK | {"target": "canar"})),
            msgspec.to_builtins(gm.compose("canar", END_TURN)),
        ]
    ):
        await guest.ask(probe | {"id": f"probe{n}"})
    await take(gm, "ada", END_TURN)
    await take(gm, "canary", {"do": "move", "path": [[5, 2]]})
    assert (await gm.act("canary", ATTACK | {"target": "ada"})).fault == "rule"
    await guest.ask(msgspec.to_builtins(gm.compose("ada", END_TURN)))
    resumed = await served_table.raw(link.secret, head=guest.snapshot["head"])
    await take(gm, "canary", END_TURN)
    await guest.unread()
    await resumed.unread()

    assert "Canary" in repr(gm.lines)
    assert len(guest.heard) > 10
    assert "canary" not in "".join(guest.heard + resumed.heard).lower()


async def test_an_unrevealed_key_and_a_salt_reach_nobody_and_a_secret_is_not_stored(tmp_path, served_table):
    with Server(tmp_path) as server:
        gm = (await served_table.begin(server)).gm
        raw = await served_table.raw(served_table.hosted.secret)
        await take(gm, "ada", ATTACK)
        await take(gm, "bram", PARRY)
        await raw.unread()
        log = (await served_table.lobby.log(served_table.id)).decode()
        with closing(sqlite3.connect(tmp_path / "kept" / "tables.sqlite")) as db:
            keys = json.loads(db.execute("SELECT record FROM records WHERE key = 'keys'").fetchone()[0])
        stored = b"".join(path.read_bytes() for path in (tmp_path / "kept").iterdir())

        sent = "".join(raw.heard)
        assert [key for key in keys.values() if key in log + sent + server.output] == []
        assert [entry for entry in await served_table.entries() if entry["salt"] in sent] == []
        assert hashlib.sha256(served_table.hosted.secret.encode()).hexdigest().encode() in stored
        assert served_table.hosted.secret.encode() not in stored


async def test_the_servers_own_log_names_table_seat_and_command_and_no_secret(tmp_path, served_table):
    with (
        RedisServer(tmp_path / "redis", "--requirepass", "hunter2") as redis,
        Server(tmp_path / "server", "--redis", redis.url.replace("//", "//:hunter2@")) as server,
    ):
        link = await (await served_table.begin(server)).gm.invite("ada")
        reply = await take(await served_table.sit(link.secret), "ada", END_TURN)
        redis.kill()
        await (await served_table.socket()).ask({"type": "hello", "table": served_table.id, "secret": link.secret})

        [taken] = [line for line in server.logged if line.get("command") == reply.id]
        assert (taken["table"], taken["seat"], taken["entry"]) == (served_table.id, link.seat, reply.entry)
        logged = json.dumps(server.logged)
        assert "store away" in logged
        assert [
            it for it in ("hunter2", link.secret, served_table.hosted.secret, server.host_key) if it in logged
        ] == []
