"""Reads a table's rows from the store a page at a time, without checking or folding them."""

import math
from collections.abc import AsyncIterator

from counterturn_server.stores.contract import Row, Store

PAGE = 256
"""Rows that are read and folded at a stretch. Commands have their turn in between."""


async def pages(store: Store, table: str, start: int, last: float = math.inf) -> AsyncIterator[list[Row]]:
    """The rows from `start` to `last`, or to the end."""
    while start <= last:
        page = await store.rows(table, start, int(min(PAGE, last - start + 1)))
        yield page
        if len(page) < PAGE:
            return
        start = page[-1].n + 1


async def encounter_pages(store: Store, table: str, first: int) -> AsyncIterator[list[Row]]:
    """The rows of the encounter that opens with row `first`."""
    async for page in pages(store, table, first):
        end = next((i for i, row in enumerate(page) if row.header is not None and row.n > first), None)
        yield page[:end]
        if end is not None:
            return
