"""Plays one fight between bots, through the same `decide` as a live table."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.combat_flow import Start
from counterturn_domain.engine.commands.server_commands import Open
from counterturn_domain.engine.events import Refused
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.model.content import Setup
from counterturn_domain.engine.model.steps import Step, read_step
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_server.simulation.bot import bot_step
from counterturn_server.simulation.seeded import SeededDice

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
    """The table after each entry."""
    dice = SeededDice(system, seed)

    def after(table: Table, by: str, step: Step) -> Table:
        _, events = dice.decide(table, by, step)
        if isinstance(events[0], Refused):
            raise RuntimeError(f"{by} was offered {step}, and refused: {events[0].objection.text}")
        return fold(table, events)

    # Fog is for players, and here there are none.
    table = after(after(Table(), "gm", Open(replace(setup, dungeon=replace(setup.dungeon, fog=False)))), "gm", Start())
    while True:
        yield table
        state = table.encounter
        who = state.waiting.on if state.waiting else state.turn
        assert who is not None
        table = after(table, who, read_step(system, bot_step(system, table, who)))
