"""Conditions as marks: those that are put on, those that follow from something else, and what they add up to (G13).

`mechanics/implied_conditions.py` keeps the last two up to date, so a combatant alone says all that it bears.
"""

from collections.abc import Iterable
from typing import Literal

from counterturn_domain.engine.model.amounts import Scale, scaled
from counterturn_domain.engine.model.durations import Limits
from counterturn_domain.engine.model.effects import RepeatedCheck
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.rulebook import G13
from counterturn_domain.values import Value

CONDITIONS = ("prone", "grappled", "surprised")
"""Those that the engine's own rules know."""
LASTING = "lasting"
"""The tag of a condition that outlasts the encounter, unless it was put on with some limit."""

Origin = Literal["trait", "gear", "included", "aura", "zone"]


def outlived(state: Encounter, source: str | None, limits: Limits | None) -> bool:
    """Whether something that lasts is over, because whoever sustains it or counts its turns is down or gone."""
    if limits is None:
        return False
    if limits.sustained is not None and _unable(state, source, "sustaining"):
        return True
    return limits.counted_by is not None and state.round > limits.last_round and _fallen(state, limits.counted_by)


def _fallen(state: Encounter, who: str | None) -> bool:
    one = state.fighters.get(who or "")
    return one is None or one.down


def _unable(state: Encounter, who: str | None, deed: str) -> bool:
    """Whether somebody is down or gone, or bears a condition that forbids this."""
    if who is None or _fallen(state, who):
        return True
    borne = (state.content.conditions.get(mark.name) for mark in state.fighters[who].all(ConditionMark))
    return any(it is not None and deed in it.forbids for it in borne)


class Sourced(Mark, kw_only=True):
    """The base of the marks that may come from somebody's ability, and end by its limits."""

    source: str | None = None
    limits: Limits | None = None

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        return outlived(state, self.source, self.limits)


class ConditionMark(Sourced):
    """The base of the marks by which a combatant bears a condition."""

    name: str

    def condition(self) -> str:
        return self.name


class Condition(ConditionMark, tag="condition"):
    """A named state that everybody can see, such as prone. A grapple also names its `holder`."""

    public = True

    holder: str | None = None
    ends_when_down: bool = False
    repeat: RepeatedCheck | None = None
    lasting: bool = False
    """Whether its definition has it carried into the next encounter."""
    reach: int = 5
    """How far away its holder can be, in feet."""

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        if outlived(state, self.source, self.limits):
            return True
        if self.holder is not None:
            holder = state.fighters.get(self.holder)
            return holder is None or not can_hold(state, holder, bearer, self.reach)
        return self.ends_when_down and bearer.down


def can_hold(state: Encounter, holder: Combatant, held: Combatant, reach: int) -> bool:
    """Whether a holder is able to, and is adjacent or else within a longer reach."""
    if _unable(state, holder.id, "holding"):
        return False
    return state.space.adjacent(holder, held) or (reach > 5 and state.space.within(holder, held, reach))


class SecretCondition(Condition, tag="secret_condition"):
    """A condition that only its bearer's side knows of."""

    public = False


class Implied(ConditionMark, tag="implied"):
    """A condition that is borne for as long as its origin holds."""

    public = True

    origin: Origin
    zone: str | None = None


class SecretImplied(Implied, tag="secret_implied"):
    """An implied condition that only its bearer's side knows of, as every trait is."""

    public = False


class ScoreChange(Value):
    """What one condition does to one score."""

    on: str
    label: str
    amount: int = 0
    scale: Scale | None = None


class ConditionTotals(Mark, tag="condition_totals"):
    """What a combatant's conditions do to its scores and its movement, whatever the occasion."""

    scores: tuple[ScoreChange, ...] = ()
    rooted_by: tuple[str, ...] = ()
    """The names of those that forbid moving."""


def has(one: Combatant, name: str) -> bool:
    """Whether a combatant bears the condition of this name, from whatever origin."""
    for mark in one.marks:
        if isinstance(mark, ConditionMark) and mark.name == name:
            return True
    return False


def holders(one: Combatant) -> list[str | None]:
    """Who is grappling a combatant. None is a hold from the GM or a sheet, escaped from anybody adjacent."""
    return [mark.holder for mark in holds(one)]


def holds(one: Combatant) -> list[Condition]:
    """What an escape can end: grapples, and the conditions of a holder who has put on one that includes a grapple."""
    including = {it.source for it in one.all(Implied) if it.name == "grappled" and it.origin == "included"} - {None}
    return [mark for mark in one.all(Condition) if mark.name == "grappled" or mark.holder in including]


def bound_to(one: Combatant, name: str) -> Objections:
    """An objection to shedding a condition that follows from something else, and so would stay."""
    if any(mark.name == name for mark in one.all(Implied)):
        yield G13.forbids(f"Something keeps {one.name} {name}")


def held_in_place(one: Combatant) -> Objections:
    """An objection to moving for each condition that forbids it (G13)."""
    if not one.marks:
        return
    for name in ("prone", "grappled"):
        if has(one, name):
            yield G13.forbids(f"{one.name} is {name}")
    for totals in one.all(ConditionTotals):
        yield from (G13.forbids(f"{name} keeps {one.name} from moving") for name in totals.rooted_by)


def score_terms(one: Combatant, on: str, base: int) -> tuple[Term, ...]:
    """What a combatant's conditions add to a score of `base`: the amounts, and then each scale once."""
    totals = one.mark(ConditionTotals)
    return tuple(_terms([it for it in totals.scores if it.on == on], base)) if totals else ()


def _terms(changes: list[ScoreChange], base: int) -> Iterable[Term]:
    yield from (G13.term(change.label, change.amount) for change in changes if change.amount)
    base += sum(change.amount for change in changes)
    for scale, label in {change.scale: change.label for change in changes if change.scale}.items():
        yield G13.term(label, scaled(base, scale) - base)
        base = scaled(base, scale)


def with_conditions(one: Combatant, on: str, base: int) -> int:
    """A score of `base` as a combatant's conditions leave it, and at least 0."""
    if one.marks and (terms := score_terms(one, on, base)):
        base += sum(term.value for term in terms)
    return max(0, base)
