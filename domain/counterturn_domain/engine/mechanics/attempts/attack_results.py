"""What an attack is aimed at, how it comes out, and what that leaves for the stages after it."""

from msgspec.structs import replace

from counterturn_domain.engine.mechanics.damage import deal_damage
from counterturn_domain.engine.mechanics.effect_results import ContextFrame, Dealer
from counterturn_domain.engine.model.content import Weapon
from counterturn_domain.engine.model.occasions import Harm, Occasion
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.values import Value


class Aim(Value):
    """What the engine needs to know of a system's attack."""

    target: str
    reach: int
    tags: tuple[str, ...]
    was_down: bool = False
    """Whether the target was down when it was chosen."""
    deals_damage: bool = True
    """Whether a hit deals damage of its own, which takes in what abilities add."""
    noun: str = "attack"


def weapon_tags(weapon: Weapon, *, ranged: bool, held: bool = True) -> tuple[str, ...]:
    """The tags of an attack with a weapon. One that is not `held` is a fist or the like."""
    return ("ranged" if ranged else "melee", "weapon" if held else "unarmed", *weapon.tags)


class Verdict(Value):
    """How the dice of an attack come out."""

    outcome: str
    """A key of the system's `Sentences.outcomes`, or `hit` or `miss`."""
    rule: str
    margin: int
    """By how much it could have been lower and still hit."""
    against: tuple[Term, ...] = ()
    """The guard, where that was no roll."""

    def hits(self, state: Encounter) -> bool:
        return state.content.sentences.outcome(self.outcome).counts_as == "hit"


class AttackResult(Value):
    """An attack once all have reacted to its verdict."""

    target: str
    hit: bool
    margin: int
    tags: tuple[str, ...]
    doubled: bool = False
    """Whether the dice of its damage are rolled twice."""
    more: tuple[Harm, ...] = ()
    """The damage that abilities have added."""
    dealer: Dealer | None = None

    def damage_occasion(self, attacker: str, damage_type: str | None) -> Occasion:
        """The roll of its damage, as modifiers see it."""
        tags = (*self.tags, damage_type) if damage_type else self.tags
        return Occasion(actor=attacker, subject=self.target, tags=tags, margin=self.margin)

    def deal(self, play: Play, attacker: str, harm: Harm, armor: Term | None, part: str | None = None) -> None:
        """Deals the attack's own damage, in one blow with what has been added."""
        deal_damage(
            play, self.target, harm.terms, part, attacker,
            type=harm.type, more=self.more, tags=self.tags, armor=armor, dealer=self.dealer,
        )  # fmt: skip

    def deal_added(self, play: Play, attacker: str) -> None:
        """Deals what abilities have added to an attack that has no damage of its own."""
        if self.more:
            replace(self, more=self.more[1:], dealer=None).deal(play, attacker, self.more[0], None)


class Sequel(ContextFrame, kw_only=True):
    """The base of the frame that goes on with an ability after its attack. The attack fills in the result."""

    dealer: Dealer
    result: AttackResult | None = None
