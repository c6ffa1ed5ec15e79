"""Lets long work be stopped from another thread, at the places where the work itself says that this is safe."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

Result = TypeVar("Result")


class Stopped(BaseException):
    """This ends work that is no longer wanted. Like `KeyboardInterrupt`, it passes `except Exception`."""


class StopRequest:
    """Any thread may set `made`. The work that is run under it then ends at its next `stop_if_asked`."""

    made = False

    def run(self, work: Callable[[], Result]) -> Result:
        token = _request.set(self)
        try:
            stop_if_asked()
            return work()
        finally:
            _request.reset(token)


_request = ContextVar[StopRequest | None]("stop_request", default=None)


def stop_if_asked() -> None:
    """Raises `Stopped` if this work is no longer wanted. Every loop that can run long comes by a call of this."""
    if (request := _request.get()) is not None and request.made:
        raise Stopped
