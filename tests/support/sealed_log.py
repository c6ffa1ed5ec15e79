"""A fight in memory as a sealed log, and ways to tamper with one."""

import hashlib
import json
from datetime import UTC, datetime, timedelta

import msgspec

from counterturn_server.log.export_file import read_logs
from counterturn_server.log.format import FORMAT, Entry, Header, header_hash, seal
from tests.support.random_play import Players, random_fight

EVENING = datetime(2026, 1, 9, 19, tzinfo=UTC)


def log_of(fight):
    lines = [msgspec.json.encode(Header(FORMAT, "a-table", fight.system.name, 1, None))]
    last = header_hash(lines[0])
    for n, (_, command, events) in enumerate(fight.entries, 1):
        salt = hashlib.md5(b"%d" % n).hexdigest()
        lines.append(
            seal(
                Entry(
                    n, EVENING + timedelta(seconds=n), command.seat, command, fight.system.rules_version, events, salt
                ),
                last,
            )
        )
        last = json.loads(lines[-1])["hash"]
    return b"".join(line + b"\n" for line in lines)


def history_of(fight):
    return read_logs(log_of(fight))[0].history


def played(rules, seed, commands, meddling=0.15):
    fight = random_fight(rules, seed)
    players = Players(fight, seed, meddling)
    players.seen.update(["end_encounter", "revoke", "remove"])
    for _ in range(commands):
        players.take_one(slips=True)
    return fight


def rewritten(log, edit):
    """What a forger with the store would do: `edit` the list of entries, number them anew, and mend the chain."""
    header, *lines = log.splitlines()
    entries = [json.loads(line) for line in lines]
    edit(entries)
    forged, last = [header], header_hash(header)
    for n, entry in enumerate(entries, 1):
        entry = {key: value for key, value in entry.items() if key != "hash"} | {"n": n}
        body = msgspec.json.encode(entry)
        last = hashlib.sha256(last.encode() + body).hexdigest()
        forged.append(body[:-1] + b',"hash":"%b"}' % last.encode())
    return b"".join(line + b"\n" for line in forged)
