"""Queries about sight and areas. All of a side's browsers ask for its sight after each move, and share one answer."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache

from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.table import Table
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.geometry import Tile
from counterturn_projections.audience import Audience
from counterturn_projections.views.map_queries import area, eyes_of, played, seen_by
from counterturn_projections.wire.messages import AskArea

_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sight")
"""Sight across a large map is slow enough to hold tables up."""


class SightCache:
    """One table's latest answers about what a side sees, including those that are still being worked out."""

    def __init__(self) -> None:
        self._query = lru_cache(maxsize=4)(_start_query)

    async def tiles_in_sight(self, table: Table, audience: Audience) -> tuple[Tile, ...]:
        query = self._query(table.encounter.board, eyes_of(table, audience))
        return query.result() if query.done() else await asyncio.shield(asyncio.wrap_future(query))


def _start_query(board: Board, eyes: tuple[Tile, ...]) -> Future[tuple[Tile, ...]]:
    return _thread.submit(seen_by, board, eyes)


async def tiles_in_area(table: Table, seat: Seat, asked: AskArea) -> tuple[Tile, ...]:
    owner = None if asked.by is None else played(table, seat, asked.by)
    return await asyncio.wrap_future(_thread.submit(area, table, asked.at, asked.feet, asked.shape, owner))
