"""A TCP relay on loopback, which can cut its connections and lose replies."""

import asyncio
from contextlib import suppress
from itertools import count


class Relay:
    def __init__(self, port):
        self.port = port
        self.targets = []
        """Ports. Each connection goes to the next that takes it, as through a proxy."""
        self._turns = count()
        self._links = {}
        self._doomed = None

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._link, "127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._links)

    def cut(self):
        for ends in self._links.values():
            for end in ends:
                end.transport.abort()

    async def lose_reply_to(self, request):
        """The next request that holds these bytes arrives. Its reply does not, and its connection is cut."""
        await self._doom(request, b"")

    async def lose(self, reply):
        """The next reply that holds these bytes does not arrive, and its connection is cut."""
        await self._doom(b"", reply)

    async def _doom(self, request, reply):
        lost = asyncio.Event()
        self._doomed = request, reply, lost
        try:
            await lost.wait()
        finally:
            self._doomed = None

    async def _link(self, from_client, to_client):
        ends = self._links[asyncio.current_task()] = [to_client]
        try:
            with suppress(OSError):
                from_server, to_server = await self._connect()
                ends.append(to_server)
                await self._carry(from_client, to_server, from_server, to_client)
        finally:
            del self._links[asyncio.current_task()]
            for end in ends:
                end.close()

    async def _connect(self):
        turn = next(self._turns) % max(1, len(self.targets))
        for port in self.targets[turn:] + self.targets[:turn]:
            with suppress(OSError):
                return await asyncio.open_connection("127.0.0.1", port)
        raise ConnectionRefusedError

    async def _carry(self, from_client, to_server, from_server, to_client):
        asked = b""

        async def requests():
            nonlocal asked
            with suppress(OSError):
                while sent := await from_client.read(2**16):
                    asked += sent
                    to_server.write(sent)
            to_server.close()

        forwarding = asyncio.create_task(requests())
        try:
            while (reply := await from_server.read(2**16)) and not to_client.is_closing():
                if self._doomed and self._doomed[0] in asked and self._doomed[1] in reply:
                    self._doomed[2].set()
                    return
                asked = b""
                to_client.write(reply)
        finally:
            forwarding.cancel()
