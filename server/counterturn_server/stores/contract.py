"""What a store promises. It holds bytes, and knows nothing of the game."""

from collections.abc import AsyncGenerator, Mapping
from typing import Protocol

from msgspec import Struct


class StoreUnavailable(Exception):
    """The store did not answer. A write that raised this may or may not have happened."""


class StoreMisconfigured(StoreUnavailable):
    """The store answered, but cannot be used until somebody changes a setting or a password."""


class Row(Struct, frozen=True):
    """One entry of a table. Numbers run on across its encounters, from 1 unless a later one was imported alone."""

    n: int
    hash: str
    line: bytes
    header: bytes | None = None
    """The header of the log that this entry opens."""


class Append(Struct, frozen=True):
    """A row, and all that is stored with it or not at all."""

    table: str
    row: Row
    after: str | None
    """The hash that the table's last row must have, or None for a new table."""
    command: str
    """Appended at most once at this table."""
    result: bytes
    """What `Store.result` will give for `command`."""
    records: Mapping[str, bytes]


class Contents(Struct, frozen=True):
    """All that is stored of one table, as it was at one moment."""

    rows: list[Row]
    results: dict[str, bytes]
    """By command. There are as many as there are rows."""
    records: dict[str, bytes]

    @property
    def head(self) -> str | None:
        """The hash of the last row, or None if the table is not there."""
        return self.rows[-1].hash if self.rows else None


class Appended(Struct, frozen=True):
    """This is the notice that a table's log has reached entry `n`."""

    table: str
    n: int


class NodeMessage(Struct, frozen=True):
    """What one node tells the others of a table. It is not kept, and may be lost."""

    table: str
    payload: bytes


class Store(Protocol):
    """A store keeps each table's rows and keyed records, and carries notices between nodes.

    Every method but `subscribe` and `aclose` may raise `StoreUnavailable`. What any of them has written or read
    when it returns will outlive a crash or a failover, so it may be shown.
    """

    async def append(self, append: Append) -> bool:
        """Stores it durably. False, with nothing stored, if the head has moved or the command was seen."""

    async def rows(self, table: str, start: int, count: int) -> list[Row]:
        """Up to `count` rows in order, from number `start`."""

    async def result(self, table: str, command: str) -> bytes | None: ...

    async def put(self, table: str, key: str, record: bytes) -> None: ...

    async def get(self, table: str, key: str) -> bytes | None: ...

    async def every(self, key: str) -> list[bytes]:
        """This record of each table that has a row, in no order."""

    async def drop(self, table: str) -> None:
        """Deletes all that is stored of a table."""

    async def tables(self) -> list[str]:
        """Each table that has a row, in no order."""

    async def contents(self, table: str) -> Contents: ...

    async def replace(self, table: str, contents: Contents, head: str | None) -> bool:
        """Stores these durably, in place of what is there. False, with nothing changed, if `head` has moved."""

    async def reindex(self) -> None:
        """After a restore, has `every` cover each table that is there."""

    async def publish(self, message: NodeMessage) -> None:
        """Tells the other nodes."""

    def subscribe(self) -> AsyncGenerator[Appended | NodeMessage | None, None]:
        """Tells of other nodes' appends and messages, and perhaps of this one's.

        None means that any table may have grown, or gone out of reach. It comes first.
        """

    async def check_durability(self) -> None:
        """Raises `StoreUnavailable` unless the store answers, and is set to keep what it acknowledges."""

    async def ping(self) -> None:
        """Raises `StoreUnavailable` unless an entry could be stored now."""

    async def aclose(self) -> None: ...
