"""One combatant's situation, as its side knows it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self, TypeVar

from msgspec.structs import replace

from counterturn_domain.engine.forms import Blank
from counterturn_domain.engine.frames import Frame, How
from counterturn_domain.engine.knowledge import known
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.rulebook import G7, G14
from counterturn_domain.engine.space import distance, sees, within
from counterturn_domain.engine.state import Encounter, Fighter
from counterturn_domain.grid.geometry import steps_between
from counterturn_domain.values import Value

if TYPE_CHECKING:
    from counterturn_domain.engine.system import System

Asked = TypeVar("Asked", bound=Frame)


class Scene(Value):
    system: System
    state: Encounter
    me: Fighter
    how: How
    question: Frame | None = None
    _targets: dict[bool | tuple[Blank, int], Blank] = {}
    """Those that were asked for, since most of a menu's forms have the same few. Only `in_manner` may copy a scene."""

    @classmethod
    def of(cls, system: System, state: Encounter, who: str, how: How, question: Frame | None = None) -> Self:
        me = state.fighters[who]
        return cls(system, known(state, me.side), me, how, question)

    def in_manner(self, how: How) -> Self:
        return self if how == self.how else replace(self, how=how)

    def asked(self, kind: type[Asked]) -> Asked:
        if not isinstance(self.question, kind):
            raise G14.rules_out(f"Nobody is asking {self.me.name} that")
        return self.question

    def target(self, who: str | None) -> Fighter:
        """G7, G9: the unseen are refused in the same words as nobody at all."""
        other = self.state.fighters.get(who or "")
        if other is None or not (other.id == self.me.id or sees(self.state, self.me, other)):
            raise G7.rules_out(f"{self.me.name} sees no such target")
        return other

    def victim(self, who: str | None) -> Fighter:
        if who == self.me.id:
            raise G7.rules_out(f"{self.me.name} cannot be their own target")
        return self.target(who)

    def beyond(self, other: Fighter, reach: int, what: str, rule: Rule) -> Objections:
        away = distance(self.state, self.me.tiles, other.tiles) or 0
        if away > reach:
            yield rule.forbids(f"{other.name} is {away} ft away, and {what} reaches {reach} ft")

    def name(self, who: str | None) -> str:
        other = self.state.fighters.get(who or "")
        return other.name if other else "somebody unseen"

    def targets(self, *, kindly: bool = False) -> Blank:
        """Everybody known, likeliest first: the nearest standing enemy, or if `kindly`, oneself and allies."""
        if (blank := self._targets.get(kindly)) is None:
            me = self.me
            ranked = [
                ((one.side == me.side) != kindly, one.down and not kindly, steps_between(one.at, me.at), place, one)
                for place, one in enumerate(self.state.fighters.values())
                if kindly or one.id != me.id
            ]
            choices = tuple([(rank[-1].id, rank[-1].name) for rank in sorted(ranked)])
            blank = self._targets[kindly] = Blank("target", "Target", "target", choices, tried=True)
        return blank

    def within(self, targets: Blank, reach: int) -> Blank:
        """Those of the choices that pass `target` and `beyond`."""
        if (blank := self._targets.get((targets, reach))) is None:
            state, me, fighters = self.state, self.me, self.state.fighters
            choices = [
                choice
                for choice in targets.choices
                if (one := fighters[str(choice[0])]).id == me.id
                or (within(state, me, one.tiles, reach) and sees(state, me, one))
            ]
            blank = self._targets[targets, reach] = replace(targets, choices=tuple(choices))
        return blank
