"""The library keeps foes, definitions, maps, house rules and encounters, each version as an encounter file.

The library is a log of its own, which no list of tables shows. A change is appended with the new index, so that two
nodes never write over each other.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from itertools import chain, count
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from counterturn_projections.wire.preparing import IfTaken, LibraryItem, Preparation, Version
from counterturn_server.importers.documents import Raw
from counterturn_server.importers.encounter_file import encounter_from
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.log.decisions import new_id
from counterturn_server.ops.workers import FILES, HOST
from counterturn_server.preparing.drafts import draft_of
from counterturn_server.preparing.excerpts import Excerpt
from counterturn_server.stores.contract import Append, Row, Store, StoreUnavailable

T = TypeVar("T")

FORMAT = 2
LIBRARY, INDEX = "library", "index"
_ATTEMPTS = 50
_RECORDS_AT_ONCE = 1_000
"""A Redis script takes some 8,000 arguments at most."""
_NAMES_TOLD = 3


class NamesTaken(Exception):
    """The library has something else under these names, and the GM has not said what to do about it."""

    def __init__(self, names: Sequence[str]) -> None:
        more = f" and {len(names) - _NAMES_TOLD:,} more" if len(names) > _NAMES_TOLD else ""
        super().__init__(f"The library already has a different {', '.join(names[:_NAMES_TOLD])}{more}.")


class _FormatVersion(Struct):
    format: int


class _Index(_FormatVersion):
    n: int = 0
    head: str | None = None
    kept: tuple[LibraryItem, ...] = ()


class _StoredFile(_FormatVersion):
    encounter: Raw


class _Change:
    """The index as a change leaves it, and the records that are written with it."""

    def __init__(self, index: _Index) -> None:
        self.kept = {kept.id: kept for kept in index.kept}
        self.records: dict[str, bytes] = {}

    def holds_other(self, id: str, record: bytes) -> bool:
        return id in self.kept and self.kept[id].versions[-1].digest != _digest(record)

    def add(self, new: LibraryItem, record: bytes) -> LibraryItem:
        """Makes the record the current version, unless it is that already."""
        old = self.kept[new.id].versions if new.id in self.kept else ()
        if not old or self.holds_other(new.id, record):
            version = Version(len(old) + 1, datetime.now(UTC).isoformat(timespec="seconds"), _digest(record))
            self.kept[new.id] = replace(new, versions=(*old, version))
            self.records[_key(new.id, version.number)] = record
        return self.kept[new.id]

    def remove(self, id: str) -> None:
        if gone := self.kept.pop(id, None):
            self.records |= {_key(id, version.number): b"" for version in gone.versions}


class Library:
    """This reads and changes the library in one store."""

    def __init__(self, store: Store) -> None:
        self._store = store

    async def listing(self) -> list[LibraryItem]:
        return sorted((await self._index()).kept, key=lambda kept: (kept.name.casefold(), kept.id))

    async def take_out(self, id: str, version: int | None = None) -> Preparation | None:
        """An item as a draft: its current version, unless another is named."""
        found = await self._find(id, version)
        return (
            await FILES.run(HOST, lambda: draft_of(encounter_from(_read(found[1], _StoredFile).encounter)))
            if found
            else None
        )

    async def keep(self, excerpts: Sequence[Excerpt], if_taken: IfTaken) -> list[LibraryItem]:
        """Stores excerpts, numbering those that share a name. Raises `NamesTaken` before it stores any."""
        entries = await FILES.run(HOST, partial(_entries, excerpts))

        def check(change: _Change, some: list[tuple[LibraryItem, bytes]]) -> None:
            if if_taken == "ask" and (taken := [new.name for new, it in some if change.holds_other(new.id, it)]):
                raise NamesTaken(taken)

        def add_batch(change: _Change) -> list[LibraryItem]:
            check(change, batch)
            both = if_taken == "keep_both"
            return [change.add(_free(change, new, record) if both else new, record) for new, record in batch]

        check(_Change(await self._index()), entries)
        done: list[LibraryItem] = []
        for start in range(0, len(entries), _RECORDS_AT_ONCE):
            batch = entries[start : start + _RECORDS_AT_ONCE]
            done += await self._change(add_batch)
        return done

    async def restore(self, id: str, version: int | None) -> bool:
        """Keeps an older version again, as the current one. False if there is no such version."""
        if found := await self._find(id, version):
            await self._change(lambda change: change.add(*found))
        return found is not None

    async def discard(self, id: str) -> None:
        """Deletes an item with all its versions."""
        await self._change(lambda change: change.remove(id))

    async def _find(self, id: str, version: int | None) -> tuple[LibraryItem, bytes] | None:
        kept = next((kept for kept in (await self._index()).kept if kept.id == id), None)
        record = kept and await self._store.get(LIBRARY, _key(id, version or kept.versions[-1].number))
        return (kept, record) if kept and record else None

    async def _change(self, make: Callable[[_Change], T]) -> T:
        for _ in range(_ATTEMPTS):
            old, head = await self._index(), new_id()
            outcome = await FILES.run(HOST, partial(make, change := _Change(old)))
            if not change.records:
                return outcome
            index = _Index(FORMAT, old.n + 1, head, tuple(change.kept.values()))
            row, records = Row(index.n, head, b"changed"), {INDEX: msgspec.json.encode(index), **change.records}
            if await self._store.append(Append(LIBRARY, row, old.head, head, b"", records)):
                return outcome
        raise StoreUnavailable("The library is too busy.")

    async def _index(self) -> _Index:
        stored = await self._store.get(LIBRARY, INDEX)
        return _read(stored, _Index) if stored else _Index(FORMAT)


def _entries(excerpts: Sequence[Excerpt]) -> list[tuple[LibraryItem, bytes]]:
    """Each excerpt's entry and record, under a name that none of the others has."""
    entries: dict[str, tuple[LibraryItem, bytes]] = {}
    met = Counter[str]()
    for one in excerpts:
        entry = new = _called(LibraryItem("", one.kind, "", one.rules, definition=one.definition), one.name)
        while entry.id in entries:
            met[new.id] += 1
            entry = _numbered(new, met[new.id] + 1)
        entries[entry.id] = entry, msgspec.json.encode(_StoredFile(FORMAT, one.encounter))
    return list(entries.values())


def _called(kept: LibraryItem, name: str) -> LibraryItem:
    kind = kept.definition[0] if kept.definition else kept.kind
    return replace(kept, id=_digest(f"{kind}:{kept.rules}:{name}".encode()), name=name)


def _numbered(kept: LibraryItem, number: int) -> LibraryItem:
    return _called(kept, f"{kept.name[:92]} ({number})")


def _free(change: _Change, new: LibraryItem, record: bytes) -> LibraryItem:
    """The entry under its own name, or else the first of "Goblin (2)" and so on that holds nothing else."""
    names = chain([new], (_numbered(new, number) for number in count(2)))
    return next(entry for entry in names if not change.holds_other(entry.id, record))


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _key(id: str, version: int) -> str:
    return f"kept:{id}" if version == 1 else f"kept:{id}:{version}"


def _read(stored: bytes, shape: type[T]) -> T:
    if msgspec.json.decode(stored, type=_FormatVersion).format > FORMAT:
        raise UnusableFile("a later version of Counterturn wrote the library")
    return msgspec.json.decode(stored, type=shape)
