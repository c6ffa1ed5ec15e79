"""The fields and the warnings of an ability's form: its targets, its area and its rank."""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.casting.area_fields import AreaChoices
from counterturn_domain.engine.abilities.casting.listed_areas import caught_field, is_listed
from counterturn_domain.engine.abilities.casting.payment import most_targets, price_of, rank_for
from counterturn_domain.engine.abilities.outlines import Outline
from counterturn_domain.engine.abilities.reacting.chances import Chance
from counterturn_domain.engine.forms import FormField, humanize
from counterturn_domain.engine.mechanics.healing import nothing_to_heal
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.rulebook import G14
from counterturn_domain.engine.scene import Scene


def affordable_ranks(scene: Scene, ability: Ability) -> list[int]:
    """An ability's own rank, and each higher one that can be paid for."""
    if left := scene.system.casting.ranks_left(scene, ability):
        return left if ability.per_rank else left[:1]
    ranks = [ability.rank]
    for rank in range(ability.rank + 1, ability.highest_rank + 1):
        price = price_of(scene, ability, rank)
        pools = scene.system.economy.due(scene, price.pools)
        if any(price.objections(scene, G14)) or any(due > scene.me.gauges[pool] for pool, due in pools.items()):
            break
        ranks.append(rank)
    return ranks


def label_of(scene: Scene, ability: Ability, rank: int, *, with_rank: bool) -> str:
    """The name on its button, with what it takes from other gauges than the pools."""
    price = price_of(scene, ability, rank).gauges_in_words()
    return (
        ability.name.capitalize()
        + f", {scene.state.content.sentences.rank} {rank}" * with_rank
        + f" ({price})" * bool(price)
    )


def fields_at(scene: Scene, outline: Outline, ranks: list[int]) -> tuple[FormField, ...]:
    """Its aim, and a choice among these ranks, unless the number of targets decides that."""
    ability, aiming = outline.ability, aiming_fields(scene, outline, ranks[-1])
    if len(ranks) == 1 or (ability.per_rank and ability.per_rank.targets):
        return aiming
    prices = tuple([_price_in_words(scene, ability, rank) for rank in ranks])
    choices = tuple([(rank, f"{rank}: {price}") for rank, price in zip(ranks, prices, strict=True)])
    return *aiming, FormField("rank", scene.state.content.sentences.rank.capitalize(), "choice", choices, prices=prices)


def _price_in_words(scene: Scene, ability: Ability, rank: int) -> str:
    price = price_of(scene, ability, rank)
    pools = None if scene.state.phase == "exploring" else scene.system.economy.price_tag(scene, price.pools)
    parts = pools, price.gauges_in_words()
    return ", ".join(filter(None, parts)) or "free"


def aims_at_a_tile(scene: Scene, outline: Outline) -> bool:
    """Whether it has an area that is aimed on the map."""
    return (area := outline.aimed_area) is not None and area.shape != "around" and not is_listed(scene, outline)


def aiming_fields(scene: Scene, outline: Outline, rank: int) -> tuple[FormField, ...]:
    """What there is to aim, at this rank."""
    area, ability = outline.aimed_area, outline.ability
    if area is not None and is_listed(scene, outline):
        return (field,) if (field := caught_field(scene, outline, area)).choices else ()
    if area is not None:
        if area.shape == "around":
            return ()
        return (scene.remembered(("area", id(outline)), lambda it: AreaChoices(it, outline, area).field()),)
    if not outline.takes_target:
        return ()
    field = _ranked_targets(scene, outline)
    if (most := most_targets(ability, rank)) == 1 or (scene.how == "readied" and outline.intent == "harm"):
        return (field,)
    label = f"Targets, up to {most}"
    if most > ability.targets and not (ability.per_rank and ability.per_rank.dice):
        label += f" (more than {ability.targets} cost more)"
        prices = (_price_in_words(scene, ability, rank_for(ability, count)) for count in range(1, most + 1))
        field = replace(field, prices=tuple(prices))
    return (replace(field, name="targets", label=label, kind="targets", least=1, most=most, repeats=ability.repeated),)


def _ranked_targets(scene: Scene, outline: Outline) -> FormField:
    """The likeliest comes first. In answer to something, that is whoever it concerns."""
    field = scene.targets(helping=outline.intent != "harm")
    if outline.intent is None and outline.ability.effects:
        field = replace(field, warnings=(), deliberate=True)
    if not isinstance(scene.question, Chance):
        return field
    likely, warned = likely_target(scene, outline), dict(field.warnings)
    if likely in warned:
        return field
    return replace(field, choices=tuple(sorted(field.choices, key=lambda one: one[0] != likely)), deliberate=False)


def likely_target(scene: Scene, outline: Outline) -> str | None:
    """Whom an ability goes at if no target is named: the other party to what it answers, or else its owner.

    Help that is chosen goes to whichever party is on the owner's side, and harm is never aimed at the owner.
    """
    me, chance = scene.me, scene.question
    if not isinstance(chance, Chance):
        return None if outline.intent == "harm" else me.id
    parties = [one for one in (chance.other_party(), chance.reacts_to().subject) if one in scene.state.fighters]
    if outline.intent == "help" and scene.how != "automatic":
        parties = [one for one in parties if one and scene.state.fighters[one].side == me.side]
    return next(iter(parties), None if outline.intent == "harm" and scene.how != "automatic" else me.id)


def form_warning(scene: Scene, outline: Outline, *, lands: bool) -> str | None:
    """What is doubtful about an ability, wherever it is aimed."""
    if not outline.ability.effects:
        return f"{outline.ability.name.capitalize()} does nothing by the rules, so its effect is for the GM to tell."
    if (area := outline.aimed_area) is None or is_listed(scene, outline):
        return None
    choices = AreaChoices(scene, outline, area)
    if scene.how == "readied":
        return choices.readied_warning()
    mistake = choices.warning_at(scene.me.at) if area.shape == "around" else None
    return (choices.nobody_to_catch() or mistake) if lands else None


def wasted_on(scene: Scene, outline: Outline, target: Combatant) -> str | None:
    """Why an ability would do nothing for this target."""
    adds = bool(outline.conditions) and any(not has(target, name) for name in outline.conditions)
    if outline.only_heals:
        return None if adds or target.side != scene.me.side else nothing_to_heal(scene.system, target)
    if outline.only_applies and not adds:
        return f"{target.name} is {humanize(outline.conditions[0])} already."
    if outline.intent == "harm" and target.down:
        return f"{target.name} is {'dead' if target.dead else 'down'} already."
    return None
