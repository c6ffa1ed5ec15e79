"""Who is at the table, on which devices, and who asks to be."""

from typing import Literal

from counterturn_domain.values import Value

FIRST_DEVICE = "first"


class Device(Value):
    """One secret that opens a seat: a guest's browser, or a link that the GM made."""

    id: str = FIRST_DEVICE
    name: str = "First link"
    since: str = ""
    """When it was let in, in ISO 8601, if that is known."""


class Seat(Value):
    """A place at the table, with the combatants that it plays and the devices that are signed in to it."""

    id: str
    role: Literal["gm", "player", "spectator"]
    name: str = ""
    """What the GM and the seat itself call it. It may name a hidden foe, so others get `speaker`."""
    combatants: tuple[str, ...] = ()
    devices: tuple[Device, ...] = (Device(),)
    """A secret opens the seat only while its device is listed here."""
    person: str = ""
    """The guest's own name."""
    delay: float = 0.0
    """The seconds by which a spectator's feed is held back. A seat with any may do nothing but watch that feed."""
    sees_all: bool = False
    """A delayed spectator is shown every creature and the whole map."""

    def has(self, device: str) -> bool:
        return any(one.id == device for one in self.devices)


GM_SEAT = Seat("gm", "gm", "GM")
SPECTATOR = Seat("spectator", "spectator", "Spectator")
"""Any spectator. It is at no table, and stands for the view that everybody may have."""


class Claim(Value):
    """A guest's request for a seat, which the GM is to answer."""

    id: str
    seat: str
    """A seat at the table, or the id of the `newcomer`."""
    granted: bool | None = None
    """False also once the guest has withdrawn it."""
    device: Device | None = None
    newcomer: Seat | None = None
    """The seat to make, if the guest asks for a new one."""
