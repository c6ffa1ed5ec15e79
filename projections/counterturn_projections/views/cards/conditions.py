"""Puts a condition's own keys into sentences, as its bearer would say them."""

from collections.abc import Iterator
from dataclasses import replace as changed

from msgspec.structs import replace

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.definitions import ConditionDefinition, ConditionModifier
from counterturn_domain.engine.model.effects import Area
from counterturn_projections.views.cards.effects import everybody_in, luck_word
from counterturn_projections.views.cards.filters import proviso
from counterturn_projections.views.cards.words import ME, Wording, listing, sentence

_FORBIDDEN = {
    "acting": "act",
    "reacting": "react",
    "moving": "move",
    "sustaining": "sustain anything",
    "holding": "hold anybody",
    "targeting_source": "target whoever put this on",
    "attack": "attack",
    "spell": "cast spells",
}
_SPARED = {
    "provoking": "My steps provoke no reactions.",
    "targeted": "Others cannot target me, but for whoever put this on. Areas still catch me.",
}
_MODIFIED = {
    "attack": "my attacks",
    "check": "my checks",
    "damage": "the damage that I deal",
    "healing": "the healing that I give",
    "attacked": "attacks against me",
    "damage_taken": "the damage that I take",
    "healing_taken": "the healing that I get",
}
_SCALED = {"half": "half", "double": "double", "none": "no"}
_RECEIVED = ("attacked", "damage_taken", "healing_taken", "guard")


def condition_facts(words: Wording, condition: ConditionDefinition) -> Iterator[str]:
    """The sentences for all of its keys but `grants`."""
    for modifier in condition.modifiers:
        yield from _modifier(words, modifier)
    barred = [
        _FORBIDDEN.get(one, f"use anything tagged {humanize(one)}") for one in condition.forbids if one not in _SPARED
    ]
    if barred:
        yield f"I cannot {listing(barred, 'or')}."
    yield from (_SPARED[one] for one in condition.forbids if one in _SPARED)
    if condition.immune:
        named = (words.condition(one) if one in words.content.conditions else humanize(one) for one in condition.immune)
        yield f"I am immune to {listing(named)}."
    # Whoever sees this condition reads its card, which must not name a secret one.
    secrets = () if condition.secret else [key for key, it in words.content.conditions.items() if it.secret]
    if included := [words.condition(one) for one in condition.includes if one not in secrets]:
        yield f"It includes {listing(included)}."
    if (aura := condition.aura) and aura.condition not in secrets:
        near = everybody_in(words, Area("around", aura.size, aura.affects))
        yield sentence(f"{near} is under {words.condition(aura.condition)}")
    if condition.light:
        yield f"I shed light for {condition.light} ft."
    if condition.dark_sight:
        yield f"I see {condition.dark_sight} ft in the dark."
    if condition.stacks > 1:
        yield f"It stacks up to {condition.stacks} times."
    if condition.secret:
        yield "Other sides do not see it."


def _modifier(words: Wording, modifier: ConditionModifier) -> Iterator[str]:
    on, test = modifier.on, modifier.only_if
    received = on in _RECEIVED
    roles = {"actor": "the attacker", "subject": ME} if received else {"actor": ME, "subject": "the target"}
    words, what, kinds = changed(words, roles=roles), _MODIFIED.get(on) or f"my {words.name(on)}", ""
    if on == "pool":
        what = f"my {words.name(words.system.economy.pool)} each turn"
    if on == "damage_taken" and test and test.tags:
        kinds, test = "".join(f"{humanize(tag)} " for tag in test.tags), replace(test, tags=())
        what = f"the {kinds}damage that I take"
    needed = proviso(words, test, "the attack" if on in ("attack", "attacked", "guard") else "it")
    tail = f" if {needed}" if needed else ""
    if modifier.amount in ("stacks", "+stacks", "-stacks"):
        yield f"{'-' if modifier.amount == '-stacks' else '+'}1 to {what} for each stack{tail}."
    elif modifier.amount:
        yield f"{words.signed(modifier.amount)} to {what}{tail}."
    if modifier.luck:
        word, many = luck_word(words, modifier.luck), on in ("attack", "check", "attacked")
        verb = ("has", "have")[many] if word.endswith("advantage") else ("is", "are")[many]
        yield sentence(f"{what} {verb} {word}{tail}")
    if modifier.scale and on == "damage_taken":
        yield f"I take {_SCALED[modifier.scale]} {kinds}damage{tail}."
    elif modifier.scale:
        became = {"half": "halved", "double": "doubled", "none": "0"}[modifier.scale]
        yield sentence(f"{what} is {became}{tail}")
