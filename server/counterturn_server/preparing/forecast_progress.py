"""Streams a forecast's progress, and then its result, as lines of JSON."""

import asyncio
from collections.abc import AsyncIterator

import msgspec

from counterturn_domain.engine.model.content import Setup
from counterturn_projections.wire.preparing import ForecastProgress
from counterturn_projections.wire.simulation import Forecast
from counterturn_server.simulation import forecast

_SECONDS_A_LINE = 0.25


async def forecast_lines(setup: Setup, fights: int, seed: int | None, cores: asyncio.Lock) -> AsyncIterator[bytes]:
    """Yields the lines. Only one forecast holds the `cores` lock at a time. Closing the iterator stops it."""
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
