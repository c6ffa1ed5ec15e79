"""What is waiting to be sent on one socket. A table posts to it, and never waits for it."""

import asyncio
from collections import deque
from enum import IntEnum

import msgspec

from counterturn_projections.wire.messages import Reply, ServerMessage

MOST_WAITING = 256


class Parting(IntEnum):
    """Why the server closes a socket, as WebSocket close codes. After any but the first, a client should resume."""

    FORBIDDEN = 1008
    INTERNAL = 1011
    RESTART = 1012
    TRY_LATER = 1013


def encoded(message: ServerMessage) -> str:
    return msgspec.json.encode(message).decode()


class Outbox:
    def __init__(self) -> None:
        self._waiting: deque[str] = deque()
        self._posted = asyncio.Event()
        self._reply: str | None = None
        self._replied = asyncio.Event()
        self._parting: Parting | None = None

    @property
    def full(self) -> bool:
        return len(self._waiting) >= MOST_WAITING

    def post(self, text: str) -> None:
        if self._parting is None:
            self._waiting.append(text)
            self._posted.set()

    def start_over(self, *texts: str) -> None:
        """Puts these in place of all that is waiting, but for a reply, which follows them."""
        if self._parting is None:
            self._waiting = deque(texts if self._reply is None else (*texts, self._reply))
            self._posted.set()

    async def reply(self, reply: Reply) -> None:
        """Returns once it is being sent, so a client that does not read is not read from."""
        self._reply = encoded(reply)
        self._replied.clear()
        self.post(self._reply)
        await self._replied.wait()

    def close(self, parting: Parting, *last_words: str) -> None:
        for text in last_words:
            self.post(text)
        self._parting = self._parting or parting
        self._posted.set()

    async def next(self) -> str | Parting:
        while not self._waiting:
            if self._parting is not None:
                return self._parting
            self._posted.clear()
            await self._posted.wait()
        text = self._waiting.popleft()
        if text is self._reply:
            self._reply = None
            self._replied.set()
        return text
