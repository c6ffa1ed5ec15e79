"""A forecast as lines of JSON, which tell how far it has come."""

import asyncio
from collections.abc import AsyncIterator

import msgspec

from counterturn_domain.engine.model.content import Setup
from counterturn_projections.wire.preparing import ForecastProgress
from counterturn_projections.wire.simulation import Forecast
from counterturn_server.simulation import forecast

_SECONDS_A_LINE = 0.25


async def forecast_lines(setup: Setup, fights: int, seed: int | None, cores: asyncio.Lock) -> AsyncIterator[bytes]:
    """One forecast has the `cores` at a time. Closing the lines stops it."""
    fought = 0

    def note(count: int) -> None:
        nonlocal fought
        fought = count

    async def in_turn() -> Forecast:
        async with cores:
            return await forecast(setup, fights, seed, progress=note)

    fighting = asyncio.create_task(in_turn())
    try:
        while not fighting.done():
            yield msgspec.json.encode(ForecastProgress(fought)) + b"\n"
            await asyncio.wait([fighting], timeout=_SECONDS_A_LINE)
        yield msgspec.json.encode(ForecastProgress(fights, fighting.result())) + b"\n"
    finally:
        fighting.cancel()
