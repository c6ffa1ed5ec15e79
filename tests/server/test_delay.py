"""A delayed link is told nothing sooner than its delay, by any way in. The tests move the clock that it goes by."""

import re
from datetime import UTC, datetime, timedelta

import httpx
import msgspec
import pytest

from counterturn_client import Refused
from counterturn_projections.wire.lobby import Source
from counterturn_projections.wire.messages import Invite
from counterturn_server.live.registry import TableRegistry
from counterturn_server.web.access import Access
from counterturn_server.web.audit_api import AuditApi
from counterturn_server.web.lobby_api import LobbyApi
from counterturn_server.web.preparing_api import PreparingApi
from tests.server.test_picture_pieces import REVEAL, dungeon, get, names, pieces
from tests.support.clocked_server import with_clock
from tests.support.processes import Server
from tests.support.served_table import ATTACK, DUEL, END_TURN, PARRY, ServedTable, chat, take

DELAY = 600
AMBUSH = """
rules = "action-points"
map = '''
#########
#...#...#
#...#...#
#########
'''
weapons.sword = {kind = "one_handed", damage = "1d8", stat = "str", skill = "swords"}
rooms = [{at = [6, 1], name = "Larder", notes = "SECRET of the room"}]
combatants = [
  {id = "ada", side = "party", at = [1, 1], initiative = 3},
  {id = "lurker", side = "foes", at = [6, 1], initiative = 15, hidden = true, main_hand = "sword", notes = "SECRET"},
]
"""


class Stream(ServedTable):
    """A table with one delayed link."""

    def __init__(self, clock):
        super().__init__()
        self.clock = clock

    async def open(self, server, encounter=DUEL, **invite):
        self.set_clock(datetime.now(UTC))
        await self.begin(server, encounter)
        self.link = await self.gm.invite(role="spectator", delay=DELAY, **invite)
        self.made = self.gm.head.n
        return self

    def set_clock(self, time):
        self.clock.with_suffix(".new").write_text(time.isoformat())
        self.clock.with_suffix(".new").replace(self.clock)

    async def release(self, n):
        """Lets just enough time pass for entry `n` to be due."""
        lines = map(msgspec.json.decode, (await self.lobby.log(self.id, whole=True)).splitlines())
        [time] = [line["time"] for line in lines if line.get("n") == n]
        self.set_clock(datetime.fromisoformat(time) + timedelta(seconds=DELAY))

    async def watch(self, server=None):
        await self.release(self.made)
        return await self.sit(self.link.secret, server)

    async def show(self, client, n):
        await self.release(n)
        await client.reach(n)
        assert client.head.n == n


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return tmp_path_factory.mktemp("clock") / "now"


@pytest.fixture(scope="module")
def clocked(tmp_path_factory, clock):
    with Server(tmp_path_factory.mktemp("server"), program=with_clock(clock)) as server:
        yield server
    assert server.errors == []


@pytest.fixture
async def stream(clock):
    async with Stream(clock) as stream:
        yield stream


async def test_by_the_real_clock_no_entry_comes_before_its_delay_is_over(duel):
    watcher = await duel.sit((await duel.gm.invite(role="spectator", delay=0.3)).secret)
    said = await take(duel.gm, "", chat("Now"))
    await watcher.until(lambda: watcher.head.n == said.entry)
    arrived = datetime.now(UTC)
    assert arrived - datetime.fromisoformat((await duel.entries())[-1]["time"]) >= timedelta(seconds=0.3)


async def test_it_is_sent_what_a_spectator_was_and_an_undo_comes_as_late_as_the_rest(clocked, stream):
    await stream.open(clocked)
    late, live = await stream.watch(), await stream.spectator()
    was = []
    for by, step in ("ada", ATTACK), ("bram", PARRY), ("gm", {"do": "undo"}):
        await live.reach((await take(stream.gm, by, step)).entry)
        was.append((live.head, live.view, live.lines[:]))
    assert (late.head.n, late.seat.delay) == (stream.made, DELAY)
    for head, view, lines in was:
        await stream.show(late, head.n)
        again = await stream.sit(stream.link.secret)
        assert (late.head, late.view, late.lines) == (again.head, again.view, again.lines) == (head, view, lines)


async def test_a_new_link_waits_and_hears_no_pointing_countdown_or_word_of_the_log_ahead(clocked, stream):
    await stream.open(clocked)
    await stream.player("bram")
    await take(stream.gm, "gm", {"do": "clock", "seconds": 300})
    raw, gm = await stream.socket(), await stream.raw(stream.hosted.secret, asides=True)
    ahead = {"n": stream.gm.head.n, "hash": "wrong"}
    await raw.send({"type": "hello", "table": stream.id, "secret": stream.link.secret, "asides": True, "head": ahead})
    assert await raw.next() == {"type": "held", "delay": DELAY}
    assert await raw.unread() == []

    await stream.release(stream.made)
    snapshot, offer, seen = await raw.next(), await raw.next(), await raw.next()
    assert (snapshot["head"]["n"], snapshot["diverged"], offer["menus"]) == (stream.made, False, [])
    assert seen == {"type": "seen", "strips": seen["strips"]} != {"type": "seen", "strips": []}
    await take(stream.gm, "ada", ATTACK)
    told = await gm.ask({"type": "point", "id": "p", "at": [1, 1]})
    assert {"countdown", "pointed"} <= {message["type"] for message in told}
    assert any(stream.link.seat in message.get("seats", ()) for message in told)
    assert await raw.unread() == []


async def test_a_recap_comes_by_the_feed_once_the_fights_end_is_due_and_goes_with_its_undo(clocked, stream):
    await stream.open(clocked)
    await stream.release(stream.made)
    raw = await stream.socket()
    await raw.send({"type": "hello", "table": stream.id, "secret": stream.link.secret, "asides": True})
    assert [(await raw.next())["type"] for _ in range(4)] == ["held", "snapshot", "offer", "seen"]
    await take(stream.gm, "gm", {"do": "damage", "target": "bram", "amount": 99})
    ended = (await take(stream.gm, "gm", {"do": "end_encounter"})).entry
    undone = (await take(stream.gm, "gm", {"do": "undo"})).entry

    await stream.release(ended - 1)
    assert (await raw.next())["head"]["n"] == ended - 1
    assert await raw.unread() == []
    await stream.release(ended)
    update, told = await raw.next(), await raw.next()
    assert (update["head"]["n"], told["recap"]["last"], told["recap"]["winner"]) == (ended, ended, "party")
    await stream.release(undone)
    assert ((await raw.next())["head"]["n"], await raw.next()) == (undone, {"type": "recap", "recap": None})


async def test_it_can_ask_nothing_and_do_nothing(clocked, stream):
    await stream.open(clocked, sees_all=True)
    late = await stream.watch()
    raw = await stream.raw(stream.link.secret)
    await take(stream.gm, "gm", {"do": "end_encounter"})
    await take(stream.gm, "gm", {"do": "disclose"})
    queries = {"sight": {}, "routes": {"by": "ada"}, "area": {"at": [1, 1], "feet": 5}, "rulings": {}}
    queries["story"] = {"before": 1_000}
    queries["menu"] = {"by": "ada"}
    messages = [{"type": kind, **rest} for kind, rest in (queries | {"point": {"at": [99, 99]}, "invite": {}}).items()]
    messages += [msgspec.to_builtins(late.compose(by, step)) for by, step in (("", chat("Run!")), ("ada", END_TURN))]
    for message in messages:
        [reply] = await raw.ask(message | {"id": "x"})
        assert (reply["fault"], reply["text"]) == (
            "forbidden",
            "A delayed link can only watch the table as it is played.",
        )

    access = Access(TableRegistry(None), "", None)
    routes = [
        route
        for api in (LobbyApi(access), AuditApi(access, None, None), PreparingApi(access))
        for route in api.routes()
    ]
    async with httpx.AsyncClient(base_url=clocked.url, trust_env=False) as http:
        for place, route in enumerate(route for route in routes if route.path.startswith("/api")):
            headers = {"Authorization": f"Bearer {stream.link.secret}", "X-Forwarded-For": f"127.0.1.{place}"}
            for method in route.methods - {"HEAD"}:
                answer = await http.request(method, re.sub(r"\{.*?\}", stream.id, route.path), headers=headers)
                assert answer.status_code in (401, 403), route.path


async def test_the_delay_holds_on_another_node_over_a_restart_and_into_the_next_encounter(
    stream, clock, store_flags, tmp_path
):
    with Server(tmp_path / "one", *store_flags, program=with_clock(clock)) as one:
        await stream.open(one)
        ended = (await take(stream.gm, "gm", {"do": "end_encounter"})).entry
        await stream.lobby.next_encounter(stream.id, Source(text=DUEL.replace("The duel", "The twist")))
        with Server(tmp_path / "two", *store_flags, "--data", one.folder / "kept", program=with_clock(clock)) as two:
            elsewhere, late = await stream.watch(two), await stream.watch()
            one.restart()
            await late.reach(stream.made)
            for client in late, elsewhere:
                assert (client.head.n, client.view.title, client.diverged) == (stream.made, "The duel", False)
            for n, title in (ended, "The duel"), (ended + 1, "The twist"):
                for client in late, elsewhere:
                    await stream.show(client, n)
                    assert (client.view.title, client.seat.delay) == (title, DELAY)
            await stream.aclose()
    assert one.errors == two.errors == []


async def test_a_node_that_opened_the_table_from_a_checkpoint_goes_back_behind_it(clocked, stream):
    await stream.open(clocked)
    for number in range(260):
        await take(stream.gm, "", chat(f"Line {number}"))
    clocked.restart()
    late = await stream.watch()
    assert late.head.n == stream.made
    await stream.show(late, stream.made + 200)
    assert late.lines[-1].text.endswith("Line 199")


async def test_a_slow_socket_starts_over_from_the_past(clocked, stream):
    await stream.open(clocked)
    late = await stream.watch()
    slow = await stream.stalled(stream.link.secret)
    resynced = clocked.metrics()["resynced_clients_total"]
    while clocked.metrics()["resynced_clients_total"] == resynced:
        for _ in range(50):
            due = (await take(stream.gm, "", chat("🎲" * 1000))).entry
        await take(stream.gm, "", chat("Too soon"))
        await stream.show(late, due)
    slow.socket.transport.resume_reading()
    heads = [message["head"]["n"] for message in await slow.unread() if "head" in message]
    assert max(heads) == due


async def test_revoking_ends_it_at_once(clocked, stream):
    await stream.open(clocked)
    waiting = await stream.socket()
    await waiting.send({"type": "hello", "table": stream.id, "secret": stream.link.secret})
    await waiting.unread()
    await take(stream.gm, "gm", {"do": "revoke", "seat": stream.link.seat})
    assert await waiting.close_code() == 1008
    with pytest.raises(Refused):
        await stream.watch()


async def test_seeing_all_shows_the_ambush_and_nothing_that_is_the_gms_alone(clocked, stream):
    await stream.open(clocked, AMBUSH, sees_all=True)
    await stream.release(stream.made)
    late, raw, live = await stream.watch(), await stream.raw(stream.link.secret), await stream.spectator()
    await stream.gm.open_invitation()
    await take(stream.gm, "lurker", {"do": "move", "path": [[7, 2]]})
    await stream.show(late, stream.gm.head.n)
    await raw.unread()
    assert "lurker" not in live.view.tokens
    assert (late.view.tokens["lurker"].at, late.view.turn) == ((7, 2), "lurker")
    assert any(line.text.startswith("lurker moves") for line in late.lines)
    assert {*late.view.map.solid} == {*stream.gm.view.map.solid} > {*live.view.map.solid}
    assert [*late.view.vitals] == [*late.view.sheets] == ["ada"]
    assert (late.view.seats, late.view.inviting, late.view.rooms) == ((), False, ())
    assert "SECRET" not in "".join(raw.heard)


async def test_a_piece_of_the_picture_is_served_once_it_is_due(clocked, stream):
    secret = (await stream.open(clocked, dungeon())).link.secret
    live = await stream.spectator()
    assert await pieces(stream, secret, *names(live)) == {}
    late = await stream.watch()
    await live.reach((await take(stream.gm, "gm", REVEAL)).entry)
    fresh = max(names(live) - names(late))
    assert {*await pieces(stream, secret, fresh, *names(late))} == names(late)
    for query in {"at": live.head.n}, {"as": "spectator"}:
        assert (await get(stream, secret, f"pieces/{fresh}", **query)).status_code == 403
    await stream.show(late, live.head.n)
    assert [*await pieces(stream, secret, fresh)] == [fresh]


async def test_only_a_new_spectator_can_be_delayed_and_only_a_delayed_one_sees_all(clocked, stream):
    gm = (await stream.open(clocked)).gm
    for asked, why in [
        ({"role": "spectator", "sees_all": True}, "needs a delay"),
        ({"combatants": ("ada",), "delay": 5}, "Only a spectator's"),
        ({"role": "spectator", "delay": -1, "sees_all": True}, "more than 0"),
        ({"role": "spectator", "delay": 3_601}, "at most 3,600"),
        ({"role": "spectator", "seat": stream.link.seat, "delay": 5}, "Only a new spectator's"),
        ({"role": "spectator", "open": True, "delay": 5}, "Only a new spectator's"),
    ]:
        assert why in (await gm.request(Invite(id="refused", **asked))).text
    moved = await gm.act("gm", {"do": "move_seat", "seat": stream.link.seat, "combatants": ["ada"]})
    assert "can only watch" in moved.text
    for _ in range(9):
        await gm.invite(role="spectator", delay=1)
    with pytest.raises(Refused, match="at most 10 delayed"):
        await gm.invite(role="spectator", delay=1)
