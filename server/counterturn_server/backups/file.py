"""The backup file: a zip archive that holds an index, and the contents of each table and of the library.

This is frozen format. Damage fails the checksum of a member, and a cut loses the directory at the end.
"""

import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from os import SEEK_END
from typing import IO, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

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

LARGEST_PART = 2 * 2**30
LARGEST_INDEX = 32 * 2**20
MOST_GROWTH = 100
"""Unpacked, a backup may be so many times its size."""
ANY_GROWTH_UP_TO = 256 * 2**20
"""Up to this size, a backup may have packed any number of times."""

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
                encoded = msgspec.msgpack.encode(without_keys(contents))
                archive.writestr(part.member, encoded, _packing(encoded))
        versions = {rules: system.rules_version for rules, system in SYSTEMS.items()}
        archive.writestr(INDEX, msgspec.json.encode(Index(FORMAT, ENGINE_VERSION, made, tuple(parts), versions)))
    return tuple(parts)


def _packing(encoded: bytes) -> int:
    """What packs so well that `restore` might take it for a bomb is stored as it is."""
    return ZIP_STORED if len(encoded) > MOST_GROWTH / 2 * len(zlib.compress(encoded, 1)) else ZIP_DEFLATED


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
        _check_sizes(self._archive, file.seek(0, SEEK_END))
        stamp = self._read(INDEX, msgspec.json.Decoder(_FormatVersion))
        if stamp.format > FORMAT or stamp.rules_version > ENGINE_VERSION:
            raise BadBackup("was made by a newer Counterturn, so this one must be upgraded first")
        self.index = self._read(INDEX, msgspec.json.Decoder(Index))
        for rules, version in self.index.rules_versions.items():
            if rules in SYSTEMS and version > SYSTEMS[rules].rules_version:
                raise BadBackup(f"was made with a newer version of the rules {rules!r}, so they must be upgraded first")
        if len({part.id for part in self.index.parts}) < len(self.index.parts):
            raise BadBackup("is damaged")
        for part in self.index.parts:
            self.contents(part)

    def contents(self, part: Part) -> Contents:
        return self._read(part.member, msgspec.msgpack.Decoder(Contents))

    def _read(self, member: str, decoder: "msgspec.json.Decoder[T] | msgspec.msgpack.Decoder[T]") -> T:
        try:
            with self._archive.open(member) as packed:  # `read` with no size would unpack past the stated one.
                return decoder.decode(packed.read(self._archive.getinfo(member).file_size + 1))
        except _DAMAGE:
            raise BadBackup("is damaged") from None


def _check_sizes(archive: ZipFile, packed: int) -> None:
    """Goes by the sizes that the archive states, which are all that is ever unpacked."""
    members = archive.infolist()
    if any(member.compress_type not in (ZIP_DEFLATED, ZIP_STORED) for member in members):  # Others ignore that size.
        raise BadBackup("was not made by `counterturn backup`, or has been unpacked and packed again")
    if archive.getinfo(INDEX).file_size > LARGEST_INDEX:
        raise BadBackup(f"has a list of tables of more than {LARGEST_INDEX // 2**20} MB, which is the most")
    if any(member.file_size > LARGEST_PART for member in members):
        raise BadBackup(f"holds a table or a library of more than {LARGEST_PART // 2**30} GB, which is the most")
    if sum(member.file_size for member in members) > max(ANY_GROWTH_UP_TO, MOST_GROWTH * packed):
        raise BadBackup(
            f"would unpack to more than {ANY_GROWTH_UP_TO // 2**20} MB and {MOST_GROWTH} times its size, "
            "which is the most"
        )
