"""The moments that a reaction can subscribe to. A system adds its own by subclassing `Trigger`."""

from typing import Self

from msgspec.structs import replace

from counterturn_domain.engine.model.state import Encounter, Mark
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.grid.geometry import Tile


class Declaring(Trigger):
    """A declaration has been paid for, and its dice are not yet rolled (G16)."""

    tags: tuple[str, ...] = ()
    """What kind of thing it is, as `Declaration.tags` gives it."""


class Stepped(Trigger):
    """A move has just taken one step. `Leaving`, in `mechanics/movement.py`, comes before the step."""

    noun = "A step"

    start: Tile


class DamageTrigger(Trigger):
    """What the triggers before and after damage have in common. The actor is the one who takes it."""

    amount: int
    part: str | None = None
    source: str | None = None
    """The combatant who deals it, if any does."""

    def as_known(self, known: Encounter, side: str) -> Self | None:
        told = super().as_known(known, side)
        return replace(told, source=None) if told and self.source not in known.fighters else told


class TakingDamage(DamageTrigger):
    """Damage is about to be taken off."""


class TookDamage(DamageTrigger):
    """Damage has been taken off, and whoever it puts down has gone down."""


class GoingDown(Trigger):
    """A combatant is about to go down. It stays up if a reaction restores its health."""

    public = True


class WentDown(Trigger):
    """A combatant has gone down."""

    public = True


class TurnStarting(Trigger):
    """A turn has begun. The marks that last until then have yet to expire, and no pool is refilled."""

    public = True


class TurnEnding(Trigger):
    """A turn is over, and the marks that last until then have yet to expire."""

    public = True


class RoundEnding(Trigger):
    """A round is over, and its marks have yet to expire. There is one of these for each combatant, in turn order."""

    public = True


class MarkExpiring(Trigger):
    """A mark's time is up. It stays if a reaction replaces it with one that lasts longer."""

    mark: Mark
