"""The listening socket and the event loop, which must suit each other and the operating system."""

import asyncio
import socket
import sys
from typing import Any
from weakref import WeakSet

import uvicorn

MOST_SELECTED = 480
"""On Windows, `select` fails past 512 sockets. This leaves some for the store's connections and the loop's own."""


def new_event_loop() -> asyncio.AbstractEventLoop:
    """Windows's default loop closes the listener for good when a client drops while it is being accepted."""
    if sys.platform == "win32":
        return asyncio.SelectorEventLoop()
    return (uvicorn.Config("", log_config=None).get_loop_factory() or asyncio.new_event_loop)()


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # An update, an offer and a reply go at once.
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing waits for what is unsent, so a dropped client that never reads would hold its socket for good.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 90_000)
    return BoundedListener(listener, MOST_SELECTED) if sys.platform == "win32" else listener


class BoundedListener(socket.socket):
    """This takes over a listening socket, and closes each new connection while `most` are open."""

    def __init__(self, listener: socket.socket, most: int) -> None:
        super().__init__(listener.family, listener.type, listener.proto, listener.detach())
        self._most = most
        self._accepted: WeakSet[socket.socket] = WeakSet()

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        if sum(it.fileno() != -1 for it in self._accepted) >= self._most:
            connection.close()
            raise ConnectionAbortedError  # The loop passes over this one quietly.
        self._accepted.add(connection)
        return connection, address
