"""An exported file: one log, or a table's logs one after another."""

import codecs
import hashlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import msgspec
from msgspec import Struct

from counterturn_server.log.format import BadLog
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops.input_shape import TooIntricate, check_json

LARGEST = 256 * 2**20
MOST_LINES = 4_000_000

_STRETCH = 2**20
_PICTURE = b'{"counterturn_picture"'


class Attachment(Struct, frozen=True):
    """A picture that the log names. These lines follow the entries, outside the chain: the digest vouches for each."""

    counterturn_picture: str
    webp: bytes


def attached(pictures: Mapping[str, bytes]) -> bytes:
    return b"".join(msgspec.json.encode(Attachment(*picture)) + b"\n" for picture in pictures.items())


def attachments(content: bytes) -> dict[str, bytes]:
    pictures = {}
    for number, line in enumerate(_lines(content), 1):
        if line.strip().startswith(_PICTURE):
            try:
                picture = msgspec.json.decode(line, type=Attachment)
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                raise BadLog(f"Line {number}: The picture is cut short, or damaged.") from None
            if hashlib.sha256(picture.webp).hexdigest() != picture.counterturn_picture:
                raise BadLog(f"Line {number}: The picture does not match its digest.")
            pictures[picture.counterturn_picture] = picture.webp
    return pictures


def utf8(content: bytes) -> bytes:
    """A saved file's bytes, without a byte order mark."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise BadLog(
            "The file is UTF-16, as Windows PowerShell's > and Notepad's \"Unicode\" write, and must be UTF-8."
        )
    if b"\0" in content[:100]:
        raise BadLog("The file is not UTF-8 text: it may be UTF-16, or a compressed file.")
    return content.removeprefix(codecs.BOM_UTF8)


class FileEntry(NamedTuple):
    """This is one entry of an exported file, with the log as it stands after it."""

    number: int
    """Its line in the file."""
    line: bytes
    header: bytes | None
    log: LoadedLog


def read_entries(content: bytes) -> Iterator[FileEntry]:
    """Each entry in turn, chained and folded. A fault is a `BadLog` that names its line.

    Line ends, blank lines and a byte order mark are no part of what is hashed.
    """
    try:
        content = utf8(content)
    except BadLog as fault:
        raise BadLog(f"Line 1: {fault} Export it again, with --output FILE.") from None
    log: LoadedLog | None = None
    header: bytes | None = None
    for number, line in enumerate(_lines(content), 1):
        if not (line := line.strip()) or (log and line.startswith(_PICTURE)):
            continue
        try:
            check_json(line)
            if log is None or (header is None and line.startswith(b'{"counterturn_log"')):
                log, header = _after(log, LoadedLog.begin(line)), line
                continue
            if not line.endswith(b"}"):
                raise BadLog(f"Entry {log.head.n + 1} is cut short.")
            log = log.then(line)
        except TooIntricate as fault:
            raise BadLog(f"Line {number}: It {fault}.") from None
        except BadLog as fault:
            raise BadLog(f"Line {number}: {fault}") from None
        yield FileEntry(number, line, header, log)
        header = None
    if log is None or header is not None:
        raise BadLog("Line 1: The file is empty." if log is None else f"Line {number}: The log has no entries.")


def read_logs(content: bytes) -> list[LoadedLog]:
    return list({stored.log.header.first: stored.log for stored in read_entries(content)}.values())


def _lines(content: bytes) -> Iterator[bytes]:
    """It counts and splits a stretch at a time, since no other thread runs during one call."""
    if len(content) > LARGEST:
        raise BadLog(f"A log may have {LARGEST // 2**20} MB at most.")
    starts = range(0, len(content), _STRETCH)
    if max(sum(content.count(end, at, at + _STRETCH) for at in starts) for end in (b"\n", b"\r")) > MOST_LINES:
        raise BadLog(f"A log may have {MOST_LINES:,} lines at most.")
    start = 0
    while start < len(content):
        end = content.find(b"\n", start + _STRETCH) + 1 or content.find(b"\r", start + _STRETCH) + 1 or len(content)
        yield from content[start:end].splitlines()
        start = end


def _after(last: LoadedLog | None, begun: LoadedLog) -> LoadedLog:
    header = begun.header
    if last and (header.table, header.first - 1, header.previous) != (last.header.table, last.head.n, last.head.hash):
        raise BadLog("This log does not follow the one before it.")
    if last and last.table.encounter.phase != "ended":
        raise BadLog("This log begins before the encounter of the one before it has ended.")
    return begun
