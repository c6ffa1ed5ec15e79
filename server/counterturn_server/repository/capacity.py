"""How much a table may store, and what it still takes once it is full."""

from collections.abc import Mapping

from counterturn_domain.engine.commands.rulings.combat_flow import End
from counterturn_domain.engine.commands.rulings.revoke_seat import Revoke
from counterturn_domain.engine.commands.rulings.verdicts import Disclose, GiveVerdict
from counterturn_domain.engine.commands.seat_commands import SeatCommand
from counterturn_domain.engine.commands.server_commands import HostKeyChanged, SignIn
from counterturn_domain.engine.model.steps import Rejected
from counterturn_server.log.decisions import Decision
from counterturn_server.ops import limits
from counterturn_server.repository.budgets import budget_of, used_up
from counterturn_server.repository.tables import TableRepository

_WHEN_FULL = (End, GiveVerdict, Disclose, Revoke, SeatCommand, SignIn, HostKeyChanged)
"""What it takes to wind a table up, and to say who may look at it."""


class TableFull(Rejected):
    """The table has reached its size limit."""

    def __init__(self) -> None:
        super().__init__(
            "forbidden",
            f"This table has reached its limit of {limits.TABLE_BYTES:,} bytes. "
            "The GM can still end the encounter and export it. Go on at a new table.",
        )


def require_room(repository: TableRepository, decision: Decision) -> None:
    """Raises `Rejected` if the table, or the budget that the entry is charged to, is full."""
    entry = decision.log.latest
    if budget := budget_of(entry):
        spent = repository.usage.budgets
        if spent.get(budget, 0) >= limits.BUDGET_BYTES or sum(spent.values()) >= limits.ALL_BUDGETS_BYTES:
            raise Rejected("forbidden", used_up(budget))
    elif repository.size >= limits.TABLE_BYTES and not isinstance(entry.command.step, _WHEN_FULL):
        raise TableFull


async def require_room_for(repository: TableRepository, pictures: Mapping[str, bytes]) -> None:
    if await repository.size_with(pictures) >= limits.TABLE_BYTES:
        raise TableFull
