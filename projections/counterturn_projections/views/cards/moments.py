"""Puts a `when` and its `if` into words, such as "I am hit in melee"."""

from dataclasses import replace as changed

from msgspec.structs import replace

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.filters import CreatureFilter, Filter, listed
from counterturn_domain.engine.model.occasions import When
from counterturn_projections.views.cards.filters import creature, is_me, proviso
from counterturn_projections.views.cards.words import ME, Wording, does, whom, whose, with_article

_MANNERS = {"melee": " in melee", "ranged": " at range"}
_HARM: tuple[When, ...] = ("harming", "harmed", "dropping", "dropped")
_TURNS: tuple[When, ...] = ("turn_start", "turn_end")


def at_moment(words: Wording, when: When, test: Filter | None) -> Wording:
    """The wording in which the actor, the subject and what is still open go by this moment's names."""
    test = test or Filter()
    attack = when in ("hit", "missed") or "attack" in test.tags
    anybody = "whoever dealt it" if when in _HARM and not test.actor else "that creature"
    actor = "the attacker" if attack else "the caster" if "spell" in test.tags else anybody
    subject = "the one harmed" if when in _HARM else "the defender" if attack else "its target"
    me = words.role("me")
    roles = {"actor": me if _only_me(test.actor) else actor, "subject": me if _only_me(test.subject) else subject}
    declared = "the attack" if attack else "the spell" if "spell" in test.tags else "the action"
    moments = {"declared": declared, "rolled": "the roll", "leaving": "the move", "dropping": "the fall"}
    return changed(words, roles={**words.roles, **roles}, moment=moments.get(when, "the damage"))


def _only_me(test: CreatureFilter | None) -> bool:
    return test is not None and listed(test.relation) == ("me",)


def happening(words: Wording, when: When, test: Filter | None) -> str:
    """What must happen, as it reads after "when"."""
    test = test or Filter()
    if test.negated and is_me(test.negated.actor) and test.negated == Filter(actor=test.negated.actor):
        test = replace(test, negated=None, actor=replace(test.actor or CreatureFilter(), negated=test.negated.actor))
    actor, actor_left = _named(words, test.actor)
    subject, subject_left = _named(words, test.subject)
    tags = list(test.tags)
    text = _event(when, actor, subject, tags)
    left = replace(test, tags=tuple(tags), actor=actor_left, subject=subject_left)
    rest = proviso(at_moment(words, when, test), left)
    return f"{text} and {rest}" if rest else text


def _named(words: Wording, test: CreatureFilter | None) -> tuple[str, CreatureFilter | None]:
    """The creature's words, which are empty if it may be anybody, and what is still to be said of it."""
    if test and _only_me(test):
        return words.role("me"), replace(test, relation=())
    return creature(words, test) if test else "", None


def _take(tags: list[str], *wanted: str) -> str:
    """Removes these tags, since the sentence is about to say them. Returns the first that was there."""
    found = [tag for tag in wanted if tag in tags]
    tags[:] = [tag for tag in tags if tag not in found]
    return found[0] if found else ""


def _event(when: When, actor: str, subject: str, tags: list[str]) -> str:
    anybody = actor or "a creature"
    if when in _TURNS:
        edge = "starts" if when == "turn_start" else "ends"
        return f"{whose(anybody)} turn {edge}" if anybody.count(" ") < 2 else f"the turn of {anybody} {edge}"
    if when in _HARM:
        return _harm(when, actor, subject, tags)
    match when:
        case "declared" | "rolled" | "hit" | "missed":
            manner = _MANNERS.get(_take(tags, "melee") or _take(tags, "ranged"), "")
            return _deed(when, actor, subject, tags) + manner
        case "leaving":
            return does(anybody, f"be about to step out of {whose(subject or ME)} reach")
        case "appears":
            return does(anybody, "come into sight")
        case "in_reach":
            return does(anybody, "come within reach")
        case "enters":
            return does(anybody, "step in")
    return "a round ends" if when == "round_end" else humanize(when)


def _deed(when: When, actor: str, subject: str, tags: list[str]) -> str:
    anybody, victim = actor or "a creature", whom(subject, actor)
    if when in ("hit", "missed"):
        _take(tags, "attack", "hit" if when == "hit" else "miss")
        if subject and not actor:
            return does(subject, f"be {when}")
        return does(anybody, f"{'hit' if when == 'hit' else 'miss'} {victim}".strip())
    if when == "declared":
        if _take(tags, "spell"):
            return does(anybody, "cast a spell" + f" at {victim}" * bool(victim))
        if _take(tags, "attack"):
            return does(subject, "be attacked") if subject and not actor else does(anybody, f"attack {victim}".strip())
        return does(anybody, "declare an action" + f" against {victim}" * bool(victim))
    kind, against = _take(tags, "attack") or _take(tags, "check"), f" against {victim}" * bool(victim)
    if verdict := _take(tags, "hit") or _take(tags, "miss"):
        attack = "an attack" if not actor else "my attack" if actor == ME else f"an attack by {actor}"
        return f"{attack} would {verdict} {victim}".strip()
    if verdict := _take(tags, "failed") or _take(tags, "passed"):
        return does(anybody, f"{verdict.removesuffix('ed')} {with_article(kind or 'roll')}{against}")
    return does(anybody, f"have rolled {with_article(kind) if kind else 'an attack or a check'}{against}")


def _harm(when: When, actor: str, subject: str, tags: list[str]) -> str:
    anybody = subject or "a creature"
    if when in ("dropping", "dropped"):
        soon = "be about to " * (when == "dropping")
        return does(actor, f"{soon}put {whom(anybody, actor)} down") if actor else does(anybody, f"{soon}go down")
    manner = _MANNERS.get(_take(tags, "melee") or _take(tags, "ranged"), "")
    means = _take(tags, "spell") or _take(tags, "attack")
    damage = " ".join([*map(humanize, tags), "damage"])
    tags.clear()
    soon = "be about to " * (when == "harming")
    if actor and (actor == ME or not subject):
        dealt = f"{soon}deal {damage}" + f" to {whom(subject, actor)}" * bool(subject)
        return does(actor, dealt + (f" with {with_article(means)}" if means else "") + manner)
    by = f"{whose(actor)} {means}" if actor and means else actor or (means and with_article(means))
    return does(anybody, f"{soon}take {damage}" + f" from {by}" * bool(by) + manner)
