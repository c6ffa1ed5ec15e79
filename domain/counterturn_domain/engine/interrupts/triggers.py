"""The moments that a reaction can subscribe to. A system adds its own by subclassing `Trigger`."""

from typing import ClassVar

from counterturn_domain.engine.model.state import Combatant, Mark
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Value


class Trigger(Value):
    """Something that is about to happen to a combatant, or has just happened. Triggers are never stored."""

    noun: ClassVar[str] = "That"
    """As in "A step sets off nothing"."""

    actor: Combatant
    """The one who does it, or to whom it happens, as it is at that moment."""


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


class TakingDamage(DamageTrigger):
    """Damage is about to be taken off."""


class TookDamage(DamageTrigger):
    """Damage has been taken off, and whoever it puts down has gone down."""


class GoingDown(Trigger):
    """A combatant is about to go down. It stays up if a reaction restores its health."""


class WentDown(Trigger):
    """A combatant has gone down."""


class TurnStarting(Trigger):
    """A turn has begun. The marks that last until then have yet to expire, and no pool is refilled."""


class TurnEnding(Trigger):
    """A turn is over, and the marks that last until then have yet to expire."""


class RoundEnding(Trigger):
    """A round is over, and its marks have yet to expire. There is one of these for each combatant, in turn order."""


class MarkExpiring(Trigger):
    """A mark's time is up. It stays if a reaction replaces it with one that lasts longer."""

    mark: Mark
