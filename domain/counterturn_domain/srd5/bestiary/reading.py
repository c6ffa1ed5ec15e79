"""What has been understood of one entry so far, and the grammar that goes through its sentences clause by clause."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition, ConditionModifier
from counterturn_domain.engine.model.effects import AnyEffect, Damage
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.srd5.bestiary.kit import Kit
from counterturn_domain.srd5.bestiary.plans import Lasting, Plan, Save, all_hold
from counterturn_domain.srd5.bestiary.wording import Unread, pattern

_BETWEEN_CLAUSES = re.compile(r"(?:[,;]? (?:and |but )?(?:then )?)?")
_A_DAMAGE = pattern("(DICE) (TYPE) damage")
_MOST_CLAUSES = 18
"""The most clauses of one entry. It keeps each list of effects within the engine's limit."""


@dataclass
class Reading:
    """The meaning of an entry's sentences, to which each clause adds."""

    kit: Kit
    ability: Ability
    """All but its effects and its `if`."""
    plans: list[Plan] = field(default_factory=list)
    """Its effects. For an attack, they are those of a hit."""
    needs: list[Filter] = field(default_factory=list)
    """What must hold for it to be used."""
    only_on: list[Filter] = field(default_factory=list)
    """What must hold of each creature that it affects."""
    modifiers: list[ConditionModifier] = field(default_factory=list)
    """What it always does to its owner's rolls."""
    extras: list[Ability | ConditionDefinition] = field(default_factory=list)
    """Further abilities and traits that its owner needs."""
    is_aimed: bool = False
    """Whether the text has said whom it affects."""

    save: Save | None = None
    lasting: Lasting | None = None
    hold: Lasting | None = None
    """With `save` and `lasting`, the latest of its kind, which is what a later clause speaks of."""
    into: list[Plan] | None = None
    """Where this sentence's effects go. After a save that is unknown, until a clause says."""
    guard: Filter | None = None
    during: Lasting | None = None
    """With `guard`, what this sentence has begun with: an "if", or a "while" of something that lasts."""
    guards_nothing: bool = False
    """Whether no effect has followed the latest "if" yet. A sentence that ends so is not understood."""

    def begin_sentence(self) -> None:
        self.into, self.guard, self.during = None if self.save else self.plans, None, None

    def change(self, **keys: object) -> None:
        """Gives the ability these keys."""
        self.ability = replace(self.ability, **keys)

    def only_if(self, test: Filter | None) -> None:
        """Makes the rest of the sentence depend on a test."""
        self.guard, self.guards_nothing = all_hold((self.guard, test)), True

    def use_guard(self) -> Filter | None:
        """The test that an effect of this sentence has to pass."""
        self.guards_nothing = False
        return self.guard

    def add(self, plan: AnyEffect | Save | Lasting) -> None:
        """Adds an effect on whoever the entry affects."""
        if self.into is None or not self.is_aimed:
            raise Unread
        only_if = all_hold((*(self.only_on if self.into is self.plans else ()), self.use_guard()))
        if isinstance(plan, Lasting):
            plan.apply = replace(plan.apply, only_if=only_if)
        elif isinstance(plan, Save):
            plan.only_if, self.guard = only_if, None
        else:
            plan = replace(plan, only_if=all_hold((only_if, plan.only_if)))
        self.into.append(plan)

    def put_on(self, lasting: Lasting) -> Lasting:
        """Adds something that lasts, which later clauses then speak of."""
        self.add(lasting)
        self.lasting = lasting
        return lasting

    def impaired(self) -> Lasting:
        """What an impairment is part of: that which this sentence speaks of, or else something new."""
        if self.during and self.guard and self.guard != self.during.apply.only_if:
            raise Unread
        self.during = self.during or self.put_on(Lasting())
        return self.during

    def the_save(self) -> Save:
        if self.save is None:
            raise Unread
        return self.save

    def the_lasting(self) -> Lasting:
        if self.lasting is None:
            raise Unread
        return self.lasting

    def the_hold(self) -> Lasting:
        if self.hold is None:
            raise Unread
        return self.hold

    def narrow(self, **keys: object) -> None:
        """Adds keys to the test of whom it can affect."""
        self.change(affects=replace(self.ability.affects or CreatureFilter(), **keys))

    def is_whole(self, *, unfinished: bool = False) -> bool:
        """Whether nothing is left hanging, such as an impairment that never ends.

        If it is `unfinished`, the GM is asked what follows, and so it may end with a save that is only rolled.
        """
        bare_save = unfinished and self.save and not (self.save.failed or self.save.passed)
        plans = (plan for plan in self.plans if not (bare_save and plan is self.save))
        return all(map(_is_whole, plans)) and (bool(self.plans) or not (self.is_aimed or self.ability.when))


def _is_whole(plan: Plan) -> bool:
    if isinstance(plan, Save):
        later = (*plan.failed, *plan.passed)
        return bool(later) and all(map(_is_whole, later))
    if isinstance(plan, Lasting):
        granted = (inner for _, plans in plan.grants for inner in plans)
        return (plan.ends or bool(plan.names or plan.title)) and all(map(_is_whole, granted))
    return True


def damages(text: str) -> list[Damage]:
    """The damage of a phrase that `DAMAGES` matches."""
    return [Damage(amount=int(dice) if dice.isdigit() else dice, type=kind) for dice, kind in _A_DAMAGE.findall(text)]


Meaning = Callable[..., None]
"""Adds to a `Reading`, given a pattern's groups. It raises `Unread` if the clause makes no sense there."""


class Grammar:
    """Clauses, each with its meaning. Of those that fit at one place in a sentence, the longest counts."""

    def __init__(self, *parts: "Grammar") -> None:
        self._clauses: list[tuple[re.Pattern[str], Meaning]] = [one for part in parts for one in part._clauses]

    def clause(self, *wordings: str) -> Callable[[Meaning], Meaning]:
        """Makes a function the meaning of these patterns, which all have the same groups."""

        def register(meaning: Meaning) -> Meaning:
            self._clauses += [(pattern(f"(?:{wording})(?=$|[ ,;])"), meaning) for wording in wordings]
            return meaning

        return register

    def says_nothing(self, *wordings: str) -> None:
        """Adds clauses that ask for nothing more than the rules do anyway."""
        self.clause(*wordings)(lambda *_: None)

    def opens(self, sentence: str) -> bool:
        return any(clause.match(sentence) for clause, _ in self._clauses)

    def read(self, start: Callable[[], Reading], sentences: Sequence[str]) -> tuple[Reading, int]:
        """The reading of as many sentences as are wholly understood, from the first on, and their number."""
        reading, left = start(), _MOST_CLAUSES
        for number, sentence in enumerate(sentences):
            try:
                left = self._read_sentence(reading, sentence, left)
            except Unread:
                return self.read(start, sentences[:number])
        return reading, len(sentences)

    def _read_sentence(self, reading: Reading, sentence: str, clauses_left: int) -> int:
        reading.begin_sentence()
        at = 0
        while at < len(sentence):
            start = _BETWEEN_CLAUSES.match(sentence, at).end()  # type: ignore[union-attr]
            fitting = [
                (found, meaning) for clause, meaning in self._clauses if (found := clause.match(sentence, start))
            ]
            if not fitting or not clauses_left:
                raise Unread
            found, meaning = max(fitting, key=lambda it: it[0].end())
            meaning(reading, *found.groups())
            at, clauses_left = found.end(), clauses_left - 1
        if reading.guards_nothing:
            raise Unread
        return clauses_left
