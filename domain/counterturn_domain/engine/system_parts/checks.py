"""The part of a rule system that says what is rolled for initiative, and for a check that the GM calls for."""

from typing import ClassVar

from counterturn_domain.dice import Dice, parse
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.rulebook import G10
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Value


class Exposure(Value):
    """What a rule does to one creature's check against an area."""

    rule: str
    luck: tuple[Term, ...] = ()
    fails: bool = False
    """Whether it fails without a roll."""


class Checks:
    """The rolls that every system has. By default each is a d20 with nothing added."""

    die: ClassVar[Dice] = parse("1d20")
    modifiable: ClassVar[tuple[str, ...]] = ("attack", "damage", "healing", "check", "initiative")
    """The rolls that the GM can put a modifier on."""
    scores: ClassVar[tuple[str, ...]] = ()
    """The same, for what is not rolled."""
    agility: ClassVar[str] = "chance"
    """The check for avoiding a trap, and for disarming one."""
    hardiness: ClassVar[str] = "chance"
    """The check for withstanding poison."""

    @property
    def usual_difficulty(self) -> int:
        """The difficulty of a trap or a secret door that gives none. The bare die reaches it four times in ten."""
        return sum(self.die.sides) * 6 // 10 + 1

    def initiative(self, one: Combatant) -> Term:
        """What is added to the die for initiative."""
        return G10.term("initiative", 0)

    def names(self, one: Combatant) -> list[str]:
        """The checks that are worth offering to the GM."""
        return ["chance"]

    def bonus(self, one: Combatant, name: str) -> int:
        """What is added to the die for a check of this name."""
        return 0

    def tags(self, name: str) -> tuple[str, ...]:
        """What a check of this name counts as, besides `check` and the name."""
        return ()

    def title(self, name: str) -> str:
        """What the story calls the roll for a check of this name, after "the". By default it is just a check."""
        return ""

    def luck_on(self, one: Combatant, name: str) -> tuple[Term, ...]:
        """The same as `luck`, for a system in which that depends on the check."""
        return self.luck(one)

    def fails_unrolled(self, state: Encounter, one: Combatant, name: str) -> bool:
        """Whether a combatant fails a check of this name without a roll, when an ability calls for it."""
        return one.down

    def shelter(
        self, state: Encounter, one: Combatant, tags: tuple[str, ...], origin: Combatant | Tile
    ) -> tuple[Term, ...]:
        """What a creature's place adds to a check against an ability from `origin`. The first tag is its name."""
        return ()

    def outcome(self, name: str, *, passed: bool) -> str:
        """How a check of this name comes out, as a key of `Sentences.outcomes`."""
        return "resisted" if passed else "failed"

    def second_chance(self, play: Play, who: str, name: str, others: tuple[str, ...]) -> Frames:
        """What comes between a check's failing and its verdict. It may call `overturn_failure`.

        The check is dropped if one of the `others` leaves, and so should this be.
        """
        return ()

    def luck(self, one: Combatant) -> tuple[Term, ...]:
        """A 1 for each thing that has the check rolled twice for the better, and a -1 for the worse."""
        return ()

    def exposure(self, play: Play, one: Combatant) -> Exposure | None:
        """What bears on a check against the area that is taking effect, if anything does."""
        return None

    def before_check(self, play: Play, who: str) -> Frames:
        """What comes between calling for a check and its dice."""
        return ()

    def after_check(self, play: Play, who: str) -> None:
        """Ends whatever lasted only for one roll."""
