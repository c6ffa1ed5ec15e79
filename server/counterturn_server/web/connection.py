"""One WebSocket's connection. uvicorn does the handshake, parsing, pings and close; the outbox does the writing."""

import asyncio
from weakref import proxy

import structlog
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request

from counterturn_server.broadcast.outbox import CloseCode, Outbox
from counterturn_server.ops import limits, metrics

logger = structlog.get_logger()

SEND_SECONDS = 30


class Connection(WebSocketsSansIOProtocol):
    """This is uvicorn's WebSocket protocol with an outbox, which the application finds as `state.connection`.

    Through ASGI, each message to each socket would wake a task. Once it is lost it lies on no cycle, since a large
    heap is hardly ever collected.
    """

    _stalled: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.outbox = Outbox(self.transport, self._send_close)
        self.app_state = {"connection": proxy(self)}

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.outbox.abandon()
        self.conn.parser.close()
        if self._stalled:
            self._stalled.cancel()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        event.headers.clear()  # The scope has its own copy, and the parser keeps this one for as long as the socket.

    def pause_writing(self) -> None:
        self.outbox.pause()
        self._stalled = self.loop.call_later(SEND_SECONDS, self._drop)

    def resume_writing(self) -> None:
        if self._stalled:
            self._stalled.cancel()
        self.outbox.resume()

    def send_receive_event_to_app(self) -> None:
        """Queues a message, and pauses reading only if they pile up.

        uvicorn's own pauses after each one, at two system calls.
        """
        message, self.frames = b"".join(self.frames), []
        if self.curr_msg_data_type == "text" and not _is_utf8(message):
            self.outbox.close(CloseCode.NOT_TEXT)
        if not self.close_sent:
            if not self.read_paused and (self.backlog or len(message) > limits.MESSAGE_BYTES):
                self.read_paused = True
                self.transport.pause_reading()
            self.queue.put_nowait({"type": "websocket.receive", "bytes": message})

    def send_keepalive_ping(self) -> None:
        super().send_keepalive_ping()
        self._limit_closing()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._limit_closing()

    def shutdown(self) -> None:
        """Closes the socket as the node stops. One that awaits a reply is closed by its `SocketSession` afterwards."""
        if self.handshake_complete and not self.outbox.answering:
            self.outbox.close(CloseCode.RESTART)

    def forget_handshake(self) -> None:
        """Frees what was needed only to join."""
        self.response.headers.clear()
        self.scope["headers"] = ()

    @property
    def backlog(self) -> int:
        return self.queue.qsize()

    async def next(self) -> bytes | None:
        """The next message, or None once it is closed."""
        event = await self.receive()
        return event["bytes"] if event["type"] == "websocket.receive" else None

    def _send_close(self, close_code: CloseCode, final_messages: bytes) -> None:
        """What ASGI's `websocket.close` does, without waiting for a peer that may never read."""
        self.conn.send_close(close_code)
        self.transport.write(final_messages + b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": close_code})
        if self.read_paused:
            self.read_paused = False
            self.transport.resume_reading()
        self.close_timer = self.loop.call_later(self.close_timeout, self.transport.abort)

    def _limit_closing(self) -> None:
        """Limits how long closing may take, or a peer that is gone would stay online until all is sent."""
        if self.transport.is_closing() and self.close_timer is None:
            self.close_timer = self.loop.call_later(self.close_timeout, self.transport.abort)

    def _drop(self) -> None:
        logger.info("dropped, as it does not read")
        metrics.dropped.inc()
        self.transport.abort()


def _is_utf8(message: bytes) -> bool:
    try:
        message.decode()
    except UnicodeDecodeError:
        return False
    return True
