"""Decides commands away from any live table, with dice that follow from a seed."""

from hashlib import sha256

from counterturn_domain.engine.decide import decide
from counterturn_domain.engine.dice_keys import Keyring, Keys
from counterturn_domain.engine.events import AnyEvent
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System


class SeededDice:
    """This decides the GM's commands. Nobody could peek here, so one key serves, with a new nonce for each command."""

    def __init__(self, system: System, seed: str) -> None:
        keys = Keys(*(sha256(f"{chain}:{seed}".encode()).hexdigest() for chain in ("open", "secret")))
        self._system, self._keyring = system, Keyring(keys, keys)

    def decide(self, table: Table, by: str, step: Step) -> tuple[Command, tuple[AnyEvent, ...]]:
        nonce = str(table.n)
        command = Command(GM_SEAT.id, nonce, by, step, table.cue, table.commitments.get("open", ""), nonce)
        return command, decide(self._system, table, command, self._keyring)
