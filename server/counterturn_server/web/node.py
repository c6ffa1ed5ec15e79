"""uvicorn, set up for tables, with a way of stopping that nothing can hold up."""

import asyncio
import signal
import socket
import sys
import time
from collections.abc import Sized
from typing import cast

import structlog
import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from counterturn_server.broadcast.outbox import CloseCode
from counterturn_server.ops import workers
from counterturn_server.web.admission import AdmissionControl
from counterturn_server.web.connection import Connection

logger = structlog.get_logger()

DRAIN_SECONDS = 6
"""Longer than a store may take to answer, and with the rest of a shutdown, within the 10 that Docker allows."""
CLOSE_SECONDS = 1
"""For peers to take what was last sent, and to answer the close."""
KEEP_ALIVE_SECONDS = 130
"""Longer than Caddy (120), cloudflared (90) and nginx (60) keep a connection idle, so none is reused as it ends."""


class Node(uvicorn.Server):
    """A node is one server process. It drains its sockets for a limited time before it stops."""

    def __init__(self, app: ASGIApp, admission: AdmissionControl) -> None:
        config = uvicorn.Config(
            self._answer,
            interface="asgi3",
            ws=cast("type[asyncio.Protocol]", self._new_socket),
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
        )
        super().__init__(config)
        self._app, self._admission = app, admission
        self._sockets: set[Connection] = set()
        sys.setswitchinterval(workers.SWITCH_SECONDS)
        # uvicorn raises the signal again once it has stopped. Left to the default, that would skip closing the store.
        signal.signal(signal.SIGTERM, self.handle_exit)
        if sys.platform == "win32":
            signal.signal(signal.SIGBREAK, self.handle_exit)  # Ctrl+Break, which is also how services are stopped.
        # Its terminal was closed. Under `nohup` that is ignored, and stays so.
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, self.handle_exit)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Answers the requests in progress, for a few seconds. The rest are cut off, and their senders ask again."""
        logger.info("draining")
        self._admission.draining = True
        workers.stop_all_but_play()
        connections, tasks = self.server_state.connections, self.server_state.tasks
        for server in self.servers:
            server.close()
        for connection in list(connections):
            connection.shutdown()
        for websocket in list(self._sockets):
            if not websocket.outbox.answering:  # The others are closed by their `SocketSession`, after the reply.
                websocket.outbox.close(CloseCode.RESTART)
        await self._until_empty(DRAIN_SECONDS, tasks)

        for websocket in list(self._sockets):
            websocket.outbox.close(CloseCode.RESTART)
        await self._until_empty(CLOSE_SECONDS, connections, self._sockets)

        transports = [it.transport for it in connections] + [it.transport for it in self._sockets]
        if transports or tasks:
            logger.info("cutting off", connections=len(transports), requests=len(tasks))
        for transport in transports:
            transport.abort()
        await asyncio.sleep(0)  # uvicorn expects no response on a connection that it knows to be lost.
        for task in tasks:
            task.cancel()
        await self._until_empty(CLOSE_SECONDS / 2, tasks)

    def _new_socket(self, **_: object) -> Connection:
        """The loaded application has uvicorn's own layer, which reads a proxy's headers."""
        return Connection(self.config.loaded_app, self._sockets, self.server_state.tasks)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except asyncio.CancelledError:
            if not self._admission.draining:  # Being cut off is no failure, and uvicorn would log it as one.
                raise

    async def _until_empty(self, seconds: float, *remaining: Sized) -> None:
        """A second Ctrl+C ends the wait."""
        deadline = time.monotonic() + seconds
        while any(remaining) and not self.force_exit and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
