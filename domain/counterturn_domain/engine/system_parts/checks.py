"""The part of a rule system that says what is rolled for initiative, and for a check that the GM calls for."""

from typing import ClassVar

from counterturn_domain.dice import Dice, parse
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.rulebook import G10


class Checks:
    """The rolls that every system has. By default each is a d20 with nothing added."""

    die: ClassVar[Dice] = parse("1d20")
    modifiable: ClassVar[tuple[str, ...]] = ("attack", "damage", "healing", "check", "initiative")
    """The rolls that the GM can put a modifier on."""
    scores: ClassVar[tuple[str, ...]] = ()
    """The same, for what is not rolled."""

    def initiative(self, one: Combatant) -> Term:
        """What is added to the die for initiative."""
        return G10.term("initiative", 0)

    def names(self, one: Combatant) -> list[str]:
        """The checks that are worth offering to the GM."""
        return ["chance"]

    def bonus(self, one: Combatant, name: str) -> int:
        """What is added to the die for a check of this name."""
        return 0

    def luck(self, one: Combatant) -> tuple[Term, ...]:
        """A 1 for each thing that has the check rolled twice for the better, and a -1 for the worse."""
        return ()

    def after_check(self, play: Play, who: str) -> None:
        """Ends whatever lasted only for one roll."""
