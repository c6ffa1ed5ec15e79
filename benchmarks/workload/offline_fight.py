"""The benchmark's fight without a server, played by the load generator's own tactics.

    fight = OfflineFight("counter-actions", seed=1)
    for seat, by, step in islice(fight.commands(), 2_000):
        fight.take(seat, by, step)

A seed fixes the dice and the choices. So the commands can be listed once, and then timed on a new `OfflineFight`.
"""

import subprocess
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

from benchmarks.workload.encounters import PARTY, keep
from counterturn_domain.engine.commands.server_commands import Admit, Open
from counterturn_domain.engine.decide import decide
from counterturn_domain.engine.dice_keys import Keyring, Keys
from counterturn_domain.engine.events import AnyEvent, Refused
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.steps import Step, read_step
from counterturn_domain.engine.model.table import Table
from counterturn_projections.audience import audience_of
from counterturn_projections.offers.seat_offer import offer, whole_menu
from counterturn_projections.views.table import ViewBuilder
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.log.format import FORMAT, Entry, Header, header_hash, seal
from counterturn_server.systems import SYSTEMS

ADVISE = Path(__file__).parent.parent / "load" / "advise.js"
_EVENING = datetime(2026, 1, 9, 19, tzinfo=UTC)

Choice = tuple[str, str, dict[str, Any]]
"""A seat, whom it acts for, and the step."""


class OfflineFight:
    """The keep, with the fight started. Each player's seat has the id of their character."""

    def __init__(self, rules: str, seed: int = 1, flaw: int = 0) -> None:
        self.system = SYSTEMS[rules]
        self.table = Table()
        self.entries: list[tuple[Command, tuple[AnyEvent, ...]]] = []
        self.mix = Counter[str]()
        """How many of each kind `commands` has given."""
        self._seed = seed
        self._keys: Keys | None = None
        self._enter("gm", "gm", Open(parse_encounter(keep(rules, flaw), "json").setup))
        for who in PARTY[rules]:
            self._enter("gm", "gm", Admit(Seat(who, "player", "", (who,))))
        self.take("gm", "gm", {"do": "start"})

    def commands(self) -> Iterator[Choice]:
        """The next choice, without end. `take` each before asking for another."""
        builder_for = cache(partial(ViewBuilder, self.system))
        with subprocess.Popen(["node", ADVISE, str(self._seed)], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as node:

            def advice(about: object) -> dict[str, Any] | None:
                node.stdin.write(msgspec.json.encode(about) + b"\n")
                node.stdin.flush()
                return msgspec.json.decode(node.stdout.readline())

            while True:
                table, state = self.table, self.table.encounter
                by = state.waiting.on if state.waiting else state.turn
                seat = table.seats.get(by) or table.seats["gm"]
                menu = next(menu for menu in offer(self.system, table, seat, lean=True).menus if menu.by == by)
                seen = builder_for(audience_of(table, seat)).view(table)
                seen = msgspec.structs.replace(seen, sheets={}, cards={}, vitals={by: seen.vitals[by]})
                choice = advice({"view": seen, "menu": menu}) or advice(whole_menu(self.system, table, seat, by))
                self.mix[choice["kind"]] += 1
                yield seat.id, by, choice["step"]

    def take(self, seat: str, by: str, step: dict[str, Any]) -> tuple[AnyEvent, ...]:
        """Decides and folds. A refusal is an error."""
        return self._enter(seat, by, read_step(self.system, step))

    def log(self, table: str, entries: int | None = None) -> bytes:
        """The first `entries`, or all, as `export` would give them for a table of this id."""
        lines = [msgspec.json.encode(Header(FORMAT, table, self.system.name, 1, None))]
        last = header_hash(lines[0])
        for n, (command, events) in enumerate(self.entries[:entries], 1):
            time, salt = _EVENING + timedelta(seconds=n), self._word("salt", n)[:32]
            lines.append(seal(Entry(n, time, command.seat, command, self.system.rules_version, events, salt), last))
            last = msgspec.json.decode(lines[-1])["hash"]
        return b"".join(line + b"\n" for line in lines)

    def _enter(self, seat: str, by: str, step: Step) -> tuple[AnyEvent, ...]:
        table = self.table
        id, nonce = self._word("id", table.n)[:16], self._word("nonce", table.n)[:16]
        command = Command(seat, id, by, step, table.cue, table.commitments.get("open", ""), nonce)
        keyring = Keyring(self._keys, Keys(self._word("open", table.n), self._word("secret", table.n)))
        events = decide(self.system, table, command, keyring)
        if isinstance(events[0], Refused):
            raise RuntimeError(f"{by} was refused {step}: {events[0].objection.text}")
        self.table, self._keys = fold(table, events), keyring.after(events)
        self.entries.append((command, events))
        return events

    def _word(self, purpose: str, n: int) -> str:
        return sha256(f"{self._seed} {purpose} {n}".encode()).hexdigest()
