"""Who is at the table, and who asks to be."""

from typing import Literal

from counterturn_domain.values import Value


class Seat(Value):
    id: str
    role: Literal["gm", "player", "spectator"]
    name: str = ""
    combatants: tuple[str, ...] = ()


GM_SEAT = Seat("gm", "gm", "GM")


class Claim(Value):
    """A guest says that a seat is theirs, and the GM is to answer."""

    id: str
    seat: str
    granted: bool | None = None
