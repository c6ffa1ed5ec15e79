"""A weapon's or a limb's attack, from its declaration to its effect (C8, C9, C13, C20 to C22)."""

from typing import Literal

from counterturn_domain.counter_actions.content import Limb, Weapon, armor_of, sheet, weapon_of
from counterturn_domain.counter_actions.melee import Engaged
from counterturn_domain.counter_actions.rolls import attack_roll, doubled, roll_defense
from counterturn_domain.counter_actions.rulebook import C8, C9, C20, C21, C22
from counterturn_domain.dice import parse
from counterturn_domain.engine.events import Judged
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.reactions import reactions
from counterturn_domain.engine.interrupts.triggers import Declaring
from counterturn_domain.engine.mechanics.damage import deal_damage
from counterturn_domain.engine.mechanics.gear import drop, set_gauge
from counterturn_domain.engine.mechanics.rolls import roll, score, total
from counterturn_domain.engine.mechanics.target_checks import target_objections
from counterturn_domain.engine.model.hints import Hint, average, odds
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.rulebook import G18
from counterturn_domain.tussles import TUSSLES, Tussle, win_tussle
from counterturn_domain.values import Value

Effect = Literal["damage", "called_shot", "other"] | Tussle


class AttackSource(Value):
    """What an attack is made with: the item in a hand, or a limb."""

    hand: Hand = "main"
    item: str | None = None
    limb: Limb | None = None

    @classmethod
    def of(cls, one: Combatant, hand: Hand = "main", limb: Limb | None = None) -> "AttackSource":
        if limb is None and (item := one.held(hand)):
            return cls(hand, item.id)
        return cls(limb=limb or ("right_fist" if hand == "main" else "left_fist"))

    @property
    def key(self) -> str:
        return self.item or self.limb or ""

    def find(self, state: Encounter) -> Item | None:
        found = state.item(self.item) if self.item else None
        return found[0] if found else None

    def weapon(self, state: Encounter) -> Weapon:
        item = self.find(state)
        return weapon_of(state, item) if item else _limb(self.key)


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
    reach = 5 if strike.effect in TUSSLES else weapon.range
    yield from target_objections(state, me.id, strike.target, reach, C8, was_down=strike.target_was_down)
    if means.item and AttackSource.of(me, means.hand) != means:
        raise G18.rules_out(f"{me.name} no longer holds the weapon")
    if strike.effect not in TUSSLES:
        yield from weapon_objections(me.held(means.hand) if means.item else None, weapon, strike.bursts)


def begin_attack(play: Play, strike: Strike, *, engages: bool = True) -> Frames:
    """The frames of a declared strike: the reactions to it, and then the roll."""
    who = strike.attacker
    if engages and (strike.effect in TUSSLES or not strike.means.weapon(play.state).ranged):
        play.replace_mark(who, Engaged(strike.target))
    return [*reactions(play, Declaring(play[who], ("attack",))), AttackRoll(strike, who=who)]


class AttackFrame(Frame):
    """The base of the stages of one strike."""

    strike: Strike

    def others(self) -> tuple[str, ...]:
        return (self.strike.target,)


class AttackRoll(AttackFrame, tag="clash"):
    """Rolls the attack and the defense, and decides whether it hits (C8)."""

    def run(self, play: Play) -> Frames:
        strike, state = self.strike, play.state
        if play.fizzles(self.who, "attack", fizzle_objections(state, strike)):
            return ()
        item, weapon = strike.means.find(state), strike.means.weapon(state)
        attack = attack_roll(play, self.who, skill_for(weapon, strike.means.hand), strike.luck)
        if item and strike.effect not in TUSSLES:
            self._spend(play, item, weapon)
        if item and weapon.powered and attack.natural == 1:
            set_gauge(play, self.who, item, "jammed", 1)
            play.emit(Judged(self.who, "jammed", C21.id, strike.target))
            return ()
        critical = strike.effect == "called_shot" or (strike.effect == "damage" and attack.natural == 10)
        return (
            [ApplyHit(strike, critical, who=self.who)]
            if roll_defense(play, attack, strike.target, critical=critical)
            else ()
        )

    def _spend(self, play: Play, item: Item, weapon: Weapon) -> None:
        """Uses up what the attack takes, hit or miss: a round, charges, or the thrown weapon (G15)."""
        if weapon.loading:
            set_gauge(play, self.who, item, "loaded", item.gauges.get("loaded", 0) - 1)
        if charges := charges_for(weapon, self.strike.bursts):
            set_gauge(play, self.who, item, "charges", item.gauges.get("charges", 0) - charges)
        if weapon.thrown:
            drop(play, self.who, item, play[self.strike.target].at)


class ApplyHit(AttackFrame, tag="blow"):
    """Brings about what a hit does: damage, or a specialty's effect (C9, C15)."""

    critical: bool = False

    def run(self, play: Play) -> Frames:
        match self.strike.effect:
            case "damage" | "called_shot":
                self._deal_damage(play)
            case "other":
                pass  # The GM tells what it does.
            case tussle:
                win_tussle(play, tussle, self.who, self.strike.target)
        return ()

    def _deal_damage(self, play: Play) -> None:
        strike = self.strike
        item, weapon = strike.means.find(play.state), strike.means.weapon(play.state)
        dice = doubled(weapon.damage) if self.critical else parse(weapon.damage)
        for extra in (*[weapon.burst_damage] * strike.bursts, item.coat if item else None):
            if extra:
                dice += parse(extra)
        damage = roll(play, self.who, "damage", dice).total
        if item:
            play.change_item(self.who, item, coat=None)
        terms = (C9.term("damage", damage), reduction(play.state, play[strike.target]))
        deal_damage(play, strike.target, terms, source=self.who)


def reduction(state: Encounter, one: Combatant) -> Term:
    """The term by which armor and the GM's modifiers reduce damage (C9)."""
    armor = armor_of(state, one)
    worn = C9.term(armor.name, armor.reduction) if armor else C9.term("armor", 0)
    return C9.term(worn.label, -max(0, total(score(one, "reduction", worn))))
