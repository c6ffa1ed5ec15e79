"""How much a table may store, and what it still takes once it is full."""

from collections.abc import Mapping

from counterturn_domain.engine.rulings.course import End
from counterturn_domain.engine.rulings.revoking import Revoke
from counterturn_domain.engine.rulings.verdicts import Disclose
from counterturn_domain.engine.steps import Rejected
from counterturn_server import limits
from counterturn_server.decisions import Decision
from counterturn_server.tables.archive import Archive


class Full(Rejected):
    def __init__(self) -> None:
        super().__init__(
            "forbidden",
            f"This table has reached its limit of {limits.TABLE_BYTES:,} bytes. "
            "The GM can still end the encounter and export it. Go on at a new table.",
        )


def require_room(archive: Archive, decision: Decision) -> None:
    full = archive.size >= limits.TABLE_BYTES
    if full and not isinstance(decision.chronicle.latest.command.step, End | Revoke | Disclose):
        raise Full


async def require_room_for(archive: Archive, pictures: Mapping[str, bytes]) -> None:
    if await archive.size_with(pictures) >= limits.TABLE_BYTES:
        raise Full
