"""Lets the bot choose for a combatant at a table."""

from typing import Any

from counterturn_client.bot import TerrainCache, choose
from counterturn_domain.engine.model.fog.recall import fogged_sides
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_projections.bot_outlook import LazyOutlook

_MOST_SIDES = 8


def bot_step(system: System, table: Table, who: str, *, thrifty: bool = False) -> dict[str, Any]:
    """What the bot declares for a combatant who may declare in a fight, from what that side knows."""
    state = table.encounter
    one = state.fighters.get(who)
    idle, side = _idle_caches(Board(state.board.plan)), one.side if one and one.side in fogged_sides(state) else None
    cache = idle.pop(side, None) or TerrainCache()
    step = choose(LazyOutlook(system, table, who), thrifty=thrifty, entries=_entries_this_turn(table), cache=cache)
    if len(idle) < _MOST_SIDES:
        idle[side] = cache
    return step


@cached_on_board(most=1)
def _idle_caches(board: Board) -> dict[str | None, TerrainCache]:
    """The bot's caches for a map, kept on the board with every door open so that they outlast a door's moving.

    Under fog each side has its own, since each knows another map. One is taken out while it is in use: its searches
    go on from where they stopped, and a table with an equal map may be on another thread.
    """
    return {}


def _entries_this_turn(table: Table) -> int:
    now, moment, began = table.encounter, table.latest, table.n
    while moment and (moment.encounter.turn, moment.encounter.round) == (now.turn, now.round):
        began, moment = moment.n, moment.before
    return table.n - began
