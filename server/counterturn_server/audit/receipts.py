"""Checks a log against what a player's client was shown. This is what catches a log rewritten from end to end."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from counterturn_domain.engine.events import Rolled
from counterturn_domain.error_messages import in_words
from counterturn_projections.audit.history import AppliedEntry
from counterturn_projections.wire.audit import ReceiptHead, Receipts
from counterturn_server.log.export_file import utf8
from counterturn_server.log.format import BadLog
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops.input_shape import TooIntricate, check_json


class ReceiptCoverage(NamedTuple):
    """How much of a log its receipts cover."""

    heads: int
    rolls: int
    last: int
    """The latest entry that they hold. Its hash vouches for all before it, and nothing vouches for those after."""


def read_receipts(content: bytes) -> Receipts:
    """Reads a file of receipts, or raises `BadLog`."""
    try:
        check_json(content)
        return msgspec.json.decode(utf8(content), type=Receipts)
    except TooIntricate as error:
        raise BadLog(f"It holds no receipts: it {error}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadLog(f"It holds no receipts, or they were changed after the download: {in_words(error)}.") from None


def check_receipts(logs: Iterable[LoadedLog], receipts: Receipts, *, later_encounters: bool = False) -> ReceiptCoverage:
    """Raises `BadLog` at the first entry that differs from the receipts, or that they show to be missing.

    With `later_encounters`, they may go on past the last log, if they show that its encounter was over there.
    """
    *_, last = logs = list(logs)
    if receipts.table != last.header.table:
        raise BadLog(f"The receipts are for the table {receipts.table}, and the log is of {last.header.table}.")
    entries = {entry.n: entry for log in logs for entry in log.entries}
    if differences := list(_differences(entries, receipts)):
        n, fault = min(differences, key=lambda difference: difference[0])
        raise BadLog(f"Entry {n} {fault} The log was rewritten there, or before.")
    _check_end(last, receipts, later_encounters)
    heads = {head.n for head in (*receipts.heads, *receipts.ends) if head.n in entries}
    if not heads:
        raise BadLog("The receipts have nothing from this log, so they cannot vouch for it.")
    return ReceiptCoverage(len(heads), sum(roll.entry in entries for roll in receipts.rolls), max(heads))


def _differences(entries: dict[int, AppliedEntry], receipts: Receipts) -> Iterator[tuple[int, str]]:
    for roll in receipts.rolls:
        if entry := entries.get(roll.entry):
            logged = [(one.sides, one.faces) for one in entry.events if isinstance(one, Rolled)]
            if (roll.sides, roll.faces) not in logged:
                yield roll.entry, f"lacks the roll of {', '.join(map(str, roll.faces))} that the player was shown."
    for head in (*receipts.heads, *receipts.ends):
        if head.n in entries and head.hash != entries[head.n].hash:
            yield head.n, "is not the one that the player was shown."


def _check_end(log: LoadedLog, receipts: Receipts, later_encounters: bool) -> None:
    """Checks that the log is not cut short. A fight that ends at its last entry may have been rewound and played on."""
    shown = [head.n for head in (*receipts.heads, *receipts.ends)] + [roll.entry for roll in receipts.rolls]
    if (latest := max(shown, default=0)) <= log.head.n:
        return
    if ReceiptHead(log.head.n, log.head.hash) in receipts.ends:
        if later_encounters:
            return
        raise BadLog(
            f"The receipts go on to entry {latest}, and the log stops at {log.head.n}. They show that another "
            "encounter began there. To check this one alone, add --later-encounters."
        )
    missing = f"Entry {log.head.n + 1} is missing: the player was shown entries up to {latest}."
    if log.table.encounter.phase != "ended":
        raise BadLog(missing)
    raise BadLog(
        f"{missing} The fight ends at or before the log's last entry, but the receipts do not show that another "
        "encounter began there. Export the table again with --all, and verify that."
    )
