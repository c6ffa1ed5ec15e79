"""The stored form of a log: a header line, then an entry a line, each chained to the one before.

This is frozen format. docs/log.md specifies it.
"""

import hashlib
from datetime import datetime
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from counterturn_domain.engine.events import AnyEvent
from counterturn_domain.engine.model.command import Command
from counterturn_domain.error_messages import in_words
from counterturn_projections.wire.messages import Word
from counterturn_server.systems import SYSTEMS, why_unavailable

FORMAT = 1

_SEAL = b',"hash":"%b"}'
_SEAL_LENGTH = len(_SEAL % (b"0" * 64))


class BadLog(Exception):
    """A log that is damaged, foreign or too new. The text names the place and the cause."""


class MissingRules(BadLog):
    """A log whose rule system is not installed, or cannot be loaded."""

    def __init__(self, rules: str) -> None:
        super().__init__(f"This Counterturn cannot play the log: {why_unavailable(rules)}.")
        self.rules = rules


class FormatVersion(Struct, frozen=True):
    """The part of a header that every format will have."""

    counterturn_log: int


class Header(FormatVersion, frozen=True):
    """A header is the first line of an encounter's log."""

    table: Word
    rules: str
    first: Annotated[int, Meta(ge=1, le=2**53)]
    previous: str | None
    """The last hash of the table's log before this one."""


class Entry(Struct, frozen=True, gc=False):
    """An entry is one line of a log: a command, and the events that it caused."""

    n: int
    time: datetime
    seat: str
    command: Command
    rules_version: int
    events: tuple[AnyEvent, ...]
    salt: str
    """Everybody is told each hash. Without this, they could test guesses at a secret entry against it."""


def read_header(line: bytes) -> Header:
    try:
        version = msgspec.json.decode(line, type=FormatVersion).counterturn_log
        if version > FORMAT:
            raise BadLog(f"The log has format {version}, and this Counterturn reads up to {FORMAT}. Upgrade it.")
        header = msgspec.json.decode(line, type=Header)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise BadLog("The header is not that of a Counterturn log. This is another file, or it was changed.") from None
    if header.rules not in SYSTEMS:
        raise MissingRules(header.rules)
    return header


def header_hash(line: bytes) -> str:
    """What a log's opening entry chains to."""
    return hashlib.sha256(line).hexdigest()


def seal(entry: Entry, after: str) -> bytes:
    """The entry's line: its JSON object, with the hash added as the last member."""
    body = msgspec.json.encode(entry)
    return body[:-1] + _SEAL % _link(after, body).encode()


def unseal(line: bytes, rules: str, n: int, after: str) -> tuple[Entry, str]:
    """The entry in a line, and its hash, provided that it is entry `n` and follows the hash `after`."""
    body = line[:-_SEAL_LENGTH] + b"}"
    digest = _link(after, body)
    if not line.endswith(_SEAL % digest.encode()):
        raise BadLog(f"Entry {n} does not match its hash: it was changed or reformatted, or is out of place.")
    try:
        entry = _decoder(rules).decode(body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadLog(f"Entry {n} cannot be read, and may be from a newer Counterturn: {in_words(error)}.") from None
    if entry.n != n:
        raise BadLog(f"Entry {entry.n} stands where entry {n} should.")
    return entry, digest


def _link(after: str, body: bytes) -> str:
    return hashlib.sha256(after.encode() + body).hexdigest()


@cache
def _decoder(rules: str) -> msgspec.json.Decoder[Entry]:
    return SYSTEMS[rules].codec.decoder(Entry)
