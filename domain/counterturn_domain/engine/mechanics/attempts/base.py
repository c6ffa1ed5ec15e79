"""What attacks and checks share: dice that are rolled once, and judged as things stand after the reactions (G30)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from counterturn_domain.dice import Dice
from counterturn_domain.engine.events import Affected
from counterturn_domain.engine.interrupts.open_frames import Alteration, OpenFrame
from counterturn_domain.engine.mechanics.modifiers import Applied
from counterturn_domain.engine.mechanics.roll_modifiers import flat_terms
from counterturn_domain.engine.mechanics.rolls import BONUS, Modifier, roll, ruled_terms, total
from counterturn_domain.engine.model.stack import RollResult
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.rulebook import G13, G30
from counterturn_domain.values import Value

Progress = Literal["declaring", "declared", "rolling", "rolled", "judged"]
_OF_A_ROLL = ("passed", "failed", "attack", "hit", "missed")


class Throw(Value):
    """Dice as they fell, with what is needed to add them up again once modifiers have come or gone."""

    purpose: str
    natural: int = 0
    total: int = 0
    counted: tuple[Term, ...] = ()
    """The modifiers that are in the total, without their dice."""
    diced: tuple[str, ...] = ()
    """The labels of those whose dice have been rolled."""
    later: tuple[Term, ...] = ()
    """What has been added since."""

    @classmethod
    def of(cls, result: RollResult, roller: Combatant, applied: Sequence[Applied]) -> Self:
        diced = tuple([it.label for it in applied if it.dice])
        return cls(result.purpose, result.natural, result.total, _standing(roller, result.purpose, applied), diced)

    def changes(self, roller: Combatant, applied: Sequence[Applied]) -> tuple[Term, ...]:
        """What the total has gained and lost since the dice fell."""
        if (standing := _standing(roller, self.purpose, applied)) == self.counted:
            return self.later
        gains = Counter[tuple[str, str]]()
        for sign, terms in ((1, standing), (-1, self.counted)):
            for term in terms:
                gains[term.label, term.rule] += sign * term.value
        return (*self.later, *(Term(label, value, rule) for (label, rule), value in gains.items() if value))

    def present_total(self, roller: Combatant, applied: Sequence[Applied]) -> int:
        return self.total + total(self.changes(roller, applied))

    def tell_changes(self, play: Play, who: str, changes: tuple[Term, ...]) -> None:
        """Tells the roller's side what the roll has become, term by term, if it has changed."""
        if changes:
            terms = ", ".join(f"{term.label} {term.value:+}" for term in changes)
            phrase = f"now has {self.total + total(changes)} for the {self.purpose}: {self.total} as rolled, {terms}"
            play.emit(Affected(who, phrase, G30.id), "side")

    def with_new_dice(self, play: Play, who: str, applied: Sequence[Applied]) -> Self:
        """The same throw, with the dice of the modifiers that have come since."""
        new = [(it.label, dice) for it in applied if it.label not in self.diced for dice in it.dice]
        if not new:
            return self
        rolled = [G13.term(label, roll(play, who, BONUS, replace(dice, flat=0)).natural) for label, dice in new]
        return replace(self, later=(*self.later, *rolled), diced=(*self.diced, *(label for label, _ in new)))


def _standing(roller: Combatant, purpose: str, applied: Sequence[Applied]) -> tuple[Term, ...]:
    return (*ruled_terms(roller, purpose), *flat_terms(applied)) if applied or roller.mark(Modifier) else ()


class Attempt(OpenFrame, kw_only=True):
    """The base of the frames that take an attack or a check from before its dice to its verdict."""

    purpose: ClassVar[str]

    progress: Progress = "rolling"
    tags: tuple[str, ...] = ()
    """Those of the ability that it comes from."""
    rank: int = 0
    added: tuple[Term, ...] = ()
    lucks: tuple[Term, ...] = ()
    """With `added`, what abilities have given it before the dice."""
    throw: Throw | None = None
    forced: bool | None = None
    """Whether it succeeds, if an ability has settled that."""

    def dice(self, play: Play) -> tuple[Dice, Iterable[Term]]:
        """What is rolled, and what the rule system adds to it."""
        raise NotImplementedError

    def luck(self, play: Play) -> Iterable[Term]:
        """What the rule system gives it advantage or disadvantage for."""
        return ()

    def title(self, play: Play) -> str:
        """What the story calls its roll, if not by its purpose."""
        return ""

    def applied(self, play: Play) -> list[Applied]:
        """The modifiers of conditions that hold for it just now."""
        raise NotImplementedError

    def thrown(self, play: Play, *, once: bool = False, secret: bool = False) -> Throw:
        """Rolls its dice. `once` leaves out all luck, for a second throw that is set beside the first."""
        (dice, terms), applied = self.dice(play), self.applied(play)
        luck = () if once else (*self.luck(play), *self.lucks)
        used = [replace(it, luck=0) for it in applied] if once else applied
        terms, title = (*terms, *self.added), self.title(play)
        result = roll(play, self.who, self.purpose, dice, *terms, luck=luck, secret=secret, applied=used, title=title)
        return Throw.of(result, play[self.who], applied)

    def present_total(self, play: Play) -> int:
        assert self.throw is not None
        return self.throw.present_total(play[self.who], self.applied(play))

    def tell_changes(self, play: Play) -> None:
        assert self.throw is not None
        self.throw.tell_changes(play, self.who, self.throw.changes(play[self.who], self.applied(play)))

    def changed(self, play: Play, alteration: Alteration) -> Self:
        add, luck = (alteration.add,) if alteration.add else (), alteration.luck
        if (throw := self.throw) is None:
            return replace(self, added=self.added + add, lucks=(*self.lucks, luck) if luck else self.lucks)
        if alteration.reroll or luck:
            again = self.thrown(play, once=luck is not None)
            if luck is None or luck.value * (again.natural - throw.natural) > 0:
                throw = replace(again, later=tuple(term for term in throw.later if term.label not in again.diced))
        forced = self.forced if alteration.outcome is None else alteration.outcome in ("hit", "pass")
        return replace(self, throw=replace(throw, later=throw.later + add), forced=forced)

    def with_new_dice(self, play: Play) -> Self:
        """The same attempt, with the dice of the modifiers that reactions have brought."""
        assert self.throw is not None
        return replace(self, throw=self.throw.with_new_dice(play, self.who, self.applied(play)))


def own_tags(state: Encounter, tags: tuple[str, ...]) -> tuple[str, ...]:
    """An ability's tags, without those that told of an earlier attack or check of it."""
    return tuple(tag for tag in tags if tag not in _OF_A_ROLL and tag not in state.content.sentences.outcomes)
