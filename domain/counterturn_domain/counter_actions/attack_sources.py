"""What an attack is made with, and what keeps it from being made (C8, C20 to C22)."""

from functools import lru_cache
from typing import Literal

from counterturn_domain.counter_actions.content import Weapon, sheet, weapon_of
from counterturn_domain.counter_actions.limbs import bare_limb
from counterturn_domain.counter_actions.rulebook import C8, C20, C21, C22
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.mechanics.attempts.attack_results import weapon_tags
from counterturn_domain.engine.mechanics.target_checks import target_objections
from counterturn_domain.engine.model.hints import Hint, average, odds
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Item
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.rulebook import G18
from counterturn_domain.engine.system_parts.attacks import Means
from counterturn_domain.tussles import TUSSLES, Tussle
from counterturn_domain.values import Value

Effect = Literal["damage", "called_shot", "other"] | Tussle


class AttackSource(Value):
    """What an attack is made with: the item in a hand, or a limb."""

    hand: Hand = "main"
    item: str | None = None
    limb: str | None = None

    @classmethod
    def of(cls, one: Combatant, hand: Hand = "main", limb: str | None = None) -> "AttackSource":
        if limb is None and (item := one.held(hand)):
            return cls(hand, item.id)
        return cls(limb=limb or bare_limb(one, hand))

    @property
    def key(self) -> str:
        return self.item or self.limb or ""

    def find(self, state: Encounter) -> Item | None:
        found = state.item(self.item) if self.item else None
        return found[0] if found else None

    def weapon(self, state: Encounter) -> Weapon:
        item = self.find(state)
        return weapon_of(state, item) if item else _limb(self.key)

    def tags(self, state: Encounter) -> tuple[str, ...]:
        weapon = self.weapon(state)
        return weapon_tags(weapon, ranged=weapon.ranged, held=self.item is not None)


@lru_cache(maxsize=256)
def _limb(key: str) -> Weapon:
    return Weapon(name=humanize(key), damage="1d4", skill="martial_arts")


class Strike(Value):
    """One declared attack, as the frames that resolve it carry it."""

    attacker: str
    target: str
    means: AttackSource
    effect: Effect = "damage"
    bursts: int = 0
    luck: tuple[Term, ...] = ()
    target_was_down: bool = False
    ability: Means | None = None
    """What it is made with, if that is no weapon or limb."""

    def is_melee(self, state: Encounter) -> bool:
        return self.effect in TUSSLES or not self.means.weapon(state).ranged


def weapon_objections(item: Item | None, weapon: Weapon, bursts: int = 0, *, loads_itself: bool = False) -> Objections:
    """What keeps a weapon from firing, or from bursting."""
    if bursts and (weapon.ranged or not weapon.powered or not weapon.burst_damage):
        raise C22.rules_out(f"The {weapon.name} has no bursts")
    if item is None:
        return
    if item.gauges.get("loaded") == 0 and not loads_itself:
        yield C20.forbids(f"The {weapon.name} is empty")
    if charges := charges_for(weapon, bursts):
        if item.gauges.get("jammed"):
            yield C21.forbids(f"The {weapon.name} is jammed")
        if (left := item.gauges.get("charges", 0)) < charges:
            yield C22.forbids(f"The {weapon.name} needs {charges} of its charges for that, and has {left}")


def charges_for(weapon: Weapon, bursts: int) -> int:
    return int(weapon.powered) if weapon.ranged else bursts


def skill_for(weapon: Weapon, hand: Hand) -> str:
    """The skill that an attack adds (C8)."""
    return "off_hand" if hand == "off" else weapon.used_with


def attack_hint(me: Combatant, weapon: Weapon, hand: Hand = "main", bursts: int = 0) -> Hint:
    """The bot's hint for an attack with this weapon on a middling defense."""
    skill = sheet(me).skills.get(skill_for(weapon, hand), 0)
    worth = odds(skill - 1, 10) * (average(weapon.damage) + bursts * average(weapon.burst_damage))
    return Hint("attack", worth, weapon.range, limited=weapon.thrown or bool(charges_for(weapon, bursts)))


def fizzle_objections(state: Encounter, strike: Strike) -> Objections:
    """Why a strike can no longer be made, after others have reacted to it (G18)."""
    means, me = strike.means, state.fighters[strike.attacker]
    weapon = means.weapon(state)
    reach = strike.ability.reach if strike.ability else 5 if strike.effect in TUSSLES else weapon.range
    yield from target_objections(state, me.id, strike.target, reach, C8, was_down=strike.target_was_down)
    if means.item and AttackSource.of(me, means.hand) != means:
        raise G18.rules_out(f"{me.name} no longer holds the weapon")
    if strike.effect not in TUSSLES:
        yield from weapon_objections(me.held(means.hand) if means.item else None, weapon, strike.bursts)
