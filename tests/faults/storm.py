"""Faults, one after another, while the bots play. Then the report."""

import asyncio
import random
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from counterturn_client import ServerError
from tests.faults.bot_tables import BotTables
from tests.faults.checker import breaches
from tests.faults.failovers import Failovers
from tests.faults.rig import Rig
from tests.support.processes import COUNTERTURN, PATIENCE

MOVES_BETWEEN = 3


@dataclass(frozen=True)
class Plan:
    store: str
    faults: int
    seed: int = 1
    tables: int = 20
    nodes: int = 3
    pace: float = 0.5
    chatter: float = 0.2
    """The share of commands that are chat. No cue guards those: only their ids keep them from being doubled."""
    long_pauses: float = 0
    """The share of pauses that outlast the store's timeout."""
    replicas: int = 2
    """Of each primary, in a store that has them. Every fault there is a failover."""
    cut_off_seconds: float = 0.4
    """For how long, at most, replicas are cut off before their primary is killed."""
    minutes: float = 60
    """After this long, no more faults are begun."""
    only: tuple[str, ...] = ()
    program: tuple = COUNTERTURN


@dataclass
class StormReport:
    faults: Counter = field(default_factory=Counter)
    figures: Counter = field(default_factory=Counter)
    breaches: list = field(default_factory=list)


class Storm:
    def __init__(self, plan, rig, bots):
        self._plan, self._rig, self._bots = plan, rig, bots
        self._chance = random.Random(plan.seed)

    def faults(self):
        """Endless, in shuffled rounds, so that a short run has each kind too."""
        kinds = [self.kill_node, self.drain_node, self.pause_node, self.cut_clients, self.lose_acknowledgement]
        if self._rig.replicated:
            kinds = Failovers(self._plan, self._rig.replicated, self._bots, self._chance).kinds
        elif self._rig.redises:
            kinds += [self.kill_redis, self.pause_redis, self.cut_redis, self.lose_redis_reply]
        else:
            kinds += [self.kill_every_node]
        kinds = [kind for kind in kinds if kind.__name__ in self._plan.only] or kinds
        while True:
            yield from self._chance.sample(kinds, len(kinds))

    async def kill_node(self):
        node = self._chance.choice(self._rig.nodes)
        node.kill()
        await asyncio.to_thread(node.start)

    async def kill_every_node(self):
        for node in self._rig.nodes:
            node.kill()
        for node in self._rig.nodes:
            await asyncio.to_thread(node.start)

    async def drain_node(self):
        node = self._chance.choice(self._rig.nodes)
        assert await asyncio.to_thread(node.terminate) == 0
        await asyncio.to_thread(node.start)

    async def kill_redis(self):
        redis = self._chance.choice(self._rig.redises)
        redis.kill()
        await asyncio.sleep(self._chance.uniform(0, 0.4))
        await asyncio.to_thread(redis.start)

    async def pause_node(self):
        await self._pause(self._chance.choice(self._rig.nodes))

    async def pause_redis(self):
        await self._pause(self._chance.choice(self._rig.redises))

    async def cut_clients(self):
        self._rig.front.cut()

    async def cut_redis(self):
        self._chance.choice(self._rig.wires).cut()

    async def lose_acknowledgement(self):
        await self._rig.front.lose(b'"type":"taken"')

    async def lose_redis_reply(self):
        """Of an append, on whichever shard has the next."""
        losses = [asyncio.create_task(wire.lose_reply_to(b"EVAL")) for wire in self._rig.wires]
        try:
            await asyncio.wait(losses, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for loss in losses:
                loss.cancel()

    async def _pause(self, process):
        process.freeze()
        await asyncio.sleep(9 if self._chance.random() < self._plan.long_pauses else self._chance.uniform(0.05, 0.5))
        process.thaw()


async def weather(plan, folder):
    report = StormReport()
    async with Rig() as rig, BotTables() as bots:
        await rig.build(folder, plan.store, plan.nodes, plan.program, plan.replicas)
        await bots.gather(rig.url, plan.tables, plan.seed)
        async with asyncio.TaskGroup() as playing:
            for game in bots.games:
                playing.create_task(bots.play(game, plan.pace, plan.chatter))
            await _rage(plan, rig, bots, report)
            stood = [(game, game.moves) for game in bots.games]
            await bots.until(lambda: all(game.moves > moves for game, moves in stood))
            bots.resting = True
        await _check_and_count(rig, bots, report)
    return report


async def _rage(plan, rig, bots, report):
    deadline = time.monotonic() + 60 * plan.minutes
    for _, fault in zip(range(plan.faults), Storm(plan, rig, bots).faults(), strict=False):
        if time.monotonic() > deadline:
            return
        await bots.until(lambda enough=bots.moves + MOVES_BETWEEN: bots.moves >= enough)
        await fault()
        report.faults[fault.__name__] += 1


async def _check_and_count(rig, bots, report):
    for game in bots.games:
        # A last word, so that every client must have been brought up to the end of the log.
        last = await game.gm.act("", {"do": "say", "text": "The end."})
        await game.player.reach(last.entry)
        log = await _log(bots.lobby, game.gm.table)
        report.breaches += await asyncio.to_thread(list, breaches(log, game.witnesses))
        report.figures["entries"] += last.entry
        for witness in game.witnesses:
            report.figures["acknowledged"] += sum(reply.entry is not None for _, reply in witness.answered)
            report.figures["sent again"] += witness.resent
            report.figures["views"] += len(witness.shown)
    if lost := sum("the store has lost entries" in line["event"] for node in rig.nodes for line in node.logged):
        report.breaches.append(f"lost: nodes found entries gone from the store {lost} times")
    report.breaches += [f"logged: {error}" for node in rig.nodes for error in node.errors]


async def _log(lobby, table):
    """A node may not yet have noticed that the store is back."""
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(ServerError):
                return await lobby.log(table)
            await asyncio.sleep(0.1)
