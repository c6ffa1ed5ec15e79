"""Holds a log against what a player's client was shown. This is what catches a log rewritten from end to end."""

from collections.abc import Iterable

import msgspec

from counterturn_domain.engine.events import Rolled
from counterturn_projections.wire.audit import Receipts
from counterturn_server.chronicle import Chronicle
from counterturn_server.log import BadLog


def read_receipts(text: str) -> Receipts:
    """Raises ValueError."""
    return msgspec.json.decode(text, type=Receipts)


def check_receipts(logs: Iterable[Chronicle], receipts: Receipts) -> tuple[int, int]:
    """How many heads and rolls fall within these logs. Raises `BadLog` at the first that differs."""
    *_, last = logs = list(logs)
    if receipts.table != last.header.table:
        raise BadLog(f"The receipts are for the table {receipts.table}, and the log is of {last.header.table}.")
    happenings = {happening.n: happening for log in logs for happening in log.happenings}
    heads = [head for head in receipts.heads if head.n in happenings]
    rolls = [roll for roll in receipts.rolls if roll.entry in happenings]
    faults = []
    for roll in rolls:
        logged = [(one.sides, one.faces) for one in happenings[roll.entry].events if isinstance(one, Rolled)]
        if (roll.sides, roll.faces) not in logged:
            faults.append(
                (roll.entry, f"lacks the roll of {', '.join(map(str, roll.faces))} that the player was shown.")
            )
    faults += [
        (head.n, "is not the one that the player was shown.") for head in heads if head.hash != happenings[head.n].hash
    ]
    if faults:
        n, fault = min(faults, key=lambda fault: fault[0])
        raise BadLog(f"Entry {n} {fault} The log was rewritten there, or before.")
    later = max((head.n for head in receipts.heads), default=0)
    if later > last.head.n and last.table.encounter.phase != "ended":
        raise BadLog(f"Entry {last.head.n + 1} is missing: the player was shown entries up to {later}.")
    if not heads:
        raise BadLog("The receipts have nothing from this log, so they cannot vouch for it.")
    return len(heads), len(rolls)
