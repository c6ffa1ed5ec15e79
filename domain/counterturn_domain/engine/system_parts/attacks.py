"""The part of a rule system that says how an ability's attack is made."""

from typing import ClassVar

from counterturn_domain.dice import Dice, parse
from counterturn_domain.engine.frames import Frame
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.rulebook import G29
from counterturn_domain.values import Value

LONGEST_MELEE = 10
"""The longest reach that counts as melee, in feet."""


class Means(Value):
    """What an ability attacks with, in place of a weapon."""

    name: str
    using: str
    """The check whose bonus is added to the die."""
    reach: int
    ranged: bool = False

    @property
    def tags(self) -> tuple[str, ...]:
        return ("ranged" if self.ranged else "melee",)


class Attacks:
    """How attacks are made. By default a d20 plus a bonus has to reach the target's guard of 10.

    A game with another die, guard or outcome replaces those. One with defenses of its own replaces `frame`.
    """

    die: ClassVar[Dice] = parse("1d20")
    doubling: ClassVar[tuple[str, ...]] = ()
    """The outcomes after which the dice of the damage are rolled twice."""

    def weapon_bonus(self, state: Encounter, one: Combatant) -> tuple[Term, ...]:
        """What is added to the die for the weapon in hand."""
        return ()

    def guard(self, state: Encounter, one: Combatant) -> tuple[Term, ...]:
        """What an attack on this combatant has to reach, before its conditions."""
        return (G29.term("guard", 10),)

    def guard_against_traps(self, state: Encounter, one: Combatant) -> tuple[Dice | None, tuple[Term, ...]]:
        """What a trap's attack has to reach: the dice of a `defense` roll, if there is one, and the terms (G48)."""
        return None, self.guard(state, one)

    def by_trap(self, attack: Frame) -> Frame:
        """The frame that begins a `TrapAttack`. A game that asks the target how it defends gives that question."""
        return attack

    def outcome(self, natural: int, margin: int) -> str:
        """How an attack comes out, as a key of `Sentences.outcomes`, whose `counts_as` says whether that is a hit."""
        return "hit" if margin >= 0 else "miss"

    def melee_reach(self, state: Encounter, one: Combatant) -> int:
        """The feet within which a combatant can strike by hand. A step out of them is `leaving` it."""
        item = one.held("main")
        reach = state.content.weapons[item.what].range if item else 5
        return reach if reach <= LONGEST_MELEE else 5

    def armor_counts(self, means: Means) -> bool:
        """Whether armor reduces the damage of an attack that is made with no weapon."""
        return True

    def frame(self, state: Encounter, attacker: Combatant, target: Combatant, means: Means | None) -> Frame | None:
        """The system's own `AttackFrame` for this attack, or None for the engine's. Without means, it is a weapon's."""
        return None
