"""From a declared attack to its end: reactions, the defense, the dice, the blow, and the counter (A10 to A18)."""

from collections.abc import Iterable
from typing import Self

from counterturn_domain.action_points.body import armor
from counterturn_domain.action_points.content import PARTS, Part, house
from counterturn_domain.action_points.defenses import (
    Dodge,
    DodgedFrom,
    Parry,
    StrikeAnswer,
    StrikeQuestion,
    dodge_score,
    parry_score,
)
from counterturn_domain.action_points.rulebook import A10, A11, A12, A14, A17, A22
from counterturn_domain.action_points.strike import (
    FollowUp,
    LastAim,
    Strike,
    abilities_of,
    expected_damage,
    fizzle_objections,
    hand_objections,
    struck_with,
    to_damage,
    to_hit,
    weapon_of,
)
from counterturn_domain.dice import parse
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Judged
from counterturn_domain.engine.forms import Form, choice, humanize
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.reactions import Reaction, reactions
from counterturn_domain.engine.interrupts.triggers import Declaring
from counterturn_domain.engine.mechanics.consequences import Inflict
from counterturn_domain.engine.mechanics.damage import deal_damage
from counterturn_domain.engine.mechanics.gear import drop, set_gauge
from counterturn_domain.engine.mechanics.movement import bump, displace
from counterturn_domain.engine.mechanics.rolls import roll, total
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.space import closest_tiles
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Item
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.rulebook import G18
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile, heading, shifted
from counterturn_domain.tussles import win_tussle

D20 = parse("1d20")


class Attacking(Declaring, kw_only=True):
    """The declaration of an attack or a maneuver, which its target may answer."""

    strike: Strike


def begin_attack(play: Play, strike: Strike) -> Frames:
    """The frames of a declared strike: the reactions to it, of which the target's defense leads to the roll."""
    return reactions(play, Attacking(play[strike.attacker], ("attack",), strike=strike))


class Defense(StrikeQuestion, Reaction, tag="defense"):
    """Asks the target how it defends. The attack is rolled after it, whatever the answer."""

    triggers = (Declaring,)
    before_round_one = True
    answers = (Dodge, Parry)
    orders = {"ask": (), "never": (), "parry": (Parry, Dodge), "dodge": (Dodge, Parry)}
    declining = "Don't defend"
    evident = True

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | Objection | None:
        if isinstance(trigger, Attacking) and trigger.strike.target == watcher.id:
            return cls(trigger.strike, who=watcher.id)
        return A10.forbids(f"Only the target of an attack answers it, and {watcher.name} was none")

    def barred(self, play: Play) -> Objections:
        if first(fizzle_objections(play.state, self.strike), play.waived(self.strike.attacker)):
            yield G18.forbids("The attack can no longer be made")

    def wording(self, scene: Scene) -> str:
        strike, attacker = self.strike, scene.name(self.strike.attacker)
        if strike.maneuver:
            return f"{attacker} tries to {strike.maneuver} {'from ' * (strike.maneuver == 'escape')}{scene.me.name}."
        verb, weapon = "counters at" if strike.counter else "attacks", struck_with(scene.state, strike).name
        return f"{attacker} {verb} {scene.me.name}'s {humanize(strike.part or '')} with the {weapon}."

    def then(self, answer: Declaration) -> Frames:
        dodge, parry = (answer.to if isinstance(answer, Dodge) else None), answer if isinstance(answer, Parry) else None
        return [AttackRoll(self.strike, dodge, parry, who=self.strike.attacker)]


class AttackFrame(Frame):
    """The base of the stages of one strike."""

    strike: Strike

    def others(self) -> tuple[str, ...]:
        return (self.strike.target,)


class AttackRoll(AttackFrame, tag="clash"):
    """Rolls the attack, and the parry if there is one, and decides whether it hits."""

    dodge: Tile | None = None
    parry: Parry | None = None

    def run(self, play: Play) -> Frames:
        strike, state = self.strike, play.state
        if play.fizzles(self.who, strike.maneuver or "attack", fizzle_objections(state, strike)):
            return ()
        attack = roll(play, self.who, "attack", D20, *to_hit(state, strike)).total
        self._spend(play)
        if self.parry and (weapon := self.parry.weapon(state, play[strike.target])):
            if roll(play, strike.target, "parry", D20, *parry_score(state, strike, weapon)).total > attack:
                play.emit(Judged(self.who, "parried", A14.id, strike.target))
                return [] if strike.counter else [CounterChance(strike, _hand(weapon), who=strike.target)]
            play.emit(Judged(self.who, "hit", A14.id, strike.target))
            return [ApplyHit(strike, who=self.who)]
        if self.dodge:
            rule, against = A12, dodge_score(state, play[strike.target])
        else:
            rule, against = A11, (A11.term("undefended", house(state).undefended_score),)
        if attack > total(against):
            play.emit(Judged(self.who, "hit", rule.id, strike.target, against))
            return [ApplyHit(strike, who=self.who)]
        play.emit(Judged(self.who, "dodged" if self.dodge else "miss", rule.id, strike.target, against))
        if self.dodge:
            _sidestep(play, strike.target, self.dodge)
        return ()

    def _spend(self, play: Play) -> None:
        """Does what rolling the attack brings about, hit or miss (G15, A7, A16, A20)."""
        strike = self.strike
        if item := play[self.who].held(strike.hand) if strike.weapon else None:
            if "loaded" in item.gauges:
                set_gauge(play, self.who, item, "loaded", item.gauges["loaded"] - 1)
            if weapon_of(play.state, item).kind == "thrown":
                drop(play, self.who, item, play[strike.target].at)
        play.replace_mark(self.who, LastAim(strike.target, strike.part))
        if strike.follows_up and play[self.who].held("off"):
            play.replace_mark(self.who, FollowUp(until=play.state.this_turn))


def _hand(item: Item) -> Hand:
    return "off" if item.slot == "off" else "main"


def _sidestep(play: Play, who: str, to: Tile) -> None:
    me = play[who]
    if not bump(play, who, to) and displace(play, who, to, "dodge"):
        for tile in sorted(set(me.tiles) - set(play[who].tiles)):
            play.mark(who, DodgedFrom(tile, until=me.next_turn("turn_start")))


def shoved_to(shover: Combatant, target: Combatant) -> Tile:
    return shifted(target.at, heading(*closest_tiles(shover, target)))


class ApplyHit(AttackFrame, tag="blow"):
    """Brings about what a hit does: damage, or a maneuver's effect."""

    def run(self, play: Play) -> Frames:
        target = self.strike.target
        match self.strike.maneuver:
            case None:
                self._deal_damage(play)
            case "shove":
                displace(play, target, shoved_to(play[self.who], play[target]), "push")
            case tussle:
                win_tussle(play, tussle, self.who, target)
        return ()

    def _deal_damage(self, play: Play) -> None:
        """Rolls the damage, takes off the part's armor, and adds a special move's conditions (A22, A26)."""
        strike, state = self.strike, play.state
        target, part, abilities = play[strike.target], strike.part or "torso", abilities_of(state, strike)
        damage = roll(play, self.who, "damage", parse(struck_with(state, strike).damage), *to_damage(state, strike))
        stopped = 0 if any(ability.ignore_armor for ability in abilities) else armor(target, part)
        deal_damage(play, target.id, (A22.term("damage", damage.total), A22.term("armor", -stopped)), part, self.who)
        play.schedule(*[Inflict(one.condition, self.who, who=target.id) for one in abilities if one.condition])


class Counter(StrikeAnswer, tag="counter"):
    """Attacks back for nothing, after a parry (A17)."""

    rule = A17
    verb = "counters"
    purposes = ("attack",)

    part: Part = "torso"

    def tags(self, scene: Scene) -> tuple[str, ...]:
        return ("attack",)

    def objections(self, scene: Scene) -> Objections:
        asked = scene.asked(CounterChance)
        if (item := scene.me.held(asked.hand)) is None:
            raise A17.rules_out(f"{scene.me.name} no longer holds the weapon")
        yield from hand_objections(scene.state, scene.me, asked.hand)
        weapon = weapon_of(scene.state, item)
        yield from scene.beyond(scene.victim(asked.strike.attacker), weapon.range, f"the {weapon.name}", A17)

    def reveals(self, scene: Scene) -> bool:
        return True

    def perform(self, play: Play, scene: Scene) -> Frames:
        asked = scene.asked(CounterChance)
        item = scene.me.held(asked.hand)
        weapon = item.id if item else None
        return begin_attack(
            play, Strike(scene.me.id, asked.strike.attacker, self.part, asked.hand, weapon, counter=True)
        )

    def phrase(self, scene: Scene) -> str:
        return f"counters at the {humanize(self.part)}"

    def hint(self, scene: Scene) -> Hint | None:
        weapon = weapon_of(scene.state, scene.me.held(scene.asked(CounterChance).hand))
        return Hint("attack", expected_damage(scene.me, weapon), weapon.range, limited=weapon.kind == "thrown")

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        attacker = scene.state.fighters.get(scene.asked(CounterChance).strike.attacker)
        warning = scene.wrong_side(attacker, helping=False) if attacker else None
        yield Form(cls(), "Counter attack", (choice("part", "Part", PARTS),), warning)


class CounterChance(StrikeQuestion, tag="counter"):
    """Asks one who has parried whether to counter (A17)."""

    answers = (Counter,)
    orders = {"ask": (), "never": (), "always": (Counter,)}
    evident = True

    hand: Hand

    def barred(self, play: Play) -> Objections:
        if play[self.strike.attacker].down:
            yield G18.forbids("The attacker has gone down")

    def wording(self, scene: Scene) -> str:
        return f"{scene.me.name} has parried {scene.name(self.strike.attacker)}, and may counter for nothing."
