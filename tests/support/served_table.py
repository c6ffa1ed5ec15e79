"""A table on a real server, with as many people at it as a test needs."""

import asyncio
import json
import socket
from contextlib import AsyncExitStack

from websockets.asyncio.client import connect

from counterturn_client import Client, Lobby
from counterturn_projections.wire.lobby import Source
from counterturn_projections.wire.messages import Taken

DUEL = """
title = "The duel"
rules = "action-points"
map = '''
#######
#.....#
#.....#
#.....#
#######
'''
weapons.sword = {kind = "one_handed", damage = "1d8", stat = "str", skill = "swords"}
combatants = [
  {id = "ada", side = "party", at = [2, 2], initiative = 15, bonus_ap = 10, main_hand = "sword"},
  {id = "bram", side = "foes", at = [3, 2], initiative = 8, main_hand = "sword"},
  {id = "cora", side = "party", at = [1, 1], initiative = 3},
]
"""
ATTACK = {"do": "attack", "target": "bram", "part": "torso"}
PARRY = {"do": "parry"}
END_TURN = {"do": "end_turn"}


def chat(text):
    return {"do": "say", "text": text}


async def take(client, by, step, **how):
    """Acts, and insists that it is taken."""
    reply = await client.act(by, step, **how)
    assert isinstance(reply, Taken), reply
    return reply


class RawSocket:
    """A socket without the client's good manners. `heard` keeps every text that it has received."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []

    async def send(self, message):
        await self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))

    async def next(self):
        self.heard.append(await self.socket.recv())
        return json.loads(self.heard[-1])

    async def ask(self, message):
        """Gives all that comes, up to and with the reply."""
        await self.send(message)
        messages = [await self.next()]
        while "id" not in messages[-1]:
            messages.append(await self.next())
        return messages

    async def unread(self):
        return (await self.ask({"type": "ping", "id": "unread"}))[:-1]

    async def close_code(self):
        await self.socket.wait_closed()
        return self.socket.close_code


class ServedTable(AsyncExitStack):
    async def begin(self, server, encounter=DUEL, *, start=True, syntax="toml"):
        self.server = server
        self.lobby = await self.enter_async_context(Lobby(server.url, server.host_key))
        self.hosted = await self.lobby.open_table(Source(text=encounter, format=syntax))
        self.id = self.hosted.id
        self.present = []
        self.gm = await self.sit(self.hosted.secret)
        if start:
            await take(self.gm, "gm", {"do": "start"})
        return self

    async def sit(self, secret, server=None):
        client = await self.enter_async_context(Client((server or self.server).url, self.id, secret))
        self.present.append(client)
        return client

    async def player(self, *combatants, server=None):
        return await self.sit((await self.gm.invite(*combatants)).secret, server)

    async def spectator(self, server=None):
        return await self.sit((await self.gm.invite(role="spectator")).secret, server)

    async def socket(self, server=None, **options):
        url = (server or self.server).url.replace("http", "ws") + "/ws"
        return RawSocket(await self.enter_async_context(connect(url, proxy=None, max_size=None, **options)))

    async def raw(self, secret, server=None, **hello):
        """A raw socket that has said hello, and has been sent `snapshot` and `offer`."""
        raw = await self.socket(server)
        await raw.send({"type": "hello", "table": self.id, "secret": secret, **hello})
        raw.snapshot, raw.offer = await raw.next(), await raw.next()
        return raw

    async def stalled(self, secret=None):
        """A socket, by default the GM's, that has stopped reading, with little room for what it is sent."""
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", self.server.port))
        raw = await self.socket(sock=narrow, close_timeout=0, compression=None)
        await raw.send({"type": "hello", "table": self.id, "secret": secret or self.hosted.secret})
        await raw.next()
        raw.socket.transport.pause_reading()
        return raw

    async def entries(self):
        return [json.loads(line) for line in (await self.lobby.log(self.id)).splitlines()[1:]]

    async def settle(self):
        """Waits until everybody has been shown all that is stored."""
        last = (await self.entries())[-1]["n"]
        await asyncio.gather(*(client.reach(last) for client in self.present))
