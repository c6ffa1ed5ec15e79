"""The moments that a reaction can subscribe to. A system adds its own by subclassing `Trigger`."""

from typing import ClassVar, Self

from msgspec.structs import replace

from counterturn_domain.engine.model.occasions import Occasion, When
from counterturn_domain.engine.model.state import Encounter, Mark
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.grid.geometry import Tile


class Observable(Trigger, kw_only=True):
    """The base of the triggers that an ability's `when` can name."""

    when: ClassVar[When]
    stays_open: ClassVar[bool] = False
    """Whether an ability can still change or cancel what it announces."""

    open: str | None = None
    """The id of the frame that is waiting to bring it about."""

    def occasion(self) -> Occasion:
        """It as abilities see it. `occasion_for`, in `mechanics/occasions.py`, adds what depends on who watches."""
        return Occasion(when=self.when, actor=self.actor.id, open=self.open)


class Act(Observable):
    """What the triggers of a declaration, of its roll and of its verdict have in common."""

    tags: tuple[str, ...] = ()
    """What kind of thing it is, as `Declaration.tags` gives it, and how it is turning out."""
    subject: str | None = None
    """Whom an attack or an ability is aimed at, or who has forced a check."""
    rank: int = 0
    margin: int = 0

    def occasion(self) -> Occasion:
        plain = super().occasion()
        return replace(plain, subject=self.subject, tags=self.tags, rank=self.rank, margin=self.margin)

    def as_known(self, known: Encounter, side: str) -> Self | None:
        told = super().as_known(known, side)
        return told and replace(told, subject=self.subject if self.subject in known.fighters else None, margin=0)


class Declaring(Act):
    """A declaration has been paid for, and its dice are not yet rolled (G16)."""

    when = "declared"
    stays_open = True


class DiceRolled(Act):
    """The dice of an attack or a check have been rolled, and have yet to be judged."""

    noun = "A roll"
    when = "rolled"
    stays_open = True


class Hit(Act):
    """An attack has hit, and its damage has yet to be rolled."""

    when = "hit"
    stays_open = True


class Missed(Act):
    """An attack has missed."""

    when = "missed"
    stays_open = True


class Stepped(Observable):
    """A move has just taken one step. `Leaving`, in `mechanics/movement.py`, comes before the step."""

    noun = "A step"
    when = "enters"

    start: Tile


class HarmTrigger(Observable):
    """What the triggers of damage and of going down have in common. The actor is the one who suffers it."""

    amount: int = 0
    part: str | None = None
    source: str | None = None
    """The combatant who deals the damage, if any does."""
    tags: tuple[str, ...] = ()
    """The types of the damage, and the tags of what deals it."""

    def occasion(self) -> Occasion:
        plain = super().occasion()
        return replace(plain, actor=self.source, subject=self.actor.id, tags=self.tags, amount=self.amount)

    def as_known(self, known: Encounter, side: str) -> Self | None:
        told = super().as_known(known, side)
        source = self.source if self.source in known.fighters else None
        return told and replace(told, source=source, amount=self.amount if self.actor.side == side else 0)


class DamageTrigger(HarmTrigger):
    """The base of the triggers before and after damage."""


class TakingDamage(DamageTrigger):
    """Damage is about to be taken off."""

    when = "harming"
    stays_open = True


class TookDamage(DamageTrigger):
    """Damage has been taken off, and whoever it puts down has gone down."""

    when = "harmed"


class GoingDown(HarmTrigger):
    """A combatant is about to go down. It stays up if a reaction restores its health."""

    public = True
    when = "dropping"
    stays_open = True


class WentDown(HarmTrigger):
    """A combatant has gone down."""

    public = True
    when = "dropped"


class TurnStarting(Observable):
    """A turn has begun. The marks that last until then have yet to expire, and no pool is refilled."""

    public = True
    when = "turn_start"


class TurnEnding(Observable):
    """A turn is over, and the marks that last until then have yet to expire."""

    public = True
    when = "turn_end"


class RoundEnding(Observable):
    """A round is over, and its marks have yet to expire. There is one of these for each combatant, in turn order."""

    public = True
    when = "round_end"


class MarkExpiring(Trigger):
    """A mark's time is up. It stays if a reaction replaces it with one that lasts longer."""

    mark: Mark
