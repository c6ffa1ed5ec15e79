"""The base class of triggers. The engine's own are in `interrupts/triggers.py`, and a game may add more."""

from typing import ClassVar, Self

from msgspec.structs import replace

from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.values import Value


class Trigger(Value):
    """Something that is about to happen to a combatant, or has just happened. Triggers are never stored."""

    noun: ClassVar[str] = "That"
    """As in "A step sets off nothing"."""
    public: ClassVar[bool] = False
    """Whether all who see the actor may know of it, and of its other fields. If not, only the actor's side may."""

    actor: Combatant
    """The one who does it, or to whom it happens, as it is at that moment."""

    def as_known(self, known: Encounter, side: str) -> Self | None:
        """What a side may know of it, for "why not". `known` is the encounter as that side knows it."""
        actor = known.fighters.get(self.actor.id)
        return replace(self, actor=actor) if actor and (self.public or actor.side == side) else None
