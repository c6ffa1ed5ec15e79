"""Plays one fight between bots, through the same `decide` as a live table."""

from collections.abc import Iterator
from hashlib import sha256

from msgspec import Struct

from counterturn_domain.engine.commands.rulings.combat_flow import Start
from counterturn_domain.engine.commands.server_commands import Open
from counterturn_domain.engine.decide import decide
from counterturn_domain.engine.dice_keys import Keyring, Keys
from counterturn_domain.engine.events import Refused
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.content import Setup
from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_domain.engine.model.steps import Step, read_step
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_server.simulation.bot import bot_step

MOST_ROUNDS = 100


class FightOutcome(Struct, frozen=True):
    """An outcome says which side won a fight, in how many rounds, and who went down."""

    winner: str | None
    rounds: int
    fell: frozenset[str]


def simulate_fight(system: System, setup: Setup, seed: int, number: int) -> FightOutcome:
    fell: set[str] = set()
    for table in _tables(system, setup, f"{seed}:{number}"):
        state = table.encounter
        fell.update(one.id for one in state.fighters.values() if one.down)
        sides = {one.side for one in state.fighters.values() if not one.down}
        if len(sides) < 2 or state.round > MOST_ROUNDS:
            break
    return FightOutcome(sides.pop() if len(sides) == 1 else None, state.round, frozenset(fell))


def _tables(system: System, setup: Setup, seed: str) -> Iterator[Table]:
    """The table after each entry. Nobody could peek here, so one key serves, with a new nonce for each command."""
    keys = Keys(*(sha256(f"{chain}:{seed}".encode()).hexdigest() for chain in ("open", "secret")))
    keyring = Keyring(keys, keys)

    def after(table: Table, by: str, step: Step) -> Table:
        nonce = str(table.n)
        command = Command(GM_SEAT.id, nonce, by, step, table.cue, table.commitments.get("open", ""), nonce)
        events = decide(system, table, command, keyring)
        if isinstance(events[0], Refused):
            raise RuntimeError(f"{by} was offered {step}, and refused: {events[0].objection.text}")
        return fold(table, events)

    table = after(after(Table(), "gm", Open(setup)), "gm", Start())
    while True:
        yield table
        state = table.encounter
        who = state.waiting.on if state.waiting else state.turn
        assert who is not None
        table = after(table, who, read_step(system, bot_step(system, table, who)))
