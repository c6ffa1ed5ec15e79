"""A monster's spellcasting: its numbers, and those of its spells that the starter set has."""

from msgspec.structs import replace

from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.srd5.bestiary.entries import usage_of
from counterturn_domain.srd5.bestiary.kit import Kit, card, prompts
from counterturn_domain.srd5.bestiary.records import Entry, KnownSpell, Spellcasting, score_named
from counterturn_domain.srd5.bestiary.wording import id_of
from counterturn_domain.srd5.content import Sheet


def with_spellcasting(kit: Kit, stats: Sheet, entry: Entry, casting: Spellcasting) -> Sheet:
    """The sheet with a trait's spells. Those that cannot be linked share one prompt, which costs the action."""
    score = score_named(casting.ability.index)
    fits = score is not None and (stats.casting is None or (stats.casting, stats.spell_dc) == (score, casting.dc))
    linked = {
        id_of(it.name): it
        for it in casting.spells
        if fits and _is_plain(kit, it) and id_of(it.name) not in stats.spells
    }
    others = [spell.name for spell in casting.spells if id_of(spell.name) not in linked]
    if others or not linked or "*" in entry.desc:
        text = f"{entry.desc} (Left to you, with any slot: {', '.join(others)}.)" if others else entry.desc
        kit.give(
            Ability(name=entry.name, text=card(entry.desc), tags=("spell",), pay={"action": 1}, effects=prompts(text))
        )
        kit.leave(entry.name)
    if not fits:
        return stats
    usages = {id: spell.usage or usage_of(entry) for id, spell in linked.items()}
    innate = {id: usage.times or 0 if usage else 0 for id, usage in usages.items() if usage or not casting.slots}
    return replace(
        stats,
        casting=score,
        spell_dc=casting.dc,
        spell_attack=stats.spell_attack if casting.modifier is None else casting.modifier,
        caster_level=casting.level or stats.caster_level,
        slots=tuple(casting.slots.get(level, 0) for level in range(1, max(casting.slots, default=0) + 1))
        or stats.slots,
        spells=(*stats.spells, *linked),
        innate=stats.innate | innate,
    )


def _is_plain(kit: Kit, spell: KnownSpell) -> bool:
    """Whether the starter set has a spell, and the monster casts it as anybody does."""
    counted = spell.usage is None or spell.usage.type == "at will" or spell.usage.times is not None
    return id_of(spell.name) in kit.shelf.starter.spells and counted and not spell.notes
