"""Puts an `if` into words."""

from collections.abc import Iterator

from msgspec.structs import replace

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.amounts import Amount
from counterturn_domain.engine.model.filters import HALF, CreatureFilter, Filter, listed
from counterturn_projections.views.cards.words import ME, Wording, does, listing, whom, whose

_RELATIONS = {"me": "me", "ally": "an ally", "enemy": "an enemy", "source": "its source", "target": "the target"}
_TAGS = {
    "attack": "an attack",
    "spell": "a spell",
    "ability": "an ability",
    "check": "a check",
    "hit": "a hit",
    "miss": "a miss",
    "melee": "in melee",
    "ranged": "at range",
}


def creature(words: Wording, test: CreatureFilter | None, anybody: str = "a creature") -> str:
    """A creature that passes the test, such as "an enemy within 60 ft"."""
    if test is None:
        return anybody
    relations = listed(test.relation)
    if relations == ("me",) and test == CreatureFilter(relation=test.relation):
        return ME
    noun = listing((_RELATIONS[one] for one in sorted(relations, key=lambda one: one == "me")), "or") or anybody
    if is_me(test.negated):
        noun, test = noun if relations else "another creature", replace(test, negated=None)
    near = "" if test.within is None else f" within {test.within} ft"
    rest = listing(does("", fact).lstrip() for fact in _facts(words, replace(test, relation=(), within=None)))
    return f"{noun}{near}{f' that {rest}' if rest else ''}"


def is_me(test: CreatureFilter | None) -> bool:
    """Whether the test asks for the owner, and for nothing else."""
    return test is not None and listed(test.relation) == ("me",) and test == CreatureFilter(relation=test.relation)


def proviso(words: Wording, test: Filter | None, it: str = "it") -> str:
    """All that must hold, as it reads after "if". `it` stands for what is happening."""
    return listing(_clauses(words, test, it)) if test else ""


def _clauses(words: Wording, test: Filter, it: str) -> Iterator[str]:
    if test.tags:
        yield f"{it} is {_tags(test.tags)}"
    for bounds, side in ((test.at_least, "at least"), (test.at_most, "at most")):
        yield from (f"{words.number(name)} is {side} {_bound(words, bound)}" for name, bound in bounds.items())
    for role, one in _creatures(test):
        yield _of_creature(words, words.role(role), one)
    if test.negated:
        yield _denied(words, test.negated, it)
    if test.alternatives:
        yield "either " + " or ".join(proviso(words, one, it) or "anything happens" for one in test.alternatives)


def _creatures(test: Filter) -> list[tuple[str, CreatureFilter]]:
    roles = {"me": test.me, "actor": test.actor, "subject": test.subject, "target": test.target, "source": test.source}
    return [(role, one) for role, one in roles.items() if one is not None]


def _of_creature(words: Wording, who: str, test: CreatureFilter) -> str:
    facts = [does(who, fact) for fact in _facts(words, test)]
    return listing([*facts[:1], *(fact.removeprefix(f"{who} ") for fact in facts[1:])])


def _denied(words: Wording, test: Filter, it: str) -> str:
    """The opposite of a filter. One that says a single thing takes a plain "not"."""
    match _creatures(test):
        case [(role, _)] if test == Filter(**{role: CreatureFilter()}):  # type: ignore[arg-type]
            return f"there is no {role}"
        case [(role, one)] if test == Filter(**{role: one}):  # type: ignore[arg-type]
            return _of_creature(words, words.role(role), CreatureFilter(negated=one))
    said = proviso(words, test, it)
    for verb in (" is ", " am "):
        if said.count(verb) == 1 and " and " not in said and " or " not in said and " that " not in said:
            return said.replace(verb, f"{verb}not ")
    return f"it is not so that {said}" if said else ""


def _tags(tags: tuple[str, ...]) -> str:
    return listing(_TAGS.get(tag, humanize(tag)) for tag in tags)


def _bound(words: Wording, bound: Amount) -> str:
    return "half" if bound == HALF else words.amount(bound)


def _facts(words: Wording, test: CreatureFilter) -> Iterator[str]:
    """Each thing that must be so of a creature, starting with a verb in its plain form."""
    if relations := listed(test.relation):
        yield f"be {listing((_RELATIONS[one] for one in relations), 'or')}"
    if test.within is not None:
        yield f"be within {test.within} ft"
    if test.beside is not None:
        yield f"be beside {whom(creature(words, test.beside, 'somebody'))}"
    for key in listed(test.has):
        kind = key if key in ("down", "hidden") else words.content.sentences.kinds.get(key)
        yield f"be {kind}" if kind else f"be under {words.condition(key)}"
    for key in listed(test.has_mine):
        yield f"be under {whose(ME)} {words.condition(key)}"
    for bounds, side, more in ((test.at_least, "at least", "more"), (test.at_most, "at most", "less")):
        for key, bound in bounds.items():
            if key == "moved":
                yield f"have just walked {side} {_bound(words, bound)} ft in a straight line"
            elif key == "walked":
                yield f"have walked {side} {_bound(words, bound)} ft this turn"
            elif key == "holding":
                yield f"have hold of {side} {_bound(words, bound)}"
            elif key == "wounds":
                yield f"have lost {side} {_bound(words, bound)} health"
            elif key in words.content.conditions:
                yield f"be under {words.condition(key)} {_bound(words, bound)} times or {more}"
            elif key == "size":
                yield f"be of size {_bound(words, bound)} or {more}"
            else:
                yield f"be at {_bound(words, bound)} {words.name(key)} or {more}"
    if test.negated is not None and (facts := list(_facts(words, test.negated))):
        plain = [fact.removeprefix("be ") if fact.startswith("be ") else f"one to {fact}" for fact in facts]
        yield f"be not {'both ' * (len(plain) > 1)}{listing(plain)}".replace("be not not ", "be ")
