"""The backup file: a zip archive that holds an index, and the contents of each table and of the library.

This is frozen format. Damage fails the checksum of a member, and a cut loses the directory at the end.
"""

import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import IO, TypeVar
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from counterturn_domain.engine.system import ENGINE_VERSION
from counterturn_projections.wire.lobby import Listed
from counterturn_server.preparing.library import LIBRARY
from counterturn_server.repository.tables import KEYS, LISTING
from counterturn_server.stores.contract import Contents, Store
from counterturn_server.systems import SYSTEMS

T = TypeVar("T")

FORMAT = 1
INDEX = "counterturn-backup.json"

_DAMAGE = (BadZipFile, zlib.error, msgspec.DecodeError, EOFError, KeyError, OSError, RuntimeError, ValueError)
"""What `zipfile` and msgspec raise, according to which byte is wrong."""


class BadBackup(Exception):
    """A file that cannot be restored. The text completes a sentence that begins with the file's name."""


class Part(Struct, frozen=True):
    """A table in a backup, or the library."""

    id: str
    title: str

    @property
    def member(self) -> str:
        return f"tables/{self.id}.msgpack"


class _FormatVersion(Struct, frozen=True):
    format: int
    rules_version: int
    """That of the engine. Each system's own is in `Index.rules_versions`."""


class Index(_FormatVersion, frozen=True):
    """The index lists what a backup holds, and the versions that made it."""

    made: datetime
    parts: tuple[Part, ...]
    rules_versions: dict[str, int] = {}


async def write_backup(store: Store, tables: Iterable[str], file: IO[bytes]) -> tuple[Part, ...]:
    """Copies each table as it is at one moment, while play goes on. Only one is in memory at a time.

    Unrevealed dice keys are left out. Players will have seen them by the time that the backup is needed.
    """
    parts, made = [], datetime.now(UTC)
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for table in sorted(tables):
            contents = await store.contents(table)
            if contents.rows:  # It may have been deleted meanwhile.
                parts.append(part := Part(table, _title(table, contents)))
                archive.writestr(part.member, msgspec.msgpack.encode(without_keys(contents)))
        versions = {rules: system.rules_version for rules, system in SYSTEMS.items()}
        archive.writestr(INDEX, msgspec.json.encode(Index(FORMAT, ENGINE_VERSION, made, tuple(parts), versions)))
    return tuple(parts)


def without_keys(contents: Contents) -> Contents:
    """The contents without their dice keys, so that the table gets new ones when it is next opened."""
    return replace(contents, records={key: record for key, record in contents.records.items() if key != KEYS})


def _title(table: str, contents: Contents) -> str:
    if table == LIBRARY:
        return "The library"
    listing = contents.records.get(LISTING)
    return msgspec.json.decode(listing, type=Listed).title if listing else "An unfinished import"


class Backup:
    """A backup file, all of which has been read once and found sound. Raises `BadBackup`."""

    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._archive = ZipFile(file)
        except _DAMAGE:
            raise BadBackup(
                "is cut short, or was not made by `counterturn backup`. An exported log takes `counterturn import`, "
                "and a copy of tables.sqlite goes into an empty data folder under that name"
            ) from None
        if INDEX not in self._archive.namelist():
            raise BadBackup("was not made by `counterturn backup`, or has been unpacked and packed again")
        stamp = self._read(INDEX, msgspec.json.Decoder(_FormatVersion))
        if stamp.format > FORMAT or stamp.rules_version > ENGINE_VERSION:
            raise BadBackup("was made by a newer Counterturn, so this one must be upgraded first")
        self.index = self._read(INDEX, msgspec.json.Decoder(Index))
        for rules, version in self.index.rules_versions.items():
            if rules in SYSTEMS and version > SYSTEMS[rules].rules_version:
                raise BadBackup(f"was made with a newer version of the rules {rules!r}, so they must be upgraded first")
        for part in self.index.parts:
            self.contents(part)

    def contents(self, part: Part) -> Contents:
        return self._read(part.member, msgspec.msgpack.Decoder(Contents))

    def _read(self, member: str, decoder: "msgspec.json.Decoder[T] | msgspec.msgpack.Decoder[T]") -> T:
        try:
            return decoder.decode(self._archive.read(member))
        except _DAMAGE:
            raise BadBackup("is damaged") from None
