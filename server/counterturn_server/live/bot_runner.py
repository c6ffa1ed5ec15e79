"""Plays the combatants that the GM has handed to the bot, while anybody is at the table."""

import asyncio
from collections.abc import Sequence
from functools import partial

import structlog

from counterturn_domain.engine.dice_keys import Keys
from counterturn_domain.engine.events import Event, Harmed, Healed, Judged, Rewound
from counterturn_domain.engine.model.table import Table
from counterturn_projections.audience import audience_of
from counterturn_server.live.table import LiveTable
from counterturn_server.log.decisions import GM, CommandResult, Decision, new_id, on_bot
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.repository.capacity import TableFull
from counterturn_server.simulation import bot_step
from counterturn_server.stores.contract import StoreUnavailable

logger = structlog.get_logger()

PACE = 0.7
"""Seconds before each step, so that people can follow."""
PACES_AFTER_A_BLOW = 3
"""A page takes about this many times as long to show a blow."""
AFTER_A_REWIND = 5.0
"""Long enough for the GM to undo once more, or to take the combatant back."""


def due(table: Table) -> str | None:
    """The combatant that the bot should play now, if any.

    It stops once a fight is decided, unless a person still has a turn to take.
    """
    state = table.encounter
    who = state.waiting.on if state.waiting else state.turn
    if who not in table.bots or table.paused:
        return None
    standing = [one for one in state.order if not one.down]
    goes_on = len({one.side for one in standing}) > 1 or any(one.id not in table.bots for one in standing)
    return who if goes_on or state.waiting else None


def pause_after(table: Table, events: Sequence[Event]) -> float:
    """Seconds to wait after an entry. A blow that some seat missed adds none, since the pause would tell of it."""
    if any(isinstance(event, Rewound) for event in events):
        return AFTER_A_REWIND
    blows = [event for event in events if isinstance(event, Judged | Harmed | Healed)]
    seen_by_all = all(any(map(audience_of(table, seat).perceived, blows)) for seat in table.seats.values())
    return PACE * PACES_AFTER_A_BLOW if blows and seen_by_all else PACE


async def run_bot(table: LiveTable) -> None:
    """Plays until it is cancelled.

    A step is meant for one state of the table, so of several nodes' steps only one is taken.
    """
    while True:
        table.clients.wake_bot.clear()
        seen = table.log
        who = due(seen.table) if table.clients.any_connected else None
        if who is None:
            await table.clients.wake_bot.wait()
            continue
        await asyncio.sleep(pause_after(seen.table, seen.latest.events))
        id = new_id()
        try:
            await table.submit(GM, id, partial(_step, seen, who, id), heavy=True)
        except StoreUnavailable:
            continue
        except TableFull:
            await table.clients.wake_bot.wait()
        except Exception:
            logger.exception("the bot cannot go on", table=table.repository.table)
            await table.clients.wake_bot.wait()


def _step(seen: LoadedLog, who: str, id: str, log: LoadedLog, keys: Keys) -> Decision | CommandResult:
    table = log.table
    if table.last_deed != seen.table.last_deed:
        return CommandResult(None)
    step = bot_step(log.system, table, who, thrifty=table.has_a_player(who))
    decision = on_bot(log, keys, id, who, step)
    if decision.result.refused:
        raise RuntimeError(f"its step was refused: {decision.result.refused}")
    return decision
