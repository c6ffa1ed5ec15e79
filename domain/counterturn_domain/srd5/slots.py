"""Spell slots, and the uses of innate spells (S26)."""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.outlines import outline_of
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system_parts.casting import Casting
from counterturn_domain.srd5.content import Sheet, sheet
from counterturn_domain.srd5.definitions import HIGHEST_LEVEL, Spell


def slot_gauge(level: int) -> str:
    return f"level_{level}_slot"


def innate_gauge(spell: str) -> str:
    return f"innate_{spell}"


def casting_gauges(stats: Sheet) -> dict[str, int]:
    """A fresh caster's slots, and its uses of the innate spells that have a limit."""
    slots = {slot_gauge(level): count for level, count in enumerate(stats.slots, 1) if count}
    return slots | {innate_gauge(spell): uses for spell, uses in stats.innate.items() if uses}


class SlotCasting(Casting):
    """A spell takes its `pay`, and a slot of the level at which it is cast."""

    def due(self, scene: Scene, ability: Ability, rank: int) -> dict[str, int]:
        if not isinstance(ability, Spell):
            return super().due(scene, ability, rank)
        if (innate := _innate_price(scene, ability, rank)) is not None:
            return ability.pay | innate
        return ability.pay | {slot_gauge(rank): 1} if rank else dict(ability.pay)

    def with_ample_means(self, stats: common.Sheet) -> common.Sheet:
        return replace(stats, slots=(4,) * HIGHEST_LEVEL)

    def ranks_left(self, scene: Scene, ability: Ability) -> list[int] | None:
        if not isinstance(ability, Spell):
            return None
        levels = range(ability.rank, HIGHEST_LEVEL + 1) if ability.rank else ()
        left = [level for level in levels if scene.me.gauges.get(slot_gauge(level))]
        if not left or _innate_price(scene, ability, ability.rank) is not None:
            return sorted({ability.rank, *left})
        return left


def _innate_price(scene: Scene, spell: Spell, rank: int) -> dict[str, int] | None:
    """What it takes to cast a spell innately. None if it is not innate, or if its uses are gone and a slot will do."""
    me, content = scene.me, scene.state.content
    for key, uses in sheet(me).innate.items() if rank == spell.rank else ():
        if key in content.spells and outline_of(content, ("spells", key)).ability == spell:
            if not uses:
                return {}
            if me.gauges.get(innate_gauge(key)) or not any(sheet(me).slots):
                return {innate_gauge(key): 1}
    return None
