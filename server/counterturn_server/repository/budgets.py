"""Which budget an entry is charged to. What guests send beside the fight has its own, and so never stops play."""

from counterturn_domain.engine.commands.invitations import ClaimSeat, SitDown, WithdrawClaim
from counterturn_domain.engine.commands.table_commands import Say, TableCommand
from counterturn_domain.engine.events import Refused
from counterturn_projections.audit.history import AppliedEntry

JOINING, SPECTATORS, CHAT, OTHER = "joining", "spectators", "chat", "other"

_USED_UP = {
    JOINING: "This table has taken all the guests that it can by invitation. Ask the GM for a link.",
    SPECTATORS: "Spectators have used up their room for chat at this table. Play goes on.",
    CHAT: "This seat has used up its room for chat at this table. Play goes on.",
    OTHER: "This seat has used up its room for anything but the fight itself. The GM can give you a new seat.",
}


def budget_of(entry: AppliedEntry) -> str | None:
    """A budget's name, which for a player ends with the seat's id. None for what counts as play."""
    step = entry.command.step
    if isinstance(step, SitDown | ClaimSeat | WithdrawClaim):
        return JOINING
    seat = entry.before.seats.get(entry.command.seat)
    if seat is None or seat.role == "gm":
        return None
    if seat.role == "spectator":
        return SPECTATORS
    if isinstance(step, Say):
        return f"{CHAT} {seat.id}"
    refused = bool(entry.events) and isinstance(entry.events[0], Refused)
    fighting = entry.before.encounter.in_play or entry.before.encounter.waiting is not None
    return None if fighting and not refused and not isinstance(step, TableCommand) else f"{OTHER} {seat.id}"


def used_up(budget: str) -> str:
    """What to tell whoever sends more."""
    return _USED_UP[budget.split()[0]]
