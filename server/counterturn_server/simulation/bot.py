"""The bot in a combatant's place at a table."""

from typing import Any

from counterturn_client.bot import choose
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_projections.bot_outlook import LazyOutlook


def bot_step(system: System, table: Table, who: str, *, thrifty: bool = False) -> dict[str, Any]:
    """What the bot declares for a combatant who may declare in a fight, from what that side knows."""
    return choose(LazyOutlook(system, table, who), thrifty=thrifty, entries=_entries_this_turn(table))


def _entries_this_turn(table: Table) -> int:
    now, moment, began = table.encounter, table.latest, table.n
    while moment and (moment.encounter.turn, moment.encounter.round) == (now.turn, now.round):
        began, moment = moment.n, moment.before
    return table.n - began
