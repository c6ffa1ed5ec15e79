"""One combatant's situation, as its side knows it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Final, Self, TypeVar

from counterturn_domain.engine.forms import FormField, narrowed
from counterturn_domain.engine.model.bearing import is_untargetable
from counterturn_domain.engine.model.knowledge import known
from counterturn_domain.engine.model.last_sight import known_with_last_sight
from counterturn_domain.engine.model.stack import How, StoredFrame
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.rulebook import G7, G13, G14

if TYPE_CHECKING:
    from counterturn_domain.engine.system import System

T = TypeVar("T")
Asked = TypeVar("Asked", bound=StoredFrame)


class Scene:
    """What a declaration is checked against. Its state is only what the declarer's side knows (G9).

    A scene serves one menu or one check. It keeps its lists of targets meanwhile, since most forms have the same.
    """

    def __init__(
        self, system: System, state: Encounter, me: Combatant, how: How, question: StoredFrame | None = None
    ) -> None:
        self.system: Final = system
        self.state: Final = state
        self.me: Final = me
        self.how: Final = how
        self.question: Final = question
        self._targets: dict[bool, FormField] = {}
        self._within: dict[tuple[FormField, int], FormField] = {}
        self._remembered: dict[Hashable, object] = {}

    @classmethod
    def of(cls, system: System, state: Encounter, who: str, how: How, question: StoredFrame | None = None) -> Self:
        """The scene of one combatant, made from the true state by leaving out what its side does not know."""
        me = state.fighters[who]
        seen = known_with_last_sight(state, me) if question and question.last_sight else known(state, me.side)
        return cls(system, seen, me, how, question)

    def in_manner(self, how: How) -> Scene:
        """The same scene, for something that is declared in another way."""
        if how == self.how:
            return self
        other = Scene(self.system, self.state, self.me, how, self.question)
        other._targets, other._within, other._remembered = self._targets, self._within, self._remembered
        return other

    def remembered(self, key: Hashable, work_out: Callable[[Scene], T]) -> T:
        """Something that declarations ask for again and again in a scene, such as the declarer's spells."""
        if (found := self._remembered.get(key)) is None:
            found = self._remembered[key] = work_out(self)
        return found  # type: ignore[return-value]

    def asked(self, kind: type[Asked]) -> Asked:
        """The question that is being answered. Raises `Impossible` unless it is of this kind."""
        if not isinstance(self.question, kind):
            raise G14.rules_out(f"Nobody is asking {self.me.name} that")
        return self.question

    def target(self, who: str | None) -> Combatant:
        """The combatant with this id, if it is seen. The unseen are refused as nobody at all would be (G7, G9)."""
        other = self.state.fighters.get(who or "")
        if other is None or not (other.id == self.me.id or self.state.space.sees(self.me, other)):
            raise G7.rules_out(f"{self.me.name} sees no such target")
        if (other.marks or self.me.marks) and is_untargetable(self.state, other, self.me.id):
            raise G13.rules_out(f"{other.name} cannot be targeted")
        return other

    def victim(self, who: str | None) -> Combatant:
        """The same as `target`, but it refuses the declarer too."""
        if who == self.me.id:
            raise G7.rules_out(f"{self.me.name} cannot be their own target")
        return self.target(who)

    def beyond(self, other: Combatant, reach: int, what: str, rule: Rule) -> Objections:
        """An objection if `other` is out of reach. `what` names the thing that reaches, as in "the sword"."""
        away = self.state.space.distance(self.me, other) or 0
        if away > reach:
            yield rule.forbids(f"{other.name} is {away} ft away, and the reach of {what} is {reach} ft")

    def name(self, who: str | None) -> str:
        other = self.state.fighters.get(who or "")
        return other.name if other else "somebody unseen"

    def targets(self, *, helping: bool = False) -> FormField:
        """Everybody known, likeliest first: the nearest standing enemy, or if `helping`, the ally who is worst off.

        Those of the wrong side come last, each with a warning. Those who cannot be targeted are left out.
        """
        if helping not in self._targets:
            self._targets[helping] = self._ranked_targets(helping)
        return self._targets[helping]

    def _ranked_targets(self, helping: bool) -> FormField:
        me, vitality, remoteness = self.me, self.system.health.vitality, self.state.space.remoteness
        ranked = [
            (wrong, vitality(one) if helping and not wrong else one.down, remoteness(me, one), place, one)
            for place, one in enumerate(self.state.fighters.values())
            if (helping or one.id != me.id)
            and not ((one.marks or me.marks) and is_untargetable(self.state, one, me.id))
            for wrong in [(one.side == me.side) != helping]
        ]
        ranked.sort()
        choices = tuple([(one.id, one.name) for _, _, _, _, one in ranked])
        warnings = tuple([(one.id, _wrong_side(one.name, helping)) for wrong, _, _, _, one in ranked if wrong])
        return FormField("target", "Target", "target", choices, tried=True, warnings=warnings)

    def wrong_side(self, target: Combatant, *, helping: bool) -> str | None:
        """The warning against harming an ally, or if `helping`, against helping an enemy."""
        return _wrong_side(target.name, helping) if (target.side == self.me.side) != helping else None

    def listed(self, targets: FormField) -> list[Combatant]:
        """The combatants that a target field offers."""
        return [self.state.fighters[str(who)] for who, _ in targets.choices]

    def within(self, targets: FormField, reach: int) -> FormField:
        """The target field with only those who are seen and within reach."""
        if (field := self._within.get((targets, reach))) is not None:
            return field
        space, me, fighters = self.state.space, self.me, self.state.fighters
        choices = [
            choice
            for choice in targets.choices
            if (one := fighters[str(choice[0])]).id == me.id or (space.reaches(me, one, reach) and space.sees(me, one))
        ]
        field = self._within[targets, reach] = narrowed(targets, tuple(choices))
        return field


def _wrong_side(name: str, helping: bool) -> str:
    return f"{name} is an {'enemy' if helping else 'ally'}."
