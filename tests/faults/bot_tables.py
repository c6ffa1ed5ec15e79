"""Bots at many tables, who remember all that they were told."""

import asyncio
import random
from contextlib import AsyncExitStack
from dataclasses import dataclass, field

from counterturn_client import Client, Lobby
from counterturn_client.bot import Sent, choose
from counterturn_projections.wire import messages as wire
from counterturn_projections.wire.lobby import Source
from tests.support.processes import HOST_KEY, PATIENCE
from tests.support.served_table import chat, take

EXAMPLES = ("toll-house", "flooded-crypt")
LAST_ROUND = 4


class RecordingClient(Client):
    def __init__(self, server, table, secret):
        super().__init__(server, table, secret, patience=2 * PATIENCE)
        self.shown = []
        """Each head, with the view and the new lines that came with it."""
        self.answered = []
        """Each command, with its reply."""
        self.resent = 0

    async def request(self, request):
        reply = await super().request(request)
        if isinstance(request, wire.Act):
            self.answered.append((request, reply))
        return reply

    async def _ask_once(self, request):
        reply = await super()._ask_once(request)
        self.resent += isinstance(request, wire.Act) and (reply is None or getattr(reply, "fault", "") == "unknown")
        return reply

    def _apply(self, message):
        super()._apply(message)
        if isinstance(message, wire.Snapshot | wire.Update):
            self.shown.append((self.head, self.view, message.lines if isinstance(message, wire.Update) else None))


@dataclass
class Game:
    """The GM runs the foes, and one player the party."""

    gm: RecordingClient
    player: RecordingClient
    chance: random.Random
    moves: int = 0
    beginning: int = field(init=False)

    def __post_init__(self):
        self.beginning = self.gm.head.n

    @property
    def witnesses(self):
        return self.gm, self.player

    async def move(self, chatter):
        """Whether it was taken."""
        for witness in self.witnesses:
            await witness.until(lambda: True)  # Raises if it has given up.
        if self.chance.random() < chatter:
            client, by, step = self.chance.choice(self.witnesses), "", chat(f"line {self.moves}")
        elif (turn := await self._turn()) is None:
            return False
        else:
            client, by, step = turn
        reply = await client.act(by, step)
        self.moves += (taken := isinstance(reply, wire.Taken))
        return taken

    async def _turn(self):
        view = self.gm.view
        standing = {token.side for token in view.tokens.values() if token.health not in ("down", "dead")}
        if len(standing) < 2 or view.round > LAST_ROUND:
            return self.gm, "gm", {"do": "rewind", "to": self.beginning}
        who = view.waiting.on if view.waiting else view.turn
        client = self.player if who in self.player.seat.combatants else self.gm
        head = client.head
        routes = await client.request(wire.AskRoutes(id="routes", by=who))
        menu = next((menu for menu in client.offer.menus if menu.by == who), None)
        if menu is None or client.head != head:
            return None
        return client, who, choose(Sent(client.view, menu, getattr(routes, "routes", ())))


async def sit_down(seats, url, lobby, example, chance):
    hosted = await lobby.open_table(Source(example=example))
    gm = await seats.enter_async_context(RecordingClient(url, hosted.id, hosted.secret))
    link = await gm.invite(*(who for who, token in gm.view.tokens.items() if token.side == "party"))
    await take(gm, "gm", {"do": "start"})
    return Game(gm, await seats.enter_async_context(RecordingClient(url, hosted.id, link.secret)), chance)


class BotTables(AsyncExitStack):
    async def gather(self, url, tables, seed):
        self.lobby = await self.enter_async_context(Lobby(url, HOST_KEY))
        self.games = [
            await sit_down(self, url, self.lobby, EXAMPLES[i % 2], random.Random(f"{seed} {i}")) for i in range(tables)
        ]
        self.resting = False
        self._moved = asyncio.Condition()
        return self

    @property
    def moves(self):
        return sum(game.moves for game in self.games)

    async def play(self, game, pace, chatter):
        """Until the bots are `resting`. `pace` is the mean pause between a table's commands, in seconds."""
        while not self.resting:
            await asyncio.sleep(game.chance.uniform(0, 2 * pace))
            if await game.move(chatter):
                async with self._moved:
                    self._moved.notify_all()

    async def until(self, holds):
        async with asyncio.timeout(2 * PATIENCE), self._moved:
            await self._moved.wait_for(holds)
