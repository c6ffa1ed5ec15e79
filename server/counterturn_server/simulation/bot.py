"""Lets the bot choose for a combatant at a table."""

from typing import Any

from counterturn_client.bot import TerrainCache, choose
from counterturn_domain.engine.model.fog.recall import fogged_sides
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_projections.bot_outlook import LazyOutlook


def bot_step(system: System, table: Table, who: str, *, thrifty: bool = False) -> dict[str, Any]:
    """What the bot declares for a combatant who may declare in a fight, from what that side knows."""
    state = table.encounter
    one = state.fighters.get(who)
    cache = _terrain_cache(Board(state.board.plan), one.side if one and one.side in fogged_sides(state) else None)
    return choose(LazyOutlook(system, table, who), thrifty=thrifty, entries=_entries_this_turn(table), cache=cache)


@cached_on_board(most=8)
def _terrain_cache(board: Board, side: str | None) -> TerrainCache:
    """The bot's cache for a map. It is kept on the board with every door open, so that it outlasts a door's moving.

    Under fog each side has its own, since each knows another map.
    """
    return TerrainCache()


def _entries_this_turn(table: Table) -> int:
    now, moment, began = table.encounter, table.latest, table.n
    while moment and (moment.encounter.turn, moment.encounter.round) == (now.turn, now.round):
        began, moment = moment.n, moment.before
    return table.n - began
