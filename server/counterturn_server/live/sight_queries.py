"""Queries about sight and areas, which are worked out beside the tables' own thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.table import Table
from counterturn_domain.grid.geometry import Tile
from counterturn_projections.audience import Audience, audience_of
from counterturn_projections.views.map_queries import area, played, sight
from counterturn_projections.wire.messages import AskArea

_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sight")
"""Sight across a large map is slow enough to hold tables up."""


class SightCache:
    """One table's answers about what a side sees. The board remembers what each eye sees."""

    async def tiles_in_sight(self, table: Table, audience: Audience) -> tuple[Tile, ...]:
        return await asyncio.wrap_future(_thread.submit(sight, table, audience))


async def tiles_in_area(table: Table, seat: Seat, asked: AskArea) -> tuple[Tile, ...]:
    owner = None if asked.by is None else played(table, seat, asked.by)
    audience = audience_of(table, seat)
    return await asyncio.wrap_future(_thread.submit(area, table, asked.at, asked.feet, asked.shape, owner, audience))
