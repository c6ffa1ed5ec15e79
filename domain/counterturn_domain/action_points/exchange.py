"""From a declared attack to its end: reactions, the defense, the dice, the blow, and the counter (A10 to A18)."""

from collections.abc import Iterable
from functools import partial
from typing import Self

from msgspec.structs import replace

from counterturn_domain.action_points.anatomy import check_part, part_field, part_or_main
from counterturn_domain.action_points.body import pain_term
from counterturn_domain.action_points.content import house
from counterturn_domain.action_points.defense_scores import own_score
from counterturn_domain.action_points.defenses import (
    Dodge,
    Parry,
    StrikeAnswer,
    StrikeQuestion,
    aims_again,
    dodge_score,
    parry_score,
    sidestep,
)
from counterturn_domain.action_points.hits import ApplyHit
from counterturn_domain.action_points.rulebook import A9, A10, A11, A12, A14, A17
from counterturn_domain.action_points.strike import (
    FollowUp,
    LastAim,
    Strike,
    best_part,
    expected_damage,
    fizzle_objections,
    hand_objections,
    struck_with,
    to_hit,
    weapon_of,
)
from counterturn_domain.dice import Dice, parse
from counterturn_domain.engine.checked_forms import CheckedForm
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import Form, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.interrupts.triggers import Declaring
from counterturn_domain.engine.mechanics.attempts.attack_results import Aim, AttackResult, Verdict, weapon_tags
from counterturn_domain.engine.mechanics.attempts.attacks import AttackAttempt
from counterturn_domain.engine.mechanics.attempts.base import Throw
from counterturn_domain.engine.mechanics.gear import drop, set_gauge
from counterturn_domain.engine.mechanics.modifiers import Applied
from counterturn_domain.engine.mechanics.rolls import roll, total
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Item
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Objection, Objections, Term
from counterturn_domain.engine.rulebook import G18
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Word

D20 = parse("1d20")


def begin_attack(play: Play, strike: Strike) -> Frames:
    """The frame of a declared strike: others react to it, the target defends, and it is rolled."""
    return [AttackRoll(strike, who=strike.attacker, progress="declaring")]


class Defense(StrikeQuestion, Reaction, tag="defense"):
    """Asks the target how it defends. The attack is rolled after it, whatever the answer.

    The attack itself brings it, after all other reactions. It subscribes only to tell the rest why they had none.
    """

    triggers = (Declaring,)
    answers = (Dodge, Parry)
    orders = {"ask": (), "never": (), "parry": (Parry, Dodge), "dodge": (Dodge, Parry)}
    declining = "Don't defend"
    evident = True

    attack: "AttackRoll | None" = None
    """The attack, if there is more to it than the strike."""
    same_part: bool = False
    """Whether the attacker's last attack went at this part too, which the target has felt (A16)."""

    @classmethod
    def watchers(cls, state: Encounter, trigger: Trigger) -> list[Combatant]:
        """Nobody: an attack asks its target by itself, and `set_off` is here only to explain that."""
        return []

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | Objection | None:
        if isinstance(trigger, Declaring) and "attack" in trigger.tags and trigger.subject == watcher.id:
            return None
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

    def forms(self, scene: Scene) -> list[CheckedForm]:
        """Each answer has the defender's own score as its note."""
        score = partial(own_score, scene, strike=self.strike, same_part=self.same_part)
        return [replace(it, form=replace(it.form, note=score(it.form.step))) for it in super().forms(scene)]

    def then(self, answer: Declaration) -> Frames:
        dodge, parry = (answer.to if isinstance(answer, Dodge) else None), answer if isinstance(answer, Parry) else None
        return [replace(self.attack or AttackRoll(self.strike, who=self.strike.attacker), dodge=dodge, parry=parry)]


class AttackRoll(AttackAttempt, tag="clash"):
    """Rolls the attack, and the parry if there is one, and decides whether it hits."""

    strike: Strike
    dodge: Tile | None = None
    parry: Parry | None = None

    def others(self) -> tuple[str, ...]:
        return (self.strike.target,)

    def aim(self, state: Encounter) -> Aim:
        strike, weapon = self.strike, struck_with(state, self.strike)
        if strike.maneuver:
            return Aim(strike.target, 5, ("melee", strike.maneuver), strike.target_was_down, False, strike.maneuver)
        tags = (
            strike.means.tags if strike.means else weapon_tags(weapon, ranged=weapon.ranged, held=bool(strike.weapon))
        )
        return Aim(strike.target, weapon.range, tags, strike.target_was_down, strike.means is None)

    def turned_on(self, play: Play, target: Combatant) -> Self:
        part = self.strike.part and part_or_main(target.sheet, self.strike.part)
        return replace(self, strike=replace(self.strike, target=target.id, part=part, target_was_down=target.down))

    def objections(self, state: Encounter) -> Objections:
        return fizzle_objections(state, self.strike)

    def defended(self, play: Play) -> Frames:
        attack = replace(self, chain=(), kept=())
        plain = attack == AttackRoll(self.strike, who=self.who)
        same_part = aims_again(play.state, self.strike)
        return [Defense(self.strike, None if plain else attack, same_part, who=self.strike.target)]

    def dice(self, play: Play) -> tuple[Dice, Iterable[Term]]:
        if (means := self.strike.means) is None:
            return D20, to_hit(play.state, self.strike)
        me = play[self.who]
        return D20, (
            A9.term(humanize(means.using), play.system.checks.bonus(me, means.using)),
            pain_term(play.state, me),
        )

    def guarded(self, play: Play, before: Encounter) -> Throw | None:
        target = play[self.strike.target]
        if self.parry and (weapon := self.parry.weapon(play.state, target)):
            terms, applied = parry_score(before, self.strike, weapon), self.guard_modifiers(play, "parry")
            return Throw.of(roll(play, target.id, "parry", D20, *terms, applied=applied), target, applied)
        return super().guarded(play, before)

    def guard_modifiers(self, play: Play, purpose: str) -> list[Applied]:
        return super().guard_modifiers(play, "dodge" if self.dodge else purpose)

    def judge(self, play: Play) -> Verdict:
        assert self.guard is not None
        attack, state, changes = self.present_total(play), play.state, self.guard_changes(play)
        if self.guard.purpose == "parry":
            margin = attack - self.guard.total - total(changes)
            return Verdict("hit" if margin >= 0 else "parried", A14.id, margin)
        if self.dodge:
            rule, against = A12, (*dodge_score(state, play[self.strike.target]), *changes)
        else:
            rule, against = A11, (A11.term("undefended", house(state).undefended_score), *changes)
        margin = attack - total(against) - 1
        return Verdict("hit" if margin >= 0 else "dodged" if self.dodge else "miss", rule.id, margin, against)

    def at_verdict(self, play: Play, verdict: Verdict) -> None:
        super().at_verdict(play, verdict)
        if self.dodge and verdict.outcome == "dodged":
            sidestep(play, self.strike.target, self.dodge)

    def landed(self, play: Play, result: AttackResult) -> Frames:
        strike = self.strike
        if result.hit:
            return () if strike.means else [ApplyHit(strike, result, who=self.who)]
        parried = self.verdict is not None and self.verdict.outcome == "parried" and not strike.counter
        weapon = self.parry.weapon(play.state, play[strike.target]) if self.parry and parried else None
        return [CounterChance(strike, _hand(weapon), who=strike.target)] if weapon else ()

    def spend(self, play: Play) -> None:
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


class Counter(StrikeAnswer, tag="counter"):
    """Attacks back for nothing, after a parry (A17)."""

    rule = A17
    verb = "counters"
    purposes = ("attack",)

    part: Word = "torso"

    def tags(self, scene: Scene) -> tuple[str, ...]:
        item = scene.me.held(scene.question.hand) if isinstance(scene.question, CounterChance) else None
        weapon = weapon_of(scene.state, item)
        return ("attack", *weapon_tags(weapon, ranged=weapon.ranged))

    def objections(self, scene: Scene) -> Objections:
        asked = scene.asked(CounterChance)
        if (item := scene.me.held(asked.hand)) is None:
            raise A17.rules_out(f"{scene.me.name} no longer holds the weapon")
        yield from hand_objections(scene.state, scene.me, asked.hand)
        weapon = weapon_of(scene.state, item)
        yield from scene.beyond(scene.victim(asked.strike.attacker), weapon.range, f"the {weapon.name}", A17)
        check_part(scene, scene.victim(asked.strike.attacker), self.part)

    def reveals(self, scene: Scene) -> bool:
        return True

    def perform(self, play: Play, scene: Scene) -> Frames:
        asked = scene.asked(CounterChance)
        item = scene.me.held(asked.hand)
        weapon = item.id if item else None
        target = play[asked.strike.attacker]
        part = part_or_main(target.sheet, self.part)
        return begin_attack(play, Strike(scene.me.id, target.id, part, asked.hand, weapon, counter=True))

    def phrase(self, scene: Scene) -> str:
        return f"counters at the {humanize(self.part)}"

    def hint(self, scene: Scene) -> Hint | None:
        weapon = weapon_of(scene.state, scene.me.held(scene.asked(CounterChance).hand))
        worth, aim = expected_damage(scene.me, weapon), best_part(scene.state, scene.me, weapon)
        return Hint("attack", worth, weapon.range, limited=weapon.kind == "thrown", aim=aim)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        attacker = scene.state.fighters.get(scene.asked(CounterChance).strike.attacker)
        warning = scene.wrong_side(attacker, helping=False) if attacker else None
        yield Form(cls(), "Counter attack", (part_field(attacker),), warning)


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
