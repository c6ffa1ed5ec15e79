"""The numbers at the head of a monster's stat block, as a sheet."""

import re

from counterturn_domain.engine.model.amounts import Scale
from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition, ConditionModifier
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.error_messages import quoted
from counterturn_domain.srd5.bestiary.kit import Kit, card, prompts
from counterturn_domain.srd5.bestiary.records import ArmorClass, Record, score_named
from counterturn_domain.srd5.bestiary.wording import KINDS, TILES, all_of, id_of, pattern
from counterturn_domain.srd5.content import Sheet

_CRAWL = 10
"""A monster that walks no more feet than this goes by its best speed."""
_SUBTYPES = ("elf", "demon", "devil")
_PHYSICAL = ["bludgeoning", "piercing", "slashing"]
_OF_MUNDANE_ARMS = pattern(
    "(TYPE(?:(?:,? and |, )TYPE)*)(?: damage)? from non-?magical (?:weapons|attacks)"
    "(?: (?:that aren't|not made with) (silver|adamantine)(?:ed)?(?: weapons)?)?"
)


def _feet(written: object) -> int:
    found = re.match(r"\s*(\d{1,3})(?![\d.,])", str(written))
    return int(found[1]) if found else 0


def speeds(record: Record) -> dict[str, int]:
    """Its speeds in feet, by the way of moving."""
    return {way: feet for way, written in record.speed.items() if (feet := _feet(written))}


def speed_of(record: Record) -> int:
    """The one speed that its sheet has: that at which it walks, unless it hardly does."""
    known = speeds(record)
    return walk if (walk := known.get("walk", 0)) > _CRAWL else max(known.values(), default=0)


def sheet_of(kit: Kit) -> Sheet:
    """The monster's sheet, without its entries. The traits that its numbers need are added to the kit."""
    record = kit.record
    if (size := id_of(record.size)) not in TILES:
        raise ValueError(f"its size must be one of {', '.join(TILES)}, not {quoted(record.size)}")
    bonuses = [(*one.proficiency.index.rpartition("saving-throw-")[1:], one.value) for one in record.proficiencies]
    kinds = [kind for kind in KINDS if kind in (record.type or "").lower()] + [
        it for it in _SUBTYPES if it == record.subtype
    ]
    kit.traits += map(kit.marker, kinds)
    immune = _defenses(kit, "Damage Immunities", record.damage_immunities, "none")
    return Sheet(
        id=record.index,
        name=record.name,
        side="foes",
        size=TILES[size],
        speed=speed_of(record),
        ac=_armor_class(kit),
        hp=record.hit_points,
        hit_dice=record.hit_dice or None,
        str=record.strength,
        dex=record.dexterity,
        con=record.constitution,
        int=record.intelligence,
        wis=record.wisdom,
        cha=record.charisma,
        proficiency=record.proficiency_bonus,
        saves={score: bonus for save, name, bonus in bonuses if save and (score := score_named(name))},
        skills={id_of(name.removeprefix("skill-")): bonus for save, name, bonus in bonuses if not save},
        dark_sight=max(_feet(record.senses.get(sense)) for sense in ("darkvision", "blindsight", "truesight")),
        resistant=_defenses(kit, "Damage Resistances", record.damage_resistances, "half"),
        vulnerable=_defenses(kit, "Damage Vulnerabilities", record.damage_vulnerabilities, "double"),
        immune=(*immune, *(condition.index for condition in record.condition_immunities)),
        legendary_actions=3 if record.legendary_actions else 0,
        notes=card(_notes(record)),
    )


def _notes(record: Record) -> str:
    """What the GM may want to know, and a sheet has no key for."""
    moving = ", ".join(f"{way} {feet} ft" for way, feet in speeds(record).items())
    senses = ", ".join(f"{sense.replace('_', ' ')} {str(far).rstrip('.')}" for sense, far in record.senses.items())
    others = () if isinstance(record.armor_class, int) else record.armor_class[1:]
    lines = {
        "Speed": moving + " (hovers)" * (record.speed.get("hover") is True),
        "Senses": senses,
        "Other armor classes": ", ".join(map(_in_words, others)),
        "Other forms": ", ".join(form.index for form in record.forms),
    }
    said = (f"{label}: {line}." for label, line in lines.items() if line)
    return " ".join((f"{record.size} {record.type or 'creature'}.", *said))


def _in_words(armor: ArmorClass) -> str:
    causes = [one.index.replace("-", " ") for one in (armor.condition, armor.spell, *armor.armor) if one]
    return f"{armor.value} ({', '.join(causes) or armor.type})"


def _armor_class(kit: Kit) -> int:
    """The first that is listed. One that holds under a condition is a trait."""
    if isinstance(listed := kit.record.armor_class, int):
        return listed
    usual, *others = listed
    for other in others:
        if other.condition and (more := other.value - usual.value):
            under = Filter(me=CreatureFilter(has=other.condition.index))
            change = ConditionModifier(on="guard", amount=more, only_if=under)
            kit.give(ConditionDefinition(name=f"armor while {other.condition.index}", modifiers=(change,)))
    return usual.value


def _defenses(kit: Kit, title: str, phrases: tuple[str, ...], scale: Scale) -> tuple[str, ...]:
    """A sheet's words for a list of damages. One that has no word becomes a trait, or else is left to the GM."""
    words: list[str] = []
    for phrase in (" ".join(phrase.lower().replace("’", "'").split()) for phrase in phrases):
        if pattern("TYPE").fullmatch(phrase):
            words.append(phrase)
        elif phrase == "damage from spells":
            words.append("spell")
        elif (found := _OF_MUNDANE_ARMS.fullmatch(phrase)) and sorted(all_of("TYPE", found[1])) == _PHYSICAL:
            words.append(f"nonmagical_non{found[2]}" if found[2] else "nonmagical")
        elif found:
            kit.give(ConditionDefinition(name=title, text=phrase, modifiers=(_against_mundane(found, scale),)))
        else:
            kit.give(Ability(name=title, text=phrase, effects=prompts(phrase)))
            kit.leave(title)
    return tuple(words)


def _against_mundane(found: re.Match[str], scale: Scale) -> ConditionModifier:
    kinds = tuple(Filter(tags=(kind,)) for kind in dict.fromkeys(all_of("TYPE", found[1])))
    past = tuple(Filter(tags=(tag,)) for tag in ("magical", "spell", found[2]) if tag)
    test = Filter(tags=("attack",), alternatives=kinds, negated=Filter(alternatives=past))
    return ConditionModifier(on="damage_taken", scale=scale, only_if=test)
