"""Turns each of a monster's actions, traits and reactions into abilities, and prompts for what is not understood."""

import re
from itertools import pairwise

from msgspec.structs import replace

from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition, Uses
from counterturn_domain.engine.model.effects import Use
from counterturn_domain.engine.model.filters import Filter
from counterturn_domain.srd5.bestiary.attacks import EFFECTS, read_attack
from counterturn_domain.srd5.bestiary.clauses.natures import NATURES
from counterturn_domain.srd5.bestiary.clauses.traits import OPENERS, SEQUELS
from counterturn_domain.srd5.bestiary.kit import Kit, card, prompts
from counterturn_domain.srd5.bestiary.leftovers import at_its_moment, rest_for_gm, unread_from
from counterturn_domain.srd5.bestiary.plans import ME, all_hold, effects_of
from counterturn_domain.srd5.bestiary.reading import Grammar, Reading
from counterturn_domain.srd5.bestiary.records import Entry, Usage
from counterturn_domain.srd5.bestiary.routines import read_routines
from counterturn_domain.srd5.bestiary.wording import key_of, pattern

_OPENERS = Grammar(OPENERS, NATURES)
_TRAITS = Grammar(_OPENERS, SEQUELS, EFFECTS)
_IN_A_NAME = re.compile(r" ?\((?:costs ([1-9]) actions?|recharge ([2-6])(?: ?[-–] ?6)?|([1-9])/day)\)", re.IGNORECASE)
_OPTIONS_FOLLOW = pattern("SELF uses one of the following [a-z ]+")
_OPTION = re.compile(r"^\W*([^.\n]{1,60})\.\W* (.+)$", re.MULTILINE)
_TAKES_BACK = re.compile(r"\b(?:instead|otherwise|unless|automatically)\b")
"""Words by which a sentence may change what earlier ones mean."""
_MOST_OPTIONS = 6


def usage_of(entry: Entry) -> Usage | None:
    """How often an entry can be used, be that a key or a part of its name."""
    _, recharge, daily = found.groups() if (found := _IN_A_NAME.search(entry.name)) else (None, None, None)
    if entry.usage or not (recharge or daily):
        return entry.usage
    return Usage("recharge on roll", min_value=int(recharge)) if recharge else Usage("per day", times=int(daily or 1))


def _base(kit: Kit, entry: Entry, pool: str | None) -> Ability:
    """An entry's ability as far as its name and its usage tell."""
    name, usage = _IN_A_NAME.sub("", entry.name).strip() or entry.name, usage_of(entry)
    cost = int(found[1] or 1) if (found := _IN_A_NAME.search(entry.name)) else 1
    tags = (f"{key_of(name)}_action", *["magical"] * bool(re.search(r"\bmagically\b|\b(?:this|a) magic", entry.desc)))
    base = Ability(name=name, text=card(entry.desc), tags=tags, pay={pool: cost} if pool else {})
    match usage:
        case Usage(type="per day", times=int(times)):
            return replace(base, uses=Uses(times, "day"))
        case Usage(type="recharge on roll", dice="1d6", min_value=int(least)):
            return replace(base, recharge=least)
        case Usage(type="recharge after rest"):
            return replace(base, uses=Uses(1, "rest" if "short" in usage.rest_types else "day"))
        case Usage() if usage.type != "at will":
            kit.leave(entry.name)
            kit.give(Ability(name=f"{name}, its limit"[:100], effects=prompts(f"Its use is limited: {usage.type}.")))
    return base


def add_actions(kit: Kit) -> None:
    """Adds the actions, and then the legendary ones. A Multiattack is read last, and listed first."""
    several = [entry for entry in kit.record.actions if key_of(entry.name) == "multiattack"]
    for entry in (entry for entry in kit.record.actions if entry not in several):
        ways = _abilities(kit, entry, _base(kit, entry, "action"))
        kit.actions.setdefault(key_of(entry.name), []).extend(map(kit.give, ways))
    routines = [way for entry in several for way in _abilities(kit, entry, _base(kit, entry, "action"))]
    kit.abilities[:0] = map(kit.define, routines)
    for entry in kit.record.legendary_actions:
        base = _base(kit, entry, "legendary")
        if key_of(base.name) in kit.actions:
            base = replace(base, name=f"{base.name}, legendary"[:100])
        kit.give_all(_abilities(kit, entry, base))


def _abilities(kit: Kit, entry: Entry, base: Ability) -> list[Ability]:
    """The abilities that one action becomes: several if it can be taken in several ways."""
    sentences = kit.uniform(entry.desc)
    if attacks := read_attack(kit, entry, base):
        return attacks
    opening, _, rest = entry.desc.strip().partition("\n")
    if _OPTIONS_FOLLOW.fullmatch(kit.uniform(opening)[0]) and (choice := _one_of(kit, entry, base, rest)):
        return [choice]
    routines, understood = read_routines(kit, sentences, base)
    if routines and understood == len(sentences):
        return routines
    if routines:
        kit.leave(entry.name)
        asks = rest_for_gm(kit, entry.desc, unread_from(entry.desc, understood))
        return [replace(routine, effects=(*routine.effects, *asks)) for routine in routines]
    return [_described(kit, entry, base)]


def _one_of(kit: Kit, entry: Entry, base: Ability, text: str) -> Ability | None:
    """An action that offers named options, a line each, which share its uses."""
    lines = [_OPTION.fullmatch(line.strip()) for line in text.splitlines() if line.strip()]
    options = [(line[1], line[2]) for line in lines if line]
    if not 1 < len(options) == len(lines) <= _MOST_OPTIONS:
        return None
    ids = []
    for name, desc in options:
        option = Ability(name=name, text=card(desc), tags=base.tags)
        ids.append(kit.define(_described(kit, replace(entry, desc=desc), option)))
    return replace(base, effects=(Use(one_of=tuple(ids)),))


def _described(kit: Kit, entry: Entry, base: Ability) -> Ability:
    """An action that is neither an attack nor a routine. What is certain of it runs, and the GM is asked the rest."""
    sentences = kit.uniform(entry.desc)
    reading, understood = EFFECTS.read(lambda: Reading(kit, base), sentences)
    certain = reading.plans and reading.is_whole(unfinished=understood < len(sentences))
    if not certain or any(map(_TAKES_BACK.search, sentences[understood:])):
        reading, understood = Reading(kit, base), 0
    ability = _finished(reading, entry)
    if understood == len(sentences):
        return ability
    kit.leave(entry.name)
    asks = rest_for_gm(kit, entry.desc, unread_from(entry.desc, understood))
    return replace(ability, effects=(*ability.effects, *asks))


def _finished(reading: Reading, entry: Entry) -> Ability:
    effects = effects_of(reading.plans, reading.kit, reading.ability.name, entry.desc)
    return replace(reading.ability, only_if=all_hold(reading.needs), effects=effects)


def add_trait(kit: Kit, entry: Entry, pool: str | None = None) -> None:
    """Adds a trait, or a reaction that is paid from `pool`. Each rule that it states is read apart."""
    base, sentences = _base(kit, entry, pool), kit.uniform(entry.desc)
    starts = [place for place, sentence in enumerate(sentences) if not place or _opens_anew(sentence)]
    unread: list[str] = []
    for start, end in pairwise([*starts, len(sentences)]):
        reading, understood = _TRAITS.read(lambda: Reading(kit, base), sentences[start:end])
        certain = _OPENERS.opens(sentences[start]) and reading.is_whole()
        if not certain or not understood or any(map(_TAKES_BACK.search, sentences[start + understood : end])):
            unread += sentences[start:end]
            continue
        unread += sentences[start + understood : end]
        if reading.plans:
            ability = _finished(reading, entry)
            kit.give(replace(ability, automatic=False) if pool else ability)
        if reading.modifiers or not (reading.plans or reading.extras):
            kit.give(ConditionDefinition(name=base.name, text=base.text, modifiers=tuple(reading.modifiers)))
        kit.give_all(reading.extras)
    if unread:
        kit.leave(entry.name)
        kit.give(_for_gm(kit, entry, base, unread, partly=len(unread) < len(sentences)))


def _opens_anew(sentence: str) -> bool:
    return _OPENERS.opens(sentence) and not SEQUELS.opens(sentence)


def _for_gm(kit: Kit, entry: Entry, base: Ability, unread: list[str], *, partly: bool) -> Ability:
    """The prompt for a trait or a reaction. A reaction with no known moment is offered when its owner is attacked."""
    first = kit.uniform(entry.desc).index(unread[0])
    asks = rest_for_gm(kit, entry.desc, unread_from(entry.desc, first)) if partly else prompts(entry.desc)
    ability = at_its_moment(replace(base, effects=asks), unread)
    if not base.pay:
        return ability
    attacked = Filter(subject=ME, tags=("attack",))
    return replace(ability, automatic=False, when=ability.when or "rolled", only_if=ability.only_if or attacked)
