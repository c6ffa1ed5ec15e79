"""Whether a filter holds, and what a named number comes to.

The state may be only what a side knows. What that leaves unknown is None, so that an offer can allow for it.
"""

from collections.abc import Iterable, Iterator
from typing import get_args

from counterturn_domain.engine.model.amounts import Amount, Role, read_amount
from counterturn_domain.engine.model.bearing import bears, words_for
from counterturn_domain.engine.model.conditions import Condition, ConditionMark
from counterturn_domain.engine.model.filters import HALF, Bounds, CreatureFilter, Filter, listed
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.runs import feet_run, feet_walked
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system import System

Truth = bool | None

_ROLES: tuple[Role, ...] = get_args(Role)


class Evaluator:
    """Works out filters and amounts in one state, for one owner and occasion."""

    def __init__(self, system: System, state: Encounter, context: Context, side: str | None = None) -> None:
        """`side` is the owner's, for where the owner may have left the encounter."""
        self._system, self._state, self._context = system, state, context
        self._me = state.fighters.get(context.me)
        self._side = self._me.side if self._me else side

    def holds(self, test: Filter | None) -> Truth:
        return True if test is None else _every(self._parts(test))

    def fits(self, test: CreatureFilter | None, who: str | None) -> Truth:
        """Whether a creature passes a test. Nobody passes any."""
        if test is None:
            return True
        one = self._state.fighters.get(who or "")
        return _every(self._creature_parts(test, one)) if one else False

    def flat(self, amount: Amount) -> int | None:
        """What an amount comes to without its dice."""
        read = read_amount(amount)
        values = [None if (value := self.number(name)) is None else sign * value for sign, name in read.names]
        return None if None in values else read.dice.flat + sum(filter(None, values))

    def number(self, name: str) -> int | None:
        """The number of this name. That of a role which nobody fills is 0."""
        context, occasion = self._context, self._context.occasion
        plain = {
            "rank": context.rank,
            "act.rank": occasion.rank,
            "stacks": context.stacks,
            "margin": occasion.margin,
            "amount": occasion.amount,
            "dealt": context.dealt,
            "hits": context.hits,
        }
        if name in plain:
            return plain[name]
        one, key = self._owner_of(name)
        return self._number_of(one, key) if one else 0

    def _owner_of(self, name: str) -> tuple[Combatant | None, str]:
        word, _, key = name.partition(".")
        role = next((it for it in _ROLES if it == word), None)
        return self._state.fighters.get(self._context.who(role) or "") if role and key else None, key

    def _number_of(self, one: Combatant, key: str) -> int | None:
        if key == "size":
            return one.size
        if not one.gauges:
            return None
        if (gauge := gauge_called(self._system, one, key)) in one.gauges:
            return one.gauges[gauge]
        match key:
            case "moved":
                return feet_run(one, self._state.fighters.get(self._facing(one) or ""))
            case "walked":
                return feet_walked(one)
            case "holding":
                others = self._state.fighters.values()
                return sum(any(mark.holder == one.id for mark in other.all(Condition)) for other in others)
            case "wounds":
                return self._most(one, "health") - one.gauges.get(gauge_called(self._system, one, "health"), 0)
        if key in self._state.content.conditions and key not in self._system.checks.names(one):
            return sum(borne.stacks for borne in bears(self._state, one) if borne.id == key)
        return self._system.checks.bonus(one, key)

    def _facing(self, one: Combatant) -> str | None:
        """Whom a creature is dealing with, if anybody."""
        context = self._context
        others = (context.occasion.subject, context.target) if one.id == context.me else (context.me,)
        if one.id == context.occasion.actor and context.occasion.subject:
            others = (context.occasion.subject,)
        return next((who for who in others if who and who != one.id), None)

    def _parts(self, test: Filter) -> Iterator[Truth]:
        context = self._context
        yield set(test.tags) <= set(context.occasion.tags)
        for name, bound, sign in _signed(test.at_least, test.at_most):
            yield self._reaches(self.number(name), self._bound(bound, *self._owner_of(name)), sign)
        yield self.fits(test.me, context.me)
        yield self.fits(test.actor, context.occasion.actor)
        yield self.fits(test.subject, context.occasion.subject)
        yield self.fits(test.target, context.target)
        yield self.fits(test.source, context.source)
        if test.negated:
            yield _negated(self.holds(test.negated))
        if test.alternatives:
            yield _some(map(self.holds, test.alternatives))

    def _creature_parts(self, test: CreatureFilter, one: Combatant) -> Iterator[Truth]:
        state, me = self._state, self._me
        if test.relation:
            mine = "me" if one.id == self._context.me else "ally" if one.side == self._side else "enemy"
            wanted = listed(test.relation)
            roles = {"source": self._context.source, "target": self._context.target}
            yield mine in wanted or any(roles.get(word) == one.id for word in wanted)
        if test.within is not None:
            yield me is not None and state.space.within(me, one, test.within)
        if test.beside:
            near = (it for it in state.fighters.values() if it is not one and state.space.adjacent(one, it))
            yield _some(self.fits(test.beside, it.id) for it in near if not it.down)
        yield from (self._has(one, word) for word in listed(test.has))
        yield from (self._has(one, word, self._context.me) for word in listed(test.has_mine))
        for key, bound, sign in _signed(test.at_least, test.at_most):
            yield self._reaches(self._number_of(one, key), self._bound(bound, one, key), sign)
        if test.negated:
            yield _negated(self.fits(test.negated, one.id))

    def _has(self, one: Combatant, word: str, source: str | None = None) -> Truth:
        """Of another side's creature, it is unknown unless it is plain to see or could not be a secret."""
        content = self._state.content
        if source is None and word in (flags := {"down": one.down, "dead": one.dead, "hidden": one.hidden}):
            return flags[word]
        for mark in one.all(ConditionMark):
            holder = mark.holder if isinstance(mark, Condition) else None
            if word in words_for(content, mark.name) and (source is None or source in (mark.source, holder)):
                return True
        if one.gauges:
            return False
        if source is None:
            return False if word in self._system.conditions else None
        secrets = (name for name, definition in content.conditions.items() if definition.secret)
        return None if any(word in words_for(content, name) for name in secrets) else False

    def _bound(self, bound: Amount, one: Combatant | None, key: str) -> float | None:
        if bound != HALF:
            return self.flat(bound)
        if one is None or not one.gauges:
            return None if one else 0
        return self._most(one, key) / 2

    def _most(self, one: Combatant, key: str) -> int:
        gauge, meters = gauge_called(self._system, one, key), self._system.meters(self._state, one)
        return next((meter.most for meter in meters if meter.key == gauge and meter.most is not None), 0)

    @staticmethod
    def _reaches(value: int | None, bound: float | None, sign: int) -> Truth:
        return None if value is None or bound is None else sign * (value - bound) >= 0


def gauge_called(system: System, one: Combatant, word: str) -> str:
    """The gauge that a word stands for: `pool` is the main pool, and `health` that of the main part of a body."""
    if word == "health":
        return system.health.gauge(one)
    return system.economy.pool if word == "pool" and word not in one.gauges else word


def _signed(at_least: Bounds, at_most: Bounds) -> Iterator[tuple[str, Amount, int]]:
    yield from ((name, bound, 1) for name, bound in at_least.items())
    yield from ((name, bound, -1) for name, bound in at_most.items())


def _negated(truth: Truth) -> Truth:
    return None if truth is None else not truth


def _every(truths: Iterable[Truth]) -> Truth:
    result: Truth = True
    for truth in truths:
        if truth is False:
            return False
        result = result and truth
    return result


def _some(truths: Iterable[Truth]) -> Truth:
    return _negated(_every(map(_negated, truths)))
