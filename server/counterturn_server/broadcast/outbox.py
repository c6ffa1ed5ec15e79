"""What goes out on one socket. A table posts to it, and never waits for it."""

import asyncio
from collections.abc import Callable
from enum import IntEnum

from counterturn_projections.wire.messages import Reply
from counterturn_server.broadcast.framing import Framed, encoded

MOST_WAITING = 256
MOST_WAITING_BYTES = 16 * 2**20


class CloseCode(IntEnum):
    """Why the server closes a socket, as WebSocket close codes. After 1011 and above, a client should resume."""

    NOT_TEXT = 1007
    FORBIDDEN = 1008
    INTERNAL = 1011
    RESTART = 1012
    TRY_LATER = 1013


class Outbox:
    """An outbox writes one socket's messages. They wait here only while the transport's buffer is full."""

    __slots__ = (
        "_closing",
        "_replied",
        "_reply",
        "_send_close",
        "_transport",
        "_waiting",
        "_writable",
        "answering",
        "closed",
        "deflates",
    )

    def __init__(self, transport: asyncio.WriteTransport, send_close: Callable[[CloseCode, bytes], None]) -> None:
        self._transport = transport
        self._send_close: Callable[[CloseCode, bytes], None] | None = send_close
        self._writable = True
        self._waiting: list[bytes] = []
        self._reply: bytes | None = None
        self._replied: asyncio.Future[None] | None = None
        self._closing: asyncio.Future[None] | None = None
        self.closed = False
        self.deflates = False
        """The socket took permessage-deflate."""
        self.answering = False
        """A request has been read, and has no reply yet. What it brings about goes in one write with that reply."""

    def post(self, message: Framed) -> bool:
        """Sends or queues a message. Returns False if it is dropped, because too much is waiting."""
        if self._writable and not self.answering:
            if not self._transport.is_closing():  # As `_write` does: a call less for each spectator.
                self._transport.write(message.deflated if self.deflates else message.plain)
        elif len(self._waiting) >= MOST_WAITING or sum(map(len, self._waiting)) >= MOST_WAITING_BYTES:
            return False
        else:
            self.post_anyway(message)
        return True

    def post_anyway(self, message: Framed) -> None:
        """Queues a message, however much is waiting."""
        if not self.closed:
            if self._writable and not self._waiting:
                asyncio.get_running_loop().call_soon(self._flush)  # The reply may be long in coming.
            self._waiting.append(self._frames(message))

    def start_over(self, *messages: Framed) -> None:
        """Puts these in place of all that is waiting, but for a reply, which follows them."""
        self._waiting.clear()
        for message in messages:
            if not self.post(message):
                self.post_anyway(message)
        if self._reply:  # It waits only while the transport is full.
            self._waiting.append(self._reply)

    def reply(self, reply: Reply) -> asyncio.Future[None] | None:
        """Sends a reply, which is never dropped.

        If it has to wait, the socket's next request must wait for the future that is returned.
        """
        self.answering = False
        if not self.closed:
            self._waiting.append(self._frames(encoded(reply)))
            if self._writable:
                self._flush()
            else:
                self._reply, self._replied = self._waiting[-1], asyncio.get_running_loop().create_future()
        return self._replied

    def closing(self) -> asyncio.Future[None]:
        """A future that is done once the socket has closed."""
        if self._closing is None:
            self._closing = asyncio.get_running_loop().create_future()
            if self.closed:
                self._closing.set_result(None)
        return self._closing

    def pause(self) -> None:
        self._writable = False

    def resume(self) -> None:
        self._writable = not self.closed
        while self._writable and self._waiting:  # Any write may pause it again.
            self._write(message := self._waiting.pop(0))
            if message is self._reply:
                self._release_reply()

    def close(self, close_code: CloseCode, *final_messages: Framed) -> None:
        if self._send_close and not self._transport.is_closing():
            self._send_close(close_code, b"".join((*self._waiting, *map(self._frames, final_messages))))
        self.abandon()

    def abandon(self) -> None:
        """Drops what is waiting, and sends nothing more."""
        if self._closing and not self.closed:
            self._closing.set_result(None)
        self.closed, self._writable, self._send_close = True, False, None
        self._waiting.clear()
        self._release_reply()

    def _frames(self, message: Framed) -> bytes:
        return message.deflated if self.deflates else message.plain

    def _flush(self) -> None:
        if self._writable and self._waiting:
            together = b"".join(self._waiting)
            self._waiting.clear()
            self._write(together)

    def _write(self, frames: bytes) -> None:
        if not self._transport.is_closing():
            self._transport.write(frames)

    def _release_reply(self) -> None:
        if self._replied and not self._replied.done():
            self._replied.set_result(None)
        self._reply = self._replied = None
