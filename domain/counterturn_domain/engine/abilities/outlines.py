"""What follows from an ability's effects before it is used: what it has to be aimed at, and what it is good for."""

from collections.abc import Iterator

from msgspec.structs import replace

from counterturn_domain.engine.abilities.intents import Intent, intent_of
from counterturn_domain.engine.abilities.reacting.chances import AbilityKey
from counterturn_domain.engine.model import effects as fx
from counterturn_domain.engine.model.amounts import Amount
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.content_cache import per_content
from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition
from counterturn_domain.engine.model.filter_names import numbers_named, with_inner
from counterturn_domain.engine.model.filters import CreatureFilter, Filter, listed
from counterturn_domain.engine.system_parts.attacks import LONGEST_MELEE
from counterturn_domain.values import Value

_ON_NOBODY = (fx.Change, fx.Cancel, fx.AskGm, fx.Summon, fx.Zone)


class Outline(Value, kw_only=True):
    """One ability, as it is written and in the shared keys alone, with what follows from its effects."""

    written: Ability
    ability: Ability
    tags: tuple[str, ...]
    area: fx.Area | None
    """Its own area, whose creatures are its targets."""
    aimed_area: fx.Area | None
    """The area that its declaration aims: its own, or else that of an effect if it takes no target."""
    takes_target: bool
    takes_tile: bool
    """Whether it may name a tile for somebody to go to, or to appear on."""
    reach: int
    intent: Intent | None
    """What it means for its targets, as far as its effects tell."""
    wounds: bool
    """Whether it attacks or damages its targets."""
    heals: bool
    only_heals: bool
    """Whether it does nothing but heal them, and put on its `conditions`."""
    only_applies: bool
    """Whether it does nothing but put on conditions that gain nothing by being put on again."""
    lays_zone: bool
    conditions: tuple[str, ...]
    """Those that it puts on its targets."""
    opens_with: fx.Attack | None
    """Its first effect, if that is its only attack and needs no weapon. The two are then declared as one."""
    attacks: bool
    by_weapon: bool
    """Whether all that it does to its target is to attack with the weapon in hand, so that it reaches as that does."""

    @property
    def is_aimed(self) -> bool:
        """Whether it has to be pointed at a creature or a tile."""
        return self.takes_target or (self.aimed_area is not None and self.aimed_area.shape != "around")

    @property
    def declared_tags(self) -> tuple[str, ...]:
        """Its own tags, and those of the attack that is declared along with it."""
        attack = ("attack", *self.opens_with.tags) if self.opens_with else ()
        if attack and not {"melee", "ranged"} & {*attack, *self.tags}:
            attack += ("melee" if self.reach <= LONGEST_MELEE else "ranged",)
        return (*attack, *self.tags)


@per_content
def _outlines(content: Content) -> dict[AbilityKey, Outline]:
    """The cache of `outline_of`, which every menu asks many times."""
    return {}


def definition(content: Content, key: AbilityKey) -> Ability:
    """A spell, an ability or an item as it is written."""
    section, name = key
    return (content.spells if section == "spells" else content.items if section == "items" else content.abilities)[name]


def is_defined(content: Content, key: AbilityKey) -> bool:
    """Whether there is such a spell, ability or item. The GM may have removed one that is still running."""
    section, name = key
    return name in {"spells": content.spells, "abilities": content.abilities, "items": content.items}.get(section, {})


def key_of_used(content: Content, name: str) -> AbilityKey:
    """What `use` or `grants` means by an id: the ability if there is one, and otherwise the spell."""
    return "abilities" if name in content.abilities else "spells", name


def outline_of(content: Content, key: AbilityKey) -> Outline:
    if key not in (known := _outlines(content)):
        known[key] = _outlined(content, definition(content, key), is_spell=key[0] == "spells")
    return known[key]


def _outlined(content: Content, written: Ability, *, is_spell: bool) -> Outline:
    ability = written.expanded()
    area = fx.Area("burst", ability.area) if isinstance(ability.area, int) else ability.area
    area = area and replace(area, affects=area.affects or ability.affects)
    direct = [one for one in ability.effects if _aims_at_target(content, one)]
    takes_target = area is None and bool(direct or names_target(ability.only_if) or _is_left_to_the_gm(ability))
    inner_area = None if takes_target else next(_areas(content, ability.effects), None)
    felt = list(_felt_by_others(content, ability.effects))
    # Whatever comes after a move is done from wherever that has led.
    from_here = [] if direct and _moves_before(ability.effects, direct[0]) else direct
    return Outline(
        written=written,
        ability=ability,
        tags=(*("spell",) * is_spell, *ability.tags),
        area=area,
        aimed_area=area or inner_area,
        takes_target=takes_target,
        takes_tile=any(map(_places_somebody, fx.flattened(ability.effects))),
        reach=min(ability.range, max((_reach(content, one, ability) for one in from_here), default=ability.range)),
        intent=intent_of(content, ability, felt),
        wounds=any(isinstance(one, fx.Attack | fx.Damage) for one in felt),
        heals=any(isinstance(one, fx.Heal) for one in felt),
        only_heals=all(map(_heals_or_applies, ability.effects)) and any(map(_mends, felt)),
        only_applies=bool(ability.effects) and all(_applies_for_good(content, one) for one in ability.effects),
        lays_zone=any(isinstance(one, fx.Zone) for one in felt),
        conditions=tuple(one.condition for one in felt if isinstance(one, fx.Apply)),
        opens_with=None if area else _sole_attack(ability),
        attacks=any(isinstance(one, fx.Attack) for one in felt),
        by_weapon=bool(from_here) and all(_is_by_weapon(content, one) for one in from_here),
    )


def _is_left_to_the_gm(ability: Ability) -> bool:
    """Whether only the GM can tell what it does to its target. With none named, that is its owner."""
    asks = [isinstance(one, fx.AskGm) and one.to == "target" for one in ability.effects]
    return not asks or (ability.when is None and (all(asks) or (any(asks) and ability.affects is not None)))


def names_target(test: Filter | None) -> bool:
    """Whether a filter says anything of the target."""
    return any(it.target for it in with_inner(test)) or any(it.startswith("target.") for it in numbers_named(test))


def _names_target(amounts: tuple[Amount, ...]) -> bool:
    return any("target." in str(amount).lower() for amount in amounts)


def _picks_target(test: CreatureFilter | None) -> bool:
    """Whether a test tells the target from other creatures."""
    return test is not None and (
        "target" in listed(test.relation) or any(map(_picks_target, (test.negated, test.beside)))
    )


def _used(content: Content, effect: fx.AnyEffect) -> list[Outline]:
    choices = effect.choices if isinstance(effect, fx.Use) else ()
    return [outline_of(content, key_of_used(content, name)) for name in choices]


def _aims_at_target(content: Content, effect: fx.AnyEffect) -> bool:
    if names_target(effect.only_if) or _names_target(effect.amounts()):
        return True
    if isinstance(effect.to, fx.Area) and _picks_target(effect.to.affects):
        return True
    if isinstance(effect, fx.Use):
        return effect.to == "target" and any(one.takes_target for one in _used(content, effect))
    if isinstance(effect, fx.Change):
        return effect.target == "target"
    return effect.to == "target" and not isinstance(effect, _ON_NOBODY)


def _moves_before(effects: fx.Effects, effect: fx.AnyEffect) -> bool:
    return any(isinstance(one, fx.Move) for one in effects[: effects.index(effect)])


def _sole_attack(ability: Ability) -> fx.Attack | None:
    first, *rest = ability.effects or (None,)
    several = ability.targets > 1 or (ability.per_rank and ability.per_rank.targets)
    if several or any(isinstance(one, fx.Attack | fx.Use) for one in rest) or not isinstance(first, fx.Attack):
        return None
    return first if first.using and (first.to, first.times, first.only_if) == ("target", 1, None) else None


def _is_by_weapon(content: Content, effect: fx.AnyEffect) -> bool:
    used = _used(content, effect)
    return all(one.by_weapon for one in used) if used else isinstance(effect, fx.Attack) and effect.using is None


def _reach(content: Content, effect: fx.AnyEffect, ability: Ability) -> int:
    """One that only uses others on its target reaches no further than they do."""
    return max((one.reach for one in _used(content, effect)), default=ability.range)


def _areas(content: Content, effects: fx.Effects) -> Iterator[fx.Area]:
    """The areas of these effects that have to be aimed."""
    for effect in fx.flattened(effects):
        own = effect.area if isinstance(effect, fx.Zone) else None
        for area in (effect.to, own, *(one.aimed_area for one in _used(content, effect))):
            if isinstance(area, fx.Area) and area.shape != "around":
                yield area


def _places_somebody(effect: fx.AnyEffect) -> bool:
    return isinstance(effect, fx.Summon) or (isinstance(effect, fx.Move) and effect.how in ("walk", "teleport"))


def _felt_by_others(content: Content, effects: fx.Effects) -> Iterator[fx.AnyEffect]:
    """The effects that fall on somebody other than the owner, through every branch and every ability used."""
    for effect in effects:
        if effect.to != "me":
            yield effect
            for branch in (*effect.branches(), *(one.ability.effects for one in _used(content, effect))):
                yield from _felt_by_others(content, branch)


def _mends(effect: fx.AnyEffect) -> bool:
    return isinstance(effect, fx.Heal) and not effect.temporary


def _heals_or_applies(effect: fx.AnyEffect) -> bool:
    return _mends(effect) or (isinstance(effect, fx.Apply) and effect.to == "target")


def _applies_for_good(content: Content, effect: fx.AnyEffect) -> bool:
    if not isinstance(effect, fx.Apply) or effect != fx.Apply(condition=effect.condition):
        return False
    return content.conditions.get(effect.condition, ConditionDefinition()).stacks == 1
