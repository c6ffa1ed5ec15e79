"""Whatever guests send, play goes on."""

import secrets

import pytest

from counterturn_client import Lobby, ServerError
from counterturn_domain.engine.commands.invitations import MOST_WAITING, MOST_WATCHERS
from counterturn_projections.wire.lobby import Source, Wish
from counterturn_projections.wire.messages import Refusal
from tests.support.limited_server import with_limits
from tests.support.processes import Server
from tests.support.served_table import DUEL, END_TURN, chat, take

ORDER = {"do": "order", "prompt": "defense", "answer": "parry"}


async def flood(client, by, step):
    for _ in range(500):
        if isinstance(reply := await client.act(by, step), Refusal):
            return reply.text
    raise AssertionError("It was never refused.")


async def test_guests_use_up_budgets_of_their_own_and_never_the_tables(store_flags, tmp_path, served_table):
    with Server(tmp_path, *store_flags, program=with_limits(TABLE_BYTES=120_000, BUDGET_BYTES=60_000)) as server:
        gm = (await served_table.begin(server)).gm
        ada, cora, watcher = (
            await served_table.player("ada"),
            await served_table.player("cora"),
            await served_table.spectator(),
        )
        assert "Spectators have used up" in await flood(watcher, "", chat("x" * 1000))
        assert "room for chat" in await flood(cora, "", chat("x" * 1000))
        assert "anything but the fight" in await flood(cora, "cora", ORDER)
        server.restart()

        assert "Spectators have used up" in (await (await served_table.spectator()).act("", chat("x"))).text
        await take(ada, "", chat("Still here"))
        await take(ada, "ada", END_TURN)
        await take(gm, "bram", END_TURN)
        await served_table.settle()
        await take(cora, "cora", END_TURN)
        await take(gm, "gm", {"do": "end_encounter"})
        await served_table.lobby.next_encounter(served_table.id, Source(text=DUEL))


async def test_a_guest_who_takes_every_seat_that_guests_may_leaves_room_for_the_players(tmp_path, served_table):
    with Server(tmp_path) as server:
        gm = (await served_table.begin(server)).gm
        door = await served_table.enter_async_context(Lobby(server.url, (await gm.open_invitation()).secret))

        async def sit_down(**what):
            return await door.sit_down(served_table.id, Wish(secrets.token_hex(16), **what))

        for _ in range(MOST_WATCHERS):
            await sit_down()
        with pytest.raises(ServerError, match="200 spectators"):
            await sit_down()
        ada = await served_table.sit((await sit_down(combatants=("ada",))).secret)
        for _ in range(MOST_WAITING):
            await sit_down(seat=ada.seat.id)
        with pytest.raises(ServerError, match="waiting for the GM"):
            await sit_down(seat=ada.seat.id)

        await take(ada, "ada", END_TURN)
        await take(gm, "gm", {"do": "close_invitation"})
        await take(gm, "gm", {"do": "revoke_spectators"})
        assert ([seat.role for seat in gm.view.seats], gm.view.claims) == (["gm", "player"], ())
