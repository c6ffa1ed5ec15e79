"""What cards say of the keys and the built-in conditions of `srd5`."""

from collections.abc import Iterable, Iterator

from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.definitions import Ability, Definition
from counterturn_domain.engine.system_parts.cards import Cards
from counterturn_domain.srd5.content import Armor, Weapon
from counterturn_domain.srd5.definitions import Spell
from counterturn_domain.srd5.spell_cards import spell_facts, without_level


class ScoreCards(Cards):
    """The words for weapons and armor, and for the conditions that actions and the map bring."""

    conditions = {
        "prone": "I can only crawl, at 5 ft more a tile, until I stand up for half my speed.",
        "grappled": "I have no speed. The hold ends if I escape, or when the holder cannot act or is parted from me.",
        "surprised": "I lose my first turn, and take no reaction until it has gone by.",
        "dodging": "Until my next turn, attackers whom I see have disadvantage, and my Dexterity saves advantage.",
        "squeezing": "A tile costs me 5 ft more. My attacks and Dexterity saves have disadvantage, and attacks on me "
        "have advantage.",
        "half_cover": "+2 to my AC and my Dexterity saves, whatever the map shows.",
        "three_quarters_cover": "+5 to my AC and my Dexterity saves, whatever the map shows.",
        "no_cover": "I have no cover, whatever the map shows.",
    }
    names = {"guard": "AC", "legendary": "legendary action", "movement": "ft", "spell_dc": "spell DC"}
    steps = {"armors": (None, "armor")}

    def added_to_damage(self, thing: Definition) -> str:
        return f"my {_score(thing)} modifier" if isinstance(thing, Weapon) and thing.to_hit is None else ""

    def spelled_out(self, ability: Ability) -> Ability:
        return without_level(ability)

    def facts(self, known: Content, thing: Definition) -> Iterable[str]:
        match thing:
            case Spell():
                yield from spell_facts(thing)
            case Weapon():
                yield from _weapon(thing)
            case Armor(most_dex=0):
                yield f"My AC is {thing.ac}."
            case Armor():
                limit = f", up to {thing.most_dex}" if thing.most_dex else ""
                yield f"My AC is {thing.ac} + my Dexterity modifier{limit}."


def _score(weapon: Weapon) -> str:
    return "Strength or Dexterity" if weapon.finesse else "Dexterity" if weapon.ranged else "Strength"


def _weapon(weapon: Weapon) -> Iterator[str]:
    added = f"+ my proficiency + my {_score(weapon)} modifier" if weapon.to_hit is None else f"{weapon.to_hit:+}"
    yield f"An attack rolls d20 {added}."
    if weapon.bonus:
        yield f"{weapon.bonus:+} to its attacks and its damage."
    if weapon.hands == 2:
        yield "Two-handed."
    if weapon.versatile:
        yield f"With my other hand empty, it deals {weapon.versatile}."
    if weapon.off_hand:
        yield "Light enough for fighting with two weapons."
    if weapon.thrown:
        yield f"It can be thrown {weapon.thrown} ft."
    if weapon.long_range:
        yield f"With disadvantage, it goes up to {weapon.long_range} ft."
    if weapon.loading:
        yield "It shoots once an action."
