"""Makes the summary on a card from any definition's data."""

import re
from collections.abc import Iterator
from dataclasses import replace as changed

from msgspec.structs import replace

from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model import effects as kinds
from counterturn_domain.engine.model.content import Content, Supply, Weapon
from counterturn_domain.engine.model.definitions import (
    USUAL_RANGE,
    Ability,
    ConditionDefinition,
    Definition,
    Gear,
    PerRank,
)
from counterturn_domain.engine.model.effects import Area
from counterturn_domain.engine.system import System
from counterturn_projections.views.cards.conditions import condition_facts
from counterturn_projections.views.cards.effects import everybody_in, told
from counterturn_projections.views.cards.filters import creature, proviso
from counterturn_projections.views.cards.moments import at_moment, happening
from counterturn_projections.views.cards.words import ME, Wording, counted, ground, listing, sentence, times, whom

_PERIODS = {
    "turn": "a turn",
    "round": "a round",
    "encounter": "an encounter",
    "rest": "between rests",
    "day": "a day",
    "ever": "in all",
}
_AIMLESS = (kinds.Change, kinds.Cancel, kinds.AskGm, kinds.Summon, kinds.Use, kinds.Zone)
"""The effects that say nothing of a target."""


def summary(system: System, content: Content, thing: Definition) -> str:
    """What a definition does, in whole sentences. It need not be in `content`, which only names what it refers to."""
    words = Wording(system, content)
    own = list(system.cards.facts(content, thing))
    match thing:
        case Weapon():
            added = system.cards.added_to_damage(thing)
            harm = " ".join(filter(None, (thing.damage, added and f"+ {added}", humanize(thing.type or ""))))
            natural = ["It is a part of me, so it cannot be dropped."] * thing.natural
            said = [f"Deals {harm} damage, within {thing.range} ft.", *own, *natural, *_tags(thing)]
        case Ability():
            ability = system.cards.spelled_out(thing)
            free = thing.effects and not (ability.when or any(ability.pay.values()) or isinstance(thing, Supply))
            said = [*_ability(words, ability), *own, *(["Costs nothing."] if free else [])]
        case ConditionDefinition():
            said = [*condition_facts(words, thing), *_granted(words, thing), *own, *_tags(thing)]
        case _:
            said = own
    if isinstance(thing, Gear | Supply) and thing.traits:
        said.append(f"Gives me {listing(map(words.condition, thing.traits))}.")
    if isinstance(thing, Gear | Supply) and thing.light:
        said.append(f"While it is lit, it sheds light for {thing.light} ft.")
    return " ".join(said)


def _granted(words: Wording, condition: ConditionDefinition) -> Iterator[str]:
    """An automatic ability is told in full, since it is what the condition does. Any other has a card of its own."""
    usable = []
    for key in condition.grants:
        ability = words.content.abilities.get(key) or words.content.spells.get(key)
        if ability is not None and ability.automatic:
            yield from _ability(words, ability.expanded())
        else:
            usable.append(words.ability(key))
    if usable:
        yield f"I can use {listing(usable)}."


def _ability(words: Wording, ability: Ability) -> Iterator[str]:
    area = Area("burst", ability.area) if isinstance(ability.area, int) else ability.area
    opening = ""
    if ability.when:
        opening = f"When {' or '.join(happening(words, when, ability.only_if) for when in ability.moments)}, "
        words = at_moment(words, ability.when, ability.only_if)
    words = changed(words, roles={**words.roles, "target": _target(words, ability, area)})
    optional = ability.when is not None and not ability.automatic
    if opening and (not ability.effects or (optional and ability.effects[0].only_if)):
        yield sentence(f"{opening}I {'may ' * optional}use this")
        opening, optional = "", False
    yield from told(words, ability.effects, opening, optional=optional)
    if not ability.when and (needed := proviso(words, ability.only_if)):
        yield f"Only if {needed}."
    yield from _aim(words, ability, area)
    if price := words.payment(ability.pay):
        yield f"Costs {price}."
    if ability.per_rank:
        yield _ranks(words, ability, ability.per_rank)
    elif ability.rank != 1:
        yield f"Rank {ability.rank}."
    if ability.uses:
        yield sentence(f"{times(ability.uses.count)} {_PERIODS[ability.uses.per]}")
    if ability.recharge:
        faces = {5: "5 or 6", 6: "6"}.get(ability.recharge, f"{ability.recharge} or more")
        yield f"Once spent, it comes back on a {faces}, on a d6 rolled as my turn starts."
    yield from _tags(ability)


def _tags(thing: Weapon | Ability | ConditionDefinition) -> Iterator[str]:
    """Leaves out a tag that only repeats its name, which is there for other definitions to find it by."""
    name = re.findall(r"[^\W_]+", thing.name.lower().replace("'", ""))
    if tags := [humanize(tag) for tag in thing.tags if tag.split("_") not in (name, [*name, "action"])]:
        yield f"Counts as {listing(tags)}."


def _target(words: Wording, ability: Ability, area: Area | None) -> str:
    """The words for whom an effect reaches if it names nobody."""
    if area:
        return everybody_in(words, replace(area, affects=area.affects or ability.affects))
    if ability.when and ability.automatic:
        return words.role("subject" if words.role("actor") == ME and ability.when in ("hit", "missed") else "actor")
    return "each target" if ability.targets > 1 or (ability.per_rank and ability.per_rank.targets) else "the target"


def _aim(words: Wording, ability: Ability, area: Area | None) -> Iterator[str]:
    aimed = any(one.to == "target" and not isinstance(one, _AIMLESS) for one in ability.effects)
    if area and area.shape in ("burst", "square"):
        yield f"{'Centered' if aimed else f'The area is {ground(area)}, centered'} within {ability.range} ft."
    elif area and not aimed:
        yield f"The area is {ground(area)}."
    elif not area and aimed and not ability.automatic:
        kind = (
            f", {'each ' * (ability.targets > 1)}{whom(creature(words, ability.affects))}," if ability.affects else ""
        )
        reach = _reach(ability)
        if ability.targets > 1:
            repeats = ", and one can be picked more than once" * ability.repeated
            yield f"Up to {ability.targets} targets{kind} within {reach}{repeats}."
        else:
            yield (
                f"One target{kind} within {reach}."
                if kind
                else f"{'Range' if reach[0].isdigit() else 'Within'} {reach}."
            )
    elif not area and ability.affects and ability.effects:
        yield f"It affects only {whom(creature(words, ability.affects))}."


def _reach(ability: Ability) -> str:
    """One that only attacks its target with the weapon in hand reaches no further than that does."""
    on_target = [one for one in ability.effects if one.to == "target" and not isinstance(one, _AIMLESS)]
    moves = any(isinstance(one, kinds.Move) for one in ability.effects)
    if moves or not all(isinstance(one, kinds.Attack) and not one.using for one in on_target):
        return f"{ability.range} ft"
    return "my weapon's reach" + f", and {ability.range} ft at most" * (ability.range != USUAL_RANGE)


def _ranks(words: Wording, ability: Ability, step: PerRank) -> str:
    gains = [words.amount(step.dice) if step.dice else "", counted(step.targets, "targets") * bool(step.targets)]
    adds = f" and adds {listing(gains)}" if any(gains) else ""
    more = words.payment(step.pay or dict.fromkeys(list(ability.pay)[-1:], 1)) or "nothing"
    return f"Each rank above {ability.rank}, up to {step.most}, costs {more} more{adds}."
