"""A malformed, oversized or unauthorized message gets a reply that names the cause, and changes nothing."""

import msgspec
import pytest
from websockets.exceptions import InvalidStatus

from counterturn_client import ServerError
from tests.support.served_table import ATTACK, END_TURN, PARRY, chat, take

ACT = {"type": "act", "id": "a1", "by": "ada", "step": END_TURN, "commitment": "c", "nonce": "n"}

UNREADABLE = {
    "not JSON": ("end turn", None, "malformed", "not valid JSON"),
    "empty": ("", None, "malformed", "empty or cut short"),
    "not UTF-8": (b'{"type":"ping","id":"\xff"}', None, "malformed", "cannot be read"),
    "half a character": ('{"type":"ping","id":"\\ud800"}', None, "malformed", "cannot be read"),
    "not an object": ("[1]", None, "malformed", "a set of named values"),
    "unknown type": ({"type": "shout", "id": "a1"}, "a1", "malformed", "shout"),
    "unknown field": (ACT | {"seat": "gm"}, "a1", "malformed", "seat"),
    "missing field": ({"type": "act", "id": "a1"}, "a1", "malformed", "by"),
    "unusable id": (ACT | {"id": "a:1"}, None, "malformed", "the id"),
    "unknown step": (ACT | {"step": {"do": "fly"}}, "a1", "malformed", "fly"),
    "wrong type in a step": (ACT | {"step": {"do": "move", "path": "north"}}, "a1", "malformed", "path"),
    "a step of the host's": (ACT | {"by": "gm", "step": {"do": "rekey"}}, "a1", "malformed", "rekey"),
    "deep": ('{"type":"act","step":{"do":' + "[" * 30_000 + "]" * 30_000 + "}}", None, "malformed", "nested"),
    "oversized": (ACT | {"step": chat("a" * 2_000_000)}, "a1", "too_large", "limit is 65,536"),
    "long chat": (ACT | {"step": chat("a" * 1001)}, "a1", "malformed", "at most 1000 characters"),
    "long path": (ACT | {"step": {"do": "move", "path": [[0, 0]] * 201}}, "a1", "malformed", "at most 200 items"),
    "hello again": ({"type": "hello", "table": "t", "secret": "s"}, None, "malformed", "already"),
}


@pytest.mark.parametrize(("message", "id", "fault", "cause"), UNREADABLE.values(), ids=UNREADABLE)
async def test_what_cannot_be_read_is_answered_and_the_socket_stays_open(duel, message, id, fault, cause):
    raw = await duel.raw(duel.hosted.secret)
    [reply] = await raw.ask(message)
    assert (reply["type"], reply["id"], reply["fault"]) == ("refusal", id, fault)
    assert cause in reply["text"]
    assert await raw.unread() == []
    assert len(await duel.entries()) == 2


async def test_a_message_past_the_hard_limit_closes_only_its_own_socket(duel):
    raw = await duel.raw(duel.hosted.secret)
    raw.socket.transport.write(b"\x81\xff" + (9 * 2**20).to_bytes(8) + b"mask")  # The head of a 9 MiB frame.
    assert await raw.close_code() == 1009
    await take(duel.gm, "ada", END_TURN)


async def test_a_player_can_do_nothing_of_the_gms_or_of_anothers(duel):
    bram = await duel.player("bram")
    await take(duel.gm, "ada", ATTACK)
    await duel.settle()
    raw = await duel.raw((await duel.gm.invite(seat=bram.seat.id, add=True)).secret)
    before = await duel.entries()
    attempts = [
        {"type": "invite", "id": "i1", "combatants": ["ada"]},
        {"type": "invite", "id": "i2", "seat": "gm"},
        {"type": "rulings", "id": "r"},
        {"type": "routes", "id": "r", "by": "ada"},
        msgspec.to_builtins(bram.compose("gm", {"do": "end_encounter"})),
        msgspec.to_builtins(bram.compose("ada", END_TURN)),
        msgspec.to_builtins(bram.compose("bram", PARRY, faces=(1, 20))),
    ]
    assert [(await raw.ask(attempt))[-1].get("fault") for attempt in attempts] == ["forbidden"] * len(attempts)
    assert await duel.entries() == before


@pytest.mark.parametrize("invite", [{"combatants": ("nobody",)}, {"seat": "nowhere"}])
async def test_an_invitation_to_nothing_is_refused(duel, invite):
    raw = await duel.raw(duel.hosted.secret)
    [*_, reply] = await raw.ask({"type": "invite", "id": "i", **invite})
    assert reply["type"] == "refusal"
    assert len((await duel.sit(duel.hosted.secret)).view.seats) == 1


async def test_only_hello_with_this_tables_secret_opens_it(duel):
    other = duel.server.open_table(example=(await duel.lobby.examples())[0].id)
    texts = set()
    for table, secret in [
        (duel.id, "wrong"),
        (duel.id, other["secret"]),
        (duel.id, duel.server.host_key),
        ("nowhere", duel.hosted.secret),
    ]:
        raw = await duel.socket()
        [reply] = await raw.ask({"type": "hello", "table": table, "secret": secret})
        assert (reply["fault"], await raw.close_code()) == ("forbidden", 1008)
        texts.add(reply["text"])
    assert len(texts) == 1

    raw = await duel.socket()
    [reply] = await raw.ask(ACT)
    assert ("`hello`" in reply["text"], await raw.close_code()) == (True, 1008)


async def test_a_revoked_seat_is_told_and_closed_and_all_its_secrets_are_dead(duel):
    link = await duel.gm.invite("ada")
    spare = await duel.gm.invite(seat=link.seat, add=True)
    raw, client = await duel.raw(link.secret), await duel.sit(spare.secret)

    await take(duel.gm, "gm", {"do": "revoke", "seat": link.seat})

    assert ((await raw.next())["fault"], await raw.close_code()) == ("forbidden", 1008)
    with pytest.raises(ServerError, match="no longer opens a seat"):
        await client.act("ada", END_TURN)
    await duel.gm.invite("ada")
    with pytest.raises(ServerError, match="no longer opens a seat"):
        await duel.sit(link.secret)


async def test_another_sites_page_cannot_open_a_socket(duel):
    with pytest.raises(InvalidStatus, match="403"):
        await duel.socket(origin="http://elsewhere.test")
    await duel.socket(origin=duel.server.url)


async def test_a_seat_cannot_fill_the_log_with_refusals(duel):
    ada = await duel.player("ada")
    replies = [await ada.act("ada", ATTACK | {"target": "ada"}) for _ in range(22)]
    assert {reply.fault for reply in replies} == {"rule"}
    assert [reply.entry is not None for reply in replies] == [True] * 20 + [False] * 2
