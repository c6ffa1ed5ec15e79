"""Does a request's heavy work on a worker, for as long as its sender waits for the answer."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from starlette.requests import Request

from counterturn_server.ops.workers import HOST, Workers

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


async def worked_out(
    request: Request,
    workers: Workers,
    work: Callable[Parameters, Result],
    *arguments: Parameters.args,
    **named: Parameters.kwargs,
) -> Result:
    """Calls `work` in the turn of the request's table, or the host's. Any body must have been read already."""
    left = asyncio.create_task(_disconnection(request))
    try:
        return await workers.run_until(left, request.path_params.get("table", HOST), partial(work, *arguments, **named))
    finally:
        left.cancel()


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
