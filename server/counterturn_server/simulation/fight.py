"""Plays one fight between bots, through the same `decide` as a live table."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.combat_flow import Start
from counterturn_domain.engine.commands.rulings.dungeon.exploring import Explore, Wake
from counterturn_domain.engine.commands.server_commands import Open
from counterturn_domain.engine.dungeon.reinforcements import is_expected
from counterturn_domain.engine.events import Refused
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.model.content import Setup
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.steps import Step, read_step
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import steps_between
from counterturn_server.simulation.bot import bot_step
from counterturn_server.simulation.seeded import SeededDice

MOST_ROUNDS = 100
_ENTRIES_A_ROUND = 10
"""The entries allowed for each combatant and round. It is several times what a fight usually takes."""
_SMALL_FIGHT = 8
"""A fight of fewer is allowed as much as one of this many, which leaves room for summons."""


class FightOutcome(Struct, frozen=True):
    """An outcome says which side won a fight, in how many rounds, and who went down."""

    winner: str | None
    rounds: int
    fell: frozenset[str]
    cut_short: bool = False
    """It was given up for the work that it took."""


def simulate_fight(system: System, setup: Setup, seed: int, number: int) -> FightOutcome:
    """Plays a fight, or in a dungeon one after another, until one side is left. Their rounds are added up.

    An entry can cost as the square of the combatants. A fight may cost what those in its file could in `MOST_ROUNDS`.
    That is counted and not timed, so that a seed always gives the same result.
    """
    effort_left = MOST_ROUNDS * _ENTRIES_A_ROUND * max(len(setup.combatants), _SMALL_FIGHT) ** 3
    fell: set[str] = set()
    rounds: dict[int, int] = {}
    for table in _tables(system, setup, f"{seed}:{number}"):
        state = table.encounter
        fell.update(one.id for one in state.fighters.values() if one.down)
        sides = {one.side for one in state.fighters.values() if not (one.down or one.surrendered)}
        sides.update(it.one.side for it in state.absent if sides and is_expected(state, it))
        rounds[state.fights_over] = state.round
        if len(sides) < 2 or state.round > MOST_ROUNDS:
            break
        if (effort_left := effort_left - len(state.fighters) ** 2) < 0:
            return FightOutcome(None, sum(rounds.values()), frozenset(fell), cut_short=True)
    return FightOutcome(sides.pop() if len(sides) == 1 else None, sum(rounds.values()), frozenset(fell))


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
        if state.waiting is None and (step := _between_fights(state)):
            table = after(table, "gm", step)
            continue
        who = state.waiting.on if state.waiting else state.turn
        assert who is not None
        table = after(table, who, read_step(system, bot_step(system, table, who)))


def _between_fights(state: Encounter) -> Step | None:
    """What a GM does once only waiting groups are left to fight: end the fight, wake the nearest, and start again."""
    standing = [one for one in state.order if not one.down] if state.dormant or state.phase == "exploring" else []
    if len({one.side for one in standing}) > 1:
        return Start() if state.phase == "exploring" else None
    waiting = [one for who in state.dormant if not (one := state.fighters[who]).down]
    if not waiting:
        return Start() if state.phase == "exploring" else None
    if state.phase == "fighting" and any(one.down for one in state.order):
        return Explore()
    nearest = min(waiting, key=lambda foe: min((steps_between(foe.at, one.at) for one in standing), default=0))
    return Wake(nearest.id)
