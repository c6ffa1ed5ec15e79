"""The base of the frames in which an ability is used as a reaction. The declaration finds one as `scene.question`."""

from counterturn_domain.engine.frames import Frame
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.rulebook import G27
from counterturn_domain.engine.scene import Scene

AbilityKey = tuple[str, str]
"""The section and the id of a spell or an ability."""


class Chance(Frame):
    """A chance for `who` to use a spell or an ability in answer to something that happens."""

    def reacts_to(self) -> Occasion:
        """What is being answered, as it stood when the chance was last checked."""
        raise NotImplementedError

    def offers(self, key: AbilityKey, ability: Ability) -> bool:
        """Whether this ability is one of its answers. No other gets a form, and any other is refused."""
        raise NotImplementedError

    def objections_to(self, scene: Scene, key: AbilityKey, ability: Ability) -> Objections:
        """What forbids an ability that it offers, besides the ability's own costs, uses and aim."""
        return ()

    def source_of(self, scene: Scene, key: AbilityKey) -> str | None:
        """Which of those who put on the condition that grants an ability it is set off for, if that is settled."""
        return None

    def other_party(self) -> str | None:
        """Whom an ability goes at unless it names a target."""
        return other_party(self.reacts_to(), self.who)

    def own_uses(self) -> tuple[AbilityKey, ...]:
        """The owner's abilities from whose use this chance stems. None of them is set off again (G27)."""
        return tuple([cause.ability for cause in self.chain if cause.ability and cause.who == self.who])


def stems_from_own_use(name: str) -> Objection:
    """The objection to one of the `own_uses` of the combatant of this name."""
    return G27.forbids(f"That stems from {name}'s own use of it")


def other_party(occasion: Occasion, who: str) -> str | None:
    """The subject of an occasion if `who` is its actor, or else the actor."""
    return occasion.subject if occasion.actor == who else occasion.actor
