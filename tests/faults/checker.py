"""Holds all that each client was told against the final log."""

import json
from collections import Counter
from functools import cache

import msgspec

from counterturn_projections.audience import audience_of
from counterturn_projections.views.table import view
from counterturn_projections.wire.messages import Taken
from counterturn_server.audit.verifying import verify
from counterturn_server.log.format import BadLog


def breaches(log, witnesses):
    """Each begins with its kind: doubled, lost, phantom, unverified or misshown."""
    entries = [entry for entry in map(json.loads, log.splitlines()) if "command" in entry]
    commands = {entry["n"]: (entry["seat"], entry["command"]["id"]) for entry in entries}
    logged = Counter(commands.values())
    yield from (f"doubled: {command} is logged {times} times" for command, times in logged.items() if times > 1)

    for witness in witnesses:
        for act, reply in witness.answered:
            command = witness.seat.id, act.id
            if reply.entry is not None and commands.get(reply.entry) != command:
                yield f"lost: {command} was acknowledged as entry {reply.entry}"
            elif not isinstance(reply, Taken) and reply.entry is None and command in logged:
                yield f"phantom: {command} was refused as {reply.fault}, and is logged"

    try:
        [loaded_log] = verify(log).logs.values()
    except BadLog as fault:
        yield f"unverified: {fault}"
        return
    for witness in witnesses:
        yield from _misshown(loaded_log, witness)


def _misshown(log, witness):
    entries = {entry.n: entry for entry in log.entries}

    @cache
    def replayed(n):
        table = entries[n].after
        audience = audience_of(table, table.seats[witness.seat.id])
        return _plain(view(log.system, table, audience)), _plain(log.told(entries[n], audience).lines)

    for head, shown, lines in witness.shown:
        if head.n not in entries or entries[head.n].hash != head.hash:
            yield f"lost: {witness.seat.id} was shown an entry {head.n} that is not in the log"
        elif _plain(shown) != replayed(head.n)[0]:
            parts = _differing(_plain(shown), replayed(head.n)[0])
            yield f"misshown: {witness.seat.id}'s view at entry {head.n} is not the replay's, in {parts}"
        elif lines is not None and _plain(lines) != replayed(head.n)[1]:
            yield f"misshown: {witness.seat.id}'s story of entry {head.n} is not the replay's"


def _differing(one, other):
    one, other = msgspec.json.decode(one), msgspec.json.decode(other)
    pairs = {key: (one.get(key), other.get(key)) for key in one | other}
    return {key: pair for key, pair in pairs.items() if _plain(pair[0]) != _plain(pair[1])}


def _plain(value):
    return msgspec.json.encode(value, order="sorted")
