"""The clock on prompts. The tests ring it by hand, but for one that waits for it."""

import asyncio
import json
from contextlib import aclosing

import pytest

from counterturn_projections.wire.messages import Act, Invite
from counterturn_server.audit.verifying import verify
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.live.registry import TableRegistry
from counterturn_server.live.subscribers import Subscriber
from counterturn_server.log.decisions import GM, new_id, on_act, on_invite
from counterturn_server.repository.links import Credential
from counterturn_server.stores.contract import StoreUnavailable
from counterturn_server.stores.sqlite import SqliteStore
from tests.support.processes import eventually
from tests.support.reader import Reader
from tests.support.served_table import ATTACK, DUEL, chat, take


class Timed:
    """Bram's player is asked to defend, with an hour to answer."""

    def __init__(self, table):
        self.table, self.outbox = table, Reader().outbox

    async def begin(self):
        invite = Invite(id="bram", combatants=("bram",))
        await self.table.submit(GM, invite.id, lambda *now: on_invite(*now, invite))
        await self.watch()
        await self.act("gm", {"do": "start"})
        await self.act("gm", {"do": "clock", "seconds": 3600})
        await self.act("ada", ATTACK)

    async def watch(self):
        await self.table.join(Subscriber(Credential(GM)), self.outbox, None)

    async def act(self, by, step):
        now = self.table.log.table
        act = Act(id=new_id(), by=by, step=step, cue=now.cue, commitment=now.commitments["open"], nonce="n")
        assert (await self.table.submit(GM, act.id, lambda *now: on_act(*now, GM, act))).refused is None

    @property
    def run(self):
        return self.table._timer.timing

    async def expires(self, run):
        before = self.table.log.head
        await self.table._expiry.expire(run)
        return self.table.log.head != before


@pytest.fixture
async def timed(tmp_path):
    async with aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store:
        registry = TableRegistry(store)
        async with registry.following():
            timed = Timed(await registry.table((await registry.open_table(parse_encounter(DUEL, "toml"))).id))
            await timed.begin()
            yield timed


async def test_chat_does_not_restart_the_clock(timed):
    run = timed.run
    await timed.act("", chat("Hurry"))
    assert await timed.expires(run)
    assert not await timed.expires(run)


async def undo_and_attack_again(timed):
    await timed.act("gm", {"do": "undo"})
    await timed.act("ada", ATTACK)


async def pause_and_resume(timed):
    await timed.act("gm", {"do": "pause"})
    assert timed.run is None
    await timed.act("gm", {"do": "pause", "paused": False})


async def leave_and_come_back(timed):
    timed.table.leave(GM, timed.outbox)
    assert timed.run is None
    await timed.watch()


async def lose_the_store(timed):
    async def away(*_, **__):
        raise StoreUnavailable("cut")

    with pytest.MonkeyPatch.context() as patch, pytest.raises(StoreUnavailable):
        patch.setattr(timed.table.repository, "append", away)
        await timed.act("bram", {"do": "parry"})
    assert timed.run is None
    await eventually(lambda: timed.run)


@pytest.mark.parametrize("restart", [undo_and_attack_again, pause_and_resume, leave_and_come_back, lose_the_store])
async def test_an_old_timer_never_fires_and_a_new_one_does(timed, restart):
    old = timed.run
    await restart(timed)
    assert not await timed.expires(old)
    assert await timed.expires(timed.run)


async def test_an_answer_that_races_the_timer_leaves_one_outcome(timed):
    before = timed.table.log.head.n
    await asyncio.gather(timed.act("bram", {"do": "pass"}), timed.expires(timed.run))
    assert timed.table.log.head.n == before + 1


async def test_the_gm_is_never_on_the_clock(timed):
    [seat] = (seat for seat in timed.table.log.table.seats if seat != GM)
    await timed.act("gm", {"do": "revoke", "seat": seat})
    assert timed.run is None


async def test_a_prompt_runs_out_by_itself_with_a_countdown_and_the_log_verifies(duel):
    bram = await duel.raw((await duel.gm.invite("bram")).secret, asides=True)
    await take(duel.gm, "gm", {"do": "clock", "seconds": 1})
    asked = await take(duel.gm, "ada", ATTACK)
    await duel.gm.reach(asked.entry + 1)
    await bram.unread()

    assert duel.gm.view.waiting is None
    assert "bram runs out of time." in [line.text for line in duel.gm.lines]
    countdowns = [message for message in map(json.loads, bram.heard) if message["type"] == "countdown"]
    assert [message["seconds"] is None for message in countdowns] == [False, True]
    assert verify(await duel.lobby.log(duel.id)).decided == asked.entry + 1
