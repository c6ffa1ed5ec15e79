"""Past a limit the refusal is clear, and nobody else is held up."""

import asyncio
import json

import httpx
import msgspec
import pytest

from counterturn_client import Refused, ServerError
from counterturn_domain.engine.commands.server_commands import MOST_SEATS
from counterturn_domain.engine.interrupts import prompts
from counterturn_projections.wire.lobby import Source
from counterturn_server.ops import limits
from tests.support.interrupts import counter
from tests.support.limited_server import with_limits
from tests.support.processes import HOST_KEY, PATIENCE, eventually
from tests.support.served_table import ATTACK, DUEL, END_TURN, PARRY, ServedTable, chat, take

NEVER = 1e-9
PING = {"type": "ping", "id": "p"}


async def test_a_seat_that_floods_is_refused_on_every_socket_and_the_others_are_not(start_node, served_table):
    gm = (await served_table.begin(start_node(program=with_limits(MESSAGES_AT_ONCE=10, MESSAGES_A_SECOND=NEVER)))).gm
    secret = (await gm.invite(role="spectator")).secret
    raw = await served_table.raw(secret)

    replies = [(await raw.ask(msgspec.to_builtins(gm.compose("", chat("spam")))))[-1] for _ in range(12)]

    assert [reply.get("fault") for reply in replies] == [None] * 10 + ["busy"] * 2
    assert (await (await served_table.raw(secret)).ask(PING))[-1]["fault"] == "busy"
    assert (await take(gm, "ada", END_TURN)).entry == 14


async def test_the_client_waits_out_its_rate_limit(start_node, served_table):
    gm = (await served_table.begin(start_node(program=with_limits(MESSAGES_AT_ONCE=1, MESSAGES_A_SECOND=5)))).gm
    said = 0
    while not served_table.server.metrics()["refusals_total"]:
        await asyncio.gather(*(take(gm, "", chat("again")) for _ in range(2)))
        said += 2
    assert len(await served_table.entries()) == 2 + said


async def test_a_seat_has_only_so_many_sockets_and_spectators_never_crowd_a_player_out(start_node, served_table):
    node = start_node(program=with_limits(SOCKETS_A_SEAT=2, SOCKETS_A_TABLE=3))
    await (await served_table.begin(node)).sit(served_table.hosted.secret)
    with pytest.raises(Refused, match="A seat may be open on 2 screens"):
        await served_table.sit(served_table.hosted.secret)
    await served_table.spectator()
    with pytest.raises(Refused, match="A table may be open on 3 screens"):
        await served_table.spectator()
    await take(await served_table.player("ada"), "ada", END_TURN)
    await served_table.begin(node)


async def test_after_too_many_wrong_links_an_address_is_held_back_from_that_table_alone(start_node, served_table):
    node = start_node(program=with_limits(FAILED_JOINS_AT_ONCE=3, FAILED_JOINS_A_SECOND=NEVER))
    await served_table.begin(node)
    hello = {"type": "hello", "table": served_table.id, "secret": "wrong"}
    faults = [(await (await served_table.socket()).ask(hello))[-1]["fault"] for _ in range(4)]
    assert faults == ["forbidden"] * 3 + ["busy"]
    await take(served_table.gm, "ada", END_TURN)
    await served_table.begin(node)


@pytest.fixture
async def knock(start_node, served_table):
    """Gives the status of a request to a node that allows three wrong secrets, as passed on by a proxy."""
    await served_table.begin(start_node(program=with_limits(FAILED_JOINS_AT_ONCE=3, FAILED_JOINS_A_SECOND=NEVER)))
    async with httpx.AsyncClient(base_url=f"{served_table.server.url}/api", trust_env=False, timeout=PATIENCE) as http:

        async def knock(path, key, address="127.0.0.1"):
            answer = await http.get(
                path, headers={"Authorization": f"Bearer {key}".strip(), "X-Forwarded-For": address}
            )
            assert answer.status_code != 429 or "Too many wrong links" in answer.json()["text"]
            return answer.status_code

        yield knock


@pytest.mark.parametrize("part", ["log", "invitation"])
async def test_wrong_secrets_over_http_are_held_back_at_that_table_and_right_ones_never(knock, served_table, part):
    path, other = f"/tables/{served_table.id}/{part}", served_table.server.open_table(example="toll-house")
    right = served_table.hosted.secret if part == "log" else (await served_table.gm.open_invitation()).secret
    assert [await knock(path, key) for key in (right, "") * 4] == [200, 401] * 4

    assert sorted(await asyncio.gather(*(knock(path, f"wrong{i}") for i in range(20)))) == [401] * 3 + [429] * 17

    assert await knock(path, right) == 200
    await served_table.sit(served_table.hosted.secret)
    hello = {"type": "hello", "table": served_table.id, "secret": "wrong"}
    assert (await (await served_table.socket()).ask(hello))[-1]["fault"] == "busy"
    assert await knock(path, "wrong", address="127.0.0.2") == 401
    assert await knock(f"/tables/{other['id']}/log", other["secret"]) == 200


@pytest.mark.parametrize("path", ["/tables", "/tables/invented{}/log"])
async def test_wrong_host_keys_are_counted_wherever_they_are_tried_and_shut_no_seat_out(knock, served_table, path):
    log = f"/tables/{served_table.id}/log"
    assert [await knock(path.format(i), "wrong") for i in range(4)] == [401] * 3 + [429]
    assert [await knock(where, HOST_KEY) for where in ("/tables", log)] == [429, 429]
    assert await knock("/tables", HOST_KEY, address="127.0.0.2") == 200
    assert await knock(log, served_table.hosted.secret) == 200


async def test_a_table_has_only_so_many_seats(start_node, served_table):
    gm = (await served_table.begin(start_node())).gm
    for _ in range(MOST_SEATS - 1):
        await gm.invite(role="spectator")
    with pytest.raises(Refused, match="at most 250 seats"):
        await gm.invite(role="spectator")


def test_past_the_deepest_interrupt_nobody_is_asked(monkeypatch):
    assert counter().waiting
    monkeypatch.setattr(prompts, "DEEPEST", 2)
    assert not counter().waiting


async def test_a_step_is_nested_only_so_deep(start_node, served_table):
    gm = (await served_table.begin(start_node())).gm
    nest = json.loads("[" * limits.NESTING + "]" * limits.NESTING)
    assert "nested too deeply" in (await gm.act("", chat(nest))).text
    assert "nested too deeply" not in (await gm.act("", chat(nest[0]))).text


async def test_a_full_table_can_still_be_ended_exported_and_deleted(start_node, store_flags, served_table):
    node = start_node(*store_flags, program=with_limits(TABLE_BYTES=100_000))
    gm = (await served_table.begin(node)).gm
    replies = [await gm.act("", chat("x" * 1000)) for _ in range(50)]
    assert (replies[0].entry, replies[-1].fault) == (3, "forbidden")
    node.restart()
    assert "limit of 100,000 bytes" in (await gm.act("ada", END_TURN)).text

    await take(gm, "gm", {"do": "end_encounter"})
    with pytest.raises(ServerError, match="limit of 100,000 bytes"):
        await served_table.lobby.next_encounter(served_table.id, Source(text=DUEL))
    assert (await served_table.entries())[-1]["command"]["step"]["do"] == "end_encounter"
    await served_table.lobby.delete(served_table.id)
    await served_table.begin(node)


async def test_a_reader_that_stalls_is_dropped_while_the_table_plays_on(start_node, served_table):
    node = start_node(program=with_limits(SEND_SECONDS=0.2, MESSAGES_AT_ONCE=10**6))
    gm = (await served_table.begin(node)).gm
    stalled = await served_table.stalled()

    while not node.metrics()["dropped_clients_total"]:
        for _ in range(100):
            await take(gm, "", chat("🎲" * 1000))

    await take(gm, "ada", END_TURN)
    stalled.socket.transport.abort()


async def test_an_idle_table_leaves_memory_and_comes_back_at_its_open_prompt(start_node, served_table):
    node = start_node(program=with_limits(IDLE_SECONDS=0.5))
    watched = (await served_table.begin(node)).gm
    async with ServedTable() as earlier:
        await take((await earlier.begin(node)).gm, "ada", ATTACK)
        assert node.metrics()["tables"] == 2

    await eventually(lambda: node.metrics()["tables"] == 1)

    await take(watched, "ada", END_TURN)
    served_table.id = earlier.id
    await take(await served_table.sit(earlier.hosted.secret), "bram", PARRY)
