"""Says in a sentence which part of an ability's `if` did not hold."""

from collections.abc import Iterator

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.model.amounts import Amount, Role
from counterturn_domain.engine.model.filters import CreatureFilter, Filter, listed
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Encounter

_RELATIONS = {
    "me": "its owner",
    "ally": "an ally",
    "enemy": "an enemy",
    "source": "the one who put it on",
    "target": "the target",
}
_NUMBERS = {"amount": "the damage", "act.rank": "the rank", "margin": "the margin", "moved": "straight run"}
_NOBODY: dict[Role, str] = {"actor": "Nobody in sight did it", "subject": "It was aimed at nobody in sight"}


class UnmetFilter:
    """Tries a filter's keys one at a time. `known` is the state that the evaluator reads, which gives the names."""

    def __init__(self, evaluator: Evaluator, known: Encounter, context: Context) -> None:
        self._evaluator, self._known, self._context = evaluator, known, context

    def reason(self, test: Filter | None) -> str:
        text = next(self._reasons(test or Filter()), "its condition did not hold")
        return text[:1].upper() + text[1:]

    def _reasons(self, test: Filter) -> Iterator[str]:
        roles: dict[Role, CreatureFilter | None] = {
            "subject": test.subject, "actor": test.actor, "me": test.me, "target": test.target, "source": test.source,
        }  # fmt: skip
        for role, wanted in roles.items():
            if wanted is not None:
                yield from self._about(role, wanted)
        if lacking := [humanize(tag) for tag in test.tags if tag not in self._context.occasion.tags]:
            yield f"that did not count as {' or as '.join(f'“{tag}”' for tag in lacking)}"
        for name, bound in test.at_least.items():
            if self._fails(Filter(at_least={name: bound})):
                yield f"{self._number(name)} was less than {self._bound(bound)}"
        for name, bound in test.at_most.items():
            if self._fails(Filter(at_most={name: bound})):
                yield f"{self._number(name)} was more than {self._bound(bound)}"
        if self._fails(Filter(negated=test.negated)):
            yield "that is a case which it leaves out"
        if self._fails(Filter(alternatives=test.alternatives)):
            yield ", and ".join(dict.fromkeys(next(self._reasons(one), "") for one in test.alternatives))

    def _about(self, role: Role, test: CreatureFilter) -> Iterator[str]:
        one = self._known.fighters.get(self._context.who(role) or "")
        if one is None:
            yield _NOBODY.get(role, f"it had no {role} in sight")
            return
        parts = self._creature_parts(test)
        yield from (one.name + text for part, text in parts if self._evaluator.fits(part, one.id) is False)

    def _creature_parts(self, test: CreatureFilter) -> Iterator[tuple[CreatureFilter, str]]:
        """Each key as a filter of its own, with what follows the name of a creature that fails it."""
        relations = " or ".join(_RELATIONS[one] for one in listed(test.relation))
        yield CreatureFilter(relation=test.relation), f" is not {relations}"
        yield CreatureFilter(within=test.within), f" was not within {test.within} ft"
        yield CreatureFilter(beside=test.beside), " was not beside anybody who counts"
        for word in listed(test.has):
            yield CreatureFilter(has=word), f" was not {humanize(word)}"
        for word in listed(test.has_mine):
            yield CreatureFilter(has_mine=word), f" was not {humanize(word)} by its owner"
        for key, bound in test.at_least.items():
            yield CreatureFilter(at_least={key: bound}), f"'s {self._number(key)} was less than {self._bound(bound)}"
        for key, bound in test.at_most.items():
            yield CreatureFilter(at_most={key: bound}), f"'s {self._number(key)} was more than {self._bound(bound)}"
        yield CreatureFilter(negated=test.negated), " is one whom it leaves out"

    def _fails(self, part: Filter) -> bool:
        return self._evaluator.holds(part) is False

    def _number(self, name: str) -> str:
        role, _, key = name.partition(".")
        owner = "its owner" if role == "me" else f"the {role}"
        return _NUMBERS.get(name) or (f"{owner}'s {self._number(key)}" if key else humanize(name))

    def _bound(self, bound: Amount) -> str:
        return self._number(bound) if isinstance(bound, str) else str(bound)
