"""The portraits that players upload. They have room of their own, so that no guest can fill a table with them."""

import msgspec

from counterturn_server.repository.pictures import record_of
from counterturn_server.stores.contract import Store

INDEX = "portraits"
SEAT_BYTES = 2**20
ALL_SEATS_BYTES = 16 * 2**20
_LEAST_CHARGE = 4 * 2**10
"""The least bytes that a portrait counts for, so that tiny pictures cannot make the index long."""


class NoRoom(Exception):
    """A seat, or all of a table's seats together, have used up their room for portraits."""


async def keep_portrait(store: Store, table: str, seat: str, digest: str, webp: bytes) -> None:
    """Stores a picture among the table's, charged to a seat once. It is counted first, and then stored."""
    index = msgspec.json.decode(await store.get(table, INDEX) or b"{}", type=dict[str, dict[str, int]])
    own = index.setdefault(seat, {})
    if digest not in own:
        own[digest] = max(len(webp), _LEAST_CHARGE)
        if sum(own.values()) > SEAT_BYTES:
            raise NoRoom("This seat has used up its room for portraits at this table. The GM can still add one.")
        if sum(sum(sizes.values()) for sizes in index.values()) > ALL_SEATS_BYTES:
            raise NoRoom("Players have used up their room for portraits at this table. The GM can still add one.")
        await store.put(table, INDEX, msgspec.json.encode(index))
    await store.put(table, record_of(digest), webp)
