"""What a combatant can attack with, and what each way of attacking adds and deals (S7, S11, S12)."""

from msgspec.structs import replace

from counterturn_domain.dice import parse
from counterturn_domain.engine.mechanics.attempts.attack_results import weapon_tags
from counterturn_domain.engine.mechanics.gear import carried, distinct, is_natural, loose_weapons
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Combatant, Encounter, Item
from counterturn_domain.engine.rule import Term
from counterturn_domain.srd5.attack_abilities import melee_abilities
from counterturn_domain.srd5.content import Sheet, Weapon, content, modifier, proficiency, sheet
from counterturn_domain.srd5.rulebook import S7
from counterturn_domain.srd5.states import bears_any, held_by
from counterturn_domain.values import Value

UNARMED = "unarmed"
_UNARMED = Weapon(name="unarmed strike", damage="1", type="bludgeoning")
_UNNAMED = Weapon(name="weapon", damage="1")
_MIDDLING_AC = 14


def at_hand(state: Encounter, one: Combatant) -> list[Item]:
    """The weapons that a combatant need not draw: those that it holds, and its natural ones."""
    natural = [item for item in carried(one, "weapon", "stowed") if is_natural(state, item)]
    return [*carried(one, "weapon", "main", "off"), *natural]


def hands_in_use(state: Encounter, one: Combatant) -> int:
    """Those that hold a weapon, a shield or a creature. A two-handed weapon takes both only to attack with."""
    shield = isinstance(one.sheet, Sheet) and one.sheet.shield
    return len(loose_weapons(state, one)) + shield + len(held_by(state, one))


def states_an_attack(stats: Sheet) -> bool:
    return (stats.attack_bonus, stats.damage, stats.damage_type, stats.extra_damage) != (None,) * 4


class Wielding(Value):
    """One way of attacking with one weapon, or with none."""

    item: str | None = None
    what: str | None = None
    """The id of the weapon's definition."""
    thrown: bool = False
    both_hands: bool = False
    off_hand: bool = False
    """Whether it is the attack of a bonus action with a second weapon."""
    stated: bool = False
    """Whether it is the attack for which the sheet gives figures of its own."""

    @classmethod
    def of(
        cls, state: Encounter, one: Combatant, item: Item | None, *, thrown: bool = False, off_hand: bool = False
    ) -> "Wielding":
        stats = sheet(one)
        stated = states_an_attack(stats) and (item and item.what) == stats.main_hand
        if item is None:
            return cls(stated=stated)
        weapon = content(state).weapons[item.what]
        gripped = weapon.versatile is not None and not thrown and hands_in_use(state, one) <= 1
        return cls(item.id, item.what, thrown, gripped or weapon.hands == 2, off_hand, stated)

    @classmethod
    def usual(cls, state: Encounter, one: Combatant) -> "Wielding":
        """How a combatant usually attacks: with the first weapon at hand, or else unarmed."""
        return cls.of(state, one, next(iter(at_hand(state, one)), None))

    def weapon(self, state: Encounter) -> Weapon:
        return content(state).weapons[self.what] if self.what else _UNNAMED if self.stated else _UNARMED

    def is_ranged(self, state: Encounter) -> bool:
        return self.thrown or self.weapon(state).ranged

    def normal_range(self, state: Encounter) -> int:
        return self.weapon(state).thrown if self.thrown else self.weapon(state).range

    def reach(self, state: Encounter) -> int:
        """The farthest that it goes."""
        return max(self.normal_range(state), self.weapon(state).long_range * self.is_ranged(state))

    def tags(self, state: Encounter) -> tuple[str, ...]:
        weapon = self.weapon(state)
        holds = {"finesse": weapon.finesse, "thrown": self.thrown, "two_handed": self.both_hands}
        holds |= {"off_hand": self.off_hand, self.what or "": bool(self.what)}
        plain = weapon_tags(weapon, ranged=self.is_ranged(state), held=self.stated or self.what is not None)
        return (*plain, *(tag for tag, so in holds.items() if so))

    def attack_terms(self, state: Encounter, one: Combatant) -> tuple[Term, ...]:
        weapon = self.weapon(state)
        if self.stated and (bonus := sheet(one).attack_bonus) is not None:
            return (S7.term("attack bonus", bonus),)
        if weapon.to_hit is not None:
            return (S7.term(weapon.name, weapon.to_hit + weapon.bonus),)
        trained = S7.term("proficiency", proficiency(sheet(one)))
        return _score_term(weapon, sheet(one)), trained, S7.term(weapon.name, weapon.bonus)

    def damage_type(self, state: Encounter, one: Combatant) -> str | None:
        return (sheet(one).damage_type if self.stated else None) or self.weapon(state).type

    def damage(self, state: Encounter, one: Combatant) -> str:
        if self.stated and (whole := sheet(one).damage):
            return whole
        weapon = self.weapon(state)
        return (weapon.versatile if self.both_hands else None) or weapon.damage

    def extra_damage(self, one: Combatant) -> str | None:
        """The dice that a hit deals besides, of the sheet's `extra_damage_type`."""
        return sheet(one).extra_damage if self.stated else None

    def damage_terms(self, state: Encounter, one: Combatant) -> tuple[Term, ...]:
        if self.stated and sheet(one).damage:
            return ()
        weapon = self.weapon(state)
        score = _score_term(weapon, sheet(one))
        if weapon.to_hit is not None:
            score = replace(score, value=0)
        elif self.off_hand and not bears_any(state, one, "two_weapon_fighting"):
            score = replace(score, value=min(0, score.value))
        return score, S7.term(weapon.name, weapon.bonus)

    def hint(self, state: Encounter, one: Combatant) -> Hint:
        """What the bot may expect of it against a middling AC."""
        bonus = sum(term.value for term in self.attack_terms(state, one))
        damage = parse(self.damage(state, one)).average + sum(term.value for term in self.damage_terms(state, one))
        if extra := self.extra_damage(one):
            damage += parse(extra).average
        chance = min(0.95, max(0.05, (21 + bonus - _MIDDLING_AC) / 20))
        return Hint("attack", chance * max(0, damage), self.normal_range(state), limited=self.thrown)


def _score_term(weapon: Weapon, stats: Sheet) -> Term:
    strength, dexterity = S7.term("Strength", modifier(stats, "str")), S7.term("Dexterity", modifier(stats, "dex"))
    if weapon.finesse:
        return dexterity if dexterity.value > strength.value else strength
    return dexterity if weapon.ranged else strength


def melee_weapons(state: Encounter, one: Combatant) -> list[Item]:
    return [item for item in distinct(at_hand(state, one)) if not content(state).weapons[item.what].ranged]


def melee_reaches(state: Encounter, one: Combatant) -> dict[str, int]:
    """The reach of each of a combatant's melee weapons at hand and melee abilities, by id, or else of its arm."""
    weapons = {item.what: state.content.weapons[item.what].range for item in melee_weapons(state, one)}
    return weapons | melee_abilities(state, one) or {UNARMED: _UNARMED.range}


def melee_reach(state: Encounter, one: Combatant) -> int:
    return max(melee_reaches(state, one).values())
