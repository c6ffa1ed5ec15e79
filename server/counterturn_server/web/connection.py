"""One WebSocket's connection: an asyncio protocol around the core of `websockets`, which does no I/O.

uvicorn hands it each upgraded request. Its own protocol, and `websockets.broadcast`, frame and compress a message again
for every socket: docs/architecture.md has what that costs.
"""

import asyncio
import zlib
from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple, cast
from urllib.parse import unquote
from weakref import proxy

import structlog
from starlette.types import ASGIApp, Message, Scope
from websockets.frames import DATA_OPCODES, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from counterturn_server.broadcast.outbox import CloseCode, Outbox
from counterturn_server.ops import limits, metrics
from counterturn_server.web.compression import Deflated, SharedDeflate, inflated

logger = structlog.get_logger()

MOST_FRAME_BYTES = 8 * 2**20
"""Past this, the socket is closed. It is far above the limit of a message, so that we can answer with the cause."""
SEND_SECONDS = 30
PING_SECONDS = 20
"""A socket is pinged this often, and closed if the last ping has had no answer."""
CLOSING_SECONDS = 10

_EXTENSIONS = (SharedDeflate(),)


class _Received(NamedTuple):
    data: bytes
    is_text: bool
    is_deflated: bool


class Connection(asyncio.Protocol):
    """A connection passes its handshake through the ASGI application, which finds it as `state.connection`.

    The application then reads with `next`, and writes with `outbox`. Once it is lost it lies on no cycle, since a large
    heap is hardly ever collected.
    """

    def __init__(self, app: ASGIApp, connections: set["Connection"], tasks: set[asyncio.Task[None]]) -> None:
        """It is in `connections` while it is open, and its application is in `tasks` while that runs."""
        self._app, self._connections, self._tasks = app, connections, tasks
        self._loop = asyncio.get_running_loop()
        self._protocol = ServerProtocol(extensions=_EXTENSIONS, max_size=MOST_FRAME_BYTES)
        self._response: Response | None = None
        self._scope: Scope = {}
        self._first_frame: Frame | None = None
        self._fragments = bytearray()
        self._received: list[_Received] = []
        self._arrival: asyncio.Future[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        """For the next ping or, once it is closing, for cutting it off."""
        self._stalled: asyncio.TimerHandle | None = None
        self._pinged = self._reading_paused = self._closing = False

    @property
    def backlog(self) -> int:
        return len(self._received)

    async def next(self) -> bytes | None:
        """The next message, or None once it is closed."""
        while not self._received:
            if self._closing:
                return None
            self._arrival = self._loop.create_future()
            await self._arrival
        data, is_text, is_deflated = self._received.pop(0)
        if not self._received:
            self._resume_reading()
        try:
            data = inflated(data) if is_deflated else data
            if is_text and len(data) <= limits.MESSAGE_BYTES:
                data.decode()
        except (zlib.error, UnicodeDecodeError):
            self.outbox.close(CloseCode.NOT_TEXT)
            return None
        return data

    def forget_handshake(self) -> None:
        """Frees what was needed only to join."""
        self._scope["headers"] = ()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast("asyncio.Transport", transport)
        self.outbox = Outbox(self.transport, self._send_close)
        self._connections.add(self)

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Request):
                self._on_request(event)
            elif isinstance(event, Frame) and not self._closing:
                self._on_frame(event)
        self._write()

    def eof_received(self) -> None:
        self._begin_closing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._begin_closing()
        self._connections.discard(self)
        self._protocol.parser.close()
        for timer in (self._timer, self._stalled):
            if timer:
                timer.cancel()

    def pause_writing(self) -> None:
        self.outbox.pause()
        self._stalled = self._loop.call_later(SEND_SECONDS, self._drop)

    def resume_writing(self) -> None:
        if self._stalled:
            self._stalled.cancel()
        self.outbox.resume()

    def _on_request(self, request: Request) -> None:
        self._response = self._protocol.accept(request)
        if self._response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            self._respond(self._response)
            return
        path, _, query = request.path.partition("?")
        self._scope = {
            "type": "websocket",
            "asgi": {"version": "3.0"},
            "scheme": "ws",
            "server": self._address("sockname"),
            "client": self._address("peername"),
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(name.lower().encode(), text.encode("latin-1")) for name, text in request.headers.raw_items()],
            "state": {"connection": proxy(self)},
        }
        request.headers.clear()  # The parser keeps the request for as long as the socket.
        task = self._loop.create_task(self._serve())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _address(self, which: str) -> tuple[str, int] | None:
        address = self.transport.get_extra_info(which)
        return address[:2] if address else None

    async def _serve(self) -> None:
        try:
            await self._app(self._scope, _connecting, self._answer_handshake)
        except Exception:
            logger.exception("a socket failed")
        finally:
            self.outbox.close(CloseCode.INTERNAL)  # If nothing else has closed it.

    async def _answer_handshake(self, message: Message) -> None:
        """ASGI's `send`. The application accepts the socket, or closes it to refuse."""
        if self._response and message["type"] == "websocket.accept":
            self.outbox.deflates = bool(self._protocol.extensions)
            self._respond(self._response)
        else:
            self._respond(self._protocol.reject(HTTPStatus.FORBIDDEN, message.get("reason") or ""))

    def _respond(self, response: Response) -> None:
        self._response = None
        if not self._closing:
            self._after(PING_SECONDS, self._ping)
            self._protocol.send_response(response)
            self._write()

    def _on_frame(self, frame: Frame) -> None:
        if frame.opcode is Opcode.PONG:
            self._pinged = False
        elif frame.opcode in DATA_OPCODES:
            first = self._first_frame or frame
            self._first_frame = None if frame.fin else first
            self._fragments += frame.data
            if frame.fin:
                data = bytes(self._fragments)
                self._fragments.clear()
                self._queue(_Received(data, first.opcode is Opcode.TEXT, isinstance(first.data, Deflated)))

    def _queue(self, message: _Received) -> None:
        """Reading pauses only if messages pile up, since pausing after each would take two system calls."""
        if not self._reading_paused and (self._received or len(message.data) > limits.MESSAGE_BYTES):
            self._reading_paused = True
            self.transport.pause_reading()
        self._received.append(message)
        self._wake_reader()

    def _resume_reading(self) -> None:
        if self._reading_paused and not self.transport.is_closing():
            self._reading_paused = False
            self.transport.resume_reading()

    def _wake_reader(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    def _write(self) -> None:
        """Writes what the protocol has to say: the handshake, pings, pongs and the close. No bytes mean the end."""
        for data in self._protocol.data_to_send():
            if not data:
                self._begin_closing()
                self.transport.close()
            elif not self.transport.is_closing():
                self.transport.write(data)

    def _ping(self) -> None:
        if self._pinged:
            self._protocol.fail(CloseCode.INTERNAL, "A ping had no answer.")
        else:
            self._pinged = True
            self._protocol.send_ping(b"")
            self._after(PING_SECONDS, self._ping)
        self._write()

    def _send_close(self, close_code: CloseCode, final_messages: bytes) -> None:
        if self._protocol.state is State.OPEN:
            self.transport.write(final_messages)
            self._protocol.send_close(close_code)
            self._write()
        else:
            self._respond(self._protocol.reject(HTTPStatus.SERVICE_UNAVAILABLE, ""))
        self._begin_closing()
        self._resume_reading()  # For the peer's own close.

    def _begin_closing(self) -> None:
        """Takes and sends no more messages. Closing waits for what is unsent, so a peer that is gone is cut off."""
        if not self._closing:
            self._closing = True
            self._after(CLOSING_SECONDS, self.transport.abort)
            self.outbox.abandon()
            self._wake_reader()

    def _after(self, seconds: float, then: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, then)

    def _drop(self) -> None:
        logger.info("dropped, as it does not read")
        metrics.dropped.inc()
        self.transport.abort()


async def _connecting() -> Message:
    """ASGI's `receive`, which is asked only for the handshake."""
    return {"type": "websocket.connect"}
