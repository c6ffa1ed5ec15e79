"""A table as it stood some entries ago, so that opening it need not fold its whole log. It is only a cache."""

import hashlib
import inspect
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, replace

import counterturn_domain
import counterturn_projections.setup_visibility
from counterturn_domain.engine.events import AnyEvent
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.table import NOT_LOADED, Branches, Moment, Table
from counterturn_domain.engine.system import System
from counterturn_projections.setup_visibility import SetupVisibility
from counterturn_projections.wire.messages import Head
from counterturn_server.log.format import Header
from counterturn_server.log.loaded import RECENT_ENTRIES, LoadedLog
from counterturn_server.systems import SYSTEMS

INTERVAL = 50
"""Entries from one checkpoint to the next."""


def _stamp(system: System) -> bytes:
    own = Path(inspect.getfile(type(system))).parent
    sources = [
        *sorted({*Path(counterturn_domain.__file__).parent.rglob("*.py"), *own.rglob("*.py")}),
        Path(counterturn_projections.setup_visibility.__file__),
        Path(__file__),
    ]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).digest()


STAMPS = {rules: _stamp(system) for rules, system in SYSTEMS.items()}
"""A digest of the code that plays each system. Any change to it outdates that system's checkpoints."""


class _TableWithoutHistory(Table):
    latest: None = None
    branches: None = None  # type: ignore[assignment]


class _Moment(Struct, frozen=True):
    n: int
    encounter: Encounter
    events: tuple[AnyEvent, ...]


class _Checkpoint(Struct, frozen=True):
    header: Header
    head: Head
    table: _TableWithoutHistory
    moments: list[_Moment]
    """The latest. Before it, if that may still be a declaration to take back, the one to compare it with."""
    setup_visibility: SetupVisibility


def due(log: LoadedLog, last: int) -> bool:
    """Whether to store a new checkpoint. `last` is the entry that the last one stands at."""
    behind = log.head.n - RECENT_ENTRIES - max(last, log.header.first)
    return behind >= INTERVAL


def pack(log: LoadedLog) -> bytes:
    """Encodes the table as it was before the `recent` entries, which are folded anyway for those who join."""
    last = log.entries[-RECENT_ENTRIES - 1]
    latest, only_chat_since = last.after.latest, log.table.last_deed <= last.n
    moments = [
        _Moment(one.n, one.encounter, one.events)  # type: ignore[arg-type]
        for one in (latest and only_chat_since and latest.earlier, latest)
        if isinstance(one, Moment)
    ]
    bare_table = _TableWithoutHistory(*astuple(replace(last.after, latest=None, branches=None)))
    checkpoint = _Checkpoint(log.header, Head(last.n, last.hash), bare_table, moments, last.setup_visibility)
    body = b"%b %b" % (log.header.rules.encode(), msgspec.json.encode(checkpoint))
    return _checksum(log.header.rules, body) + body


def unpack(record: bytes) -> LoadedLog | None:
    """Decodes a checkpoint, or returns None if it is damaged or other code made it.

    Whether its head is in the log shows when the next entry is added.
    """
    checksum, body = record[:64], record[64:]
    name, _, encoded = body.partition(b" ")
    rules = name.decode(errors="replace")
    if rules not in STAMPS or checksum != _checksum(rules, body):
        return None
    try:
        checkpoint = _decoder(rules).decode(encoded)
    except (msgspec.DecodeError, RecursionError):
        return None
    latest = None
    for one in checkpoint.moments:
        opening = one.n == checkpoint.header.first
        latest = Moment(one.n, one.encounter, latest or (None if opening else NOT_LOADED), one.events)
    table = replace(Table(*astuple(checkpoint.table)), latest=latest, branches=Branches())
    return LoadedLog(checkpoint.header, table, checkpoint.head, setup_visibility=checkpoint.setup_visibility)


def _checksum(rules: str, body: bytes) -> bytes:
    return hashlib.sha256(STAMPS[rules] + body).hexdigest().encode()


@cache
def _decoder(rules: str) -> msgspec.json.Decoder[_Checkpoint]:
    return SYSTEMS[rules].codec.decoder(_Checkpoint)
