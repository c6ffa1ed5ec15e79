"""An attack, from its declaration to its effect (C8, C9, C13, C20 to C22)."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from counterturn_domain.counter_actions.attack_sources import (
    AttackSource,
    Strike,
    charges_for,
    fizzle_objections,
    skill_for,
)
from counterturn_domain.counter_actions.melee import Engaged, melee_reach
from counterturn_domain.counter_actions.pool import record
from counterturn_domain.counter_actions.rolls import D10, before_roll, defense, feint_luck, skill_term
from counterturn_domain.counter_actions.rulebook import C8, C9, C21
from counterturn_domain.dice import Dice, parse
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.attempts.attack_results import Aim, AttackResult, Verdict
from counterturn_domain.engine.mechanics.attempts.attacks import AttackAttempt
from counterturn_domain.engine.mechanics.attempts.base import Throw
from counterturn_domain.engine.mechanics.consequences import remove_condition
from counterturn_domain.engine.mechanics.gear import drop, set_gauge
from counterturn_domain.engine.mechanics.rolls import roll, total
from counterturn_domain.engine.model.occasions import Harm
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.system_parts.attacks import Attacks, Means
from counterturn_domain.tussles import TUSSLES, win_tussle


def begin_attack(play: Play, strike: Strike, *, engages: bool = True) -> Frames:
    """The frame of a declared strike, which others react to before it is rolled."""
    who = strike.attacker
    if engages and strike.is_melee(play.state):
        play.replace_mark(who, Engaged(strike.target))
    return [AttackRoll(strike, who=who, progress="declaring")]


class AttackFrame(Frame):
    """The base of the stages before and after a strike's `AttackRoll`."""

    strike: Strike

    def others(self) -> tuple[str, ...]:
        return (self.strike.target,)


class AttackRoll(AttackAttempt, tag="clash"):
    """Rolls the attack and the defense, and decides whether it hits (C8)."""

    strike: Strike

    def others(self) -> tuple[str, ...]:
        return (self.strike.target,)

    def aim(self, state: Encounter) -> Aim:
        strike = self.strike
        if strike.ability:
            return Aim(strike.target, strike.ability.reach, strike.ability.tags, strike.target_was_down, False)
        if strike.effect in TUSSLES:
            return Aim(strike.target, 5, ("melee", strike.effect), strike.target_was_down, deals_damage=False)
        weapon = strike.means.weapon(state)
        return Aim(
            strike.target, weapon.range, strike.means.tags(state), strike.target_was_down, strike.effect != "other"
        )

    def turned_on(self, play: Play, target: Combatant) -> Self:
        return replace(self, strike=replace(self.strike, target=target.id, target_was_down=target.down))

    def objections(self, state: Encounter) -> Objections:
        return fizzle_objections(state, self.strike)

    def defended(self, play: Play) -> Frames:
        target = play[self.strike.target]
        return [*(() if target.down else before_roll(play, target.id, "defense")), self]

    def dice(self, play: Play) -> tuple[Dice, Iterable[Term]]:
        strike, me = self.strike, play[self.who]
        if strike.ability:
            return D10, (C8.term(humanize(strike.ability.using), play.system.checks.bonus(me, strike.ability.using)),)
        return D10, (skill_term(me, skill_for(strike.means.weapon(play.state), strike.means.hand)),)

    def luck(self, play: Play) -> Iterable[Term]:
        return (*self.strike.luck, *feint_luck(play[self.who]))

    def spend(self, play: Play) -> None:
        """Uses up what the attack takes, hit or miss: a feint, a round, charges, or the thrown weapon (G15)."""
        remove_condition(play, self.who, "feinted")
        if play.state.turn == self.who:
            record(play, self.who, "attack_roll")
        item, weapon = self.strike.means.find(play.state), self.strike.means.weapon(play.state)
        if item is None or self.strike.effect in TUSSLES:
            return
        if weapon.loading:
            set_gauge(play, self.who, item, "loaded", item.gauges.get("loaded", 0) - 1)
        if charges := charges_for(weapon, self.strike.bursts):
            set_gauge(play, self.who, item, "charges", item.gauges.get("charges", 0) - charges)
        if weapon.thrown:
            drop(play, self.who, item, play[self.strike.target].at)

    def guarded(self, play: Play, before: Encounter) -> Throw | None:
        target = play[self.strike.target]
        if target.down or self._jams(play.state):
            return None
        (dice, terms), applied = defense(play.state, target), self.guard_modifiers(play, "defense")
        result = roll(play, target.id, "defense", dice, *terms, luck=feint_luck(target), applied=applied)
        remove_condition(play, target.id, "feinted")
        return Throw.of(result, play[target.id], applied)

    def judge(self, play: Play) -> Verdict:
        assert self.throw is not None
        if self._jams(play.state):
            return Verdict("jammed", C21.id, -1)
        attack = self.present_total(play)
        margin = attack - self.guard.total - total(self.guard_changes(play)) if self.guard else max(0, attack)
        strike, highest = self.strike, self.throw.natural == 10
        critical = strike.effect == "called_shot" or (strike.effect == "damage" and highest)
        return Verdict("miss" if margin < 0 else "critical" if critical else "hit", C8.id, margin)

    def at_verdict(self, play: Play, verdict: Verdict) -> None:
        if verdict.outcome == "jammed" and (item := self.strike.means.find(play.state)):
            set_gauge(play, self.who, item, "jammed", 1)
        super().at_verdict(play, verdict)

    def landed(self, play: Play, result: AttackResult) -> Frames:
        lands = result.hit and self.strike.ability is None
        return [ApplyHit(self.strike, result.doubled, result, who=self.who)] if lands else ()

    def _jams(self, state: Encounter) -> bool:
        means = self.strike.means
        return self.throw is not None and self.throw.natural == 1 and bool(means.item) and means.weapon(state).powered


class ApplyHit(AttackFrame, tag="blow"):
    """Brings about what a hit does: damage, or a specialty's effect (C9, C15)."""

    critical: bool = False
    result: AttackResult | None = None

    def run(self, play: Play) -> Frames:
        match self.strike.effect:
            case "damage" | "called_shot":
                self._deal_damage(play, self.result or AttackResult(self.strike.target, True, 0, ("attack", "hit")))
            case "other":
                pass  # The GM tells what it does.
            case tussle:
                win_tussle(play, tussle, self.who, self.strike.target)
        return ()

    def _deal_damage(self, play: Play, result: AttackResult) -> None:
        strike = self.strike
        item, weapon = strike.means.find(play.state), strike.means.weapon(play.state)
        dice = parse(weapon.damage).doubled() if self.critical else parse(weapon.damage)
        for extra in (*[weapon.burst_damage] * strike.bursts, item.coat if item else None):
            if extra:
                dice += parse(extra)
        damage = roll(play, self.who, "damage", dice, occasion=result.damage_occasion(self.who, weapon.type)).total
        if item:
            play.change_item(self.who, item, coat=None)
        armor = play.system.health.armor(play.state, play[strike.target], None)
        result.deal(play, self.who, Harm(weapon.type, (C9.term("damage", damage),)), armor)


class ActionAttacks(Attacks):
    """Makes an ability's attack as any other is made: against a defense roll (C8)."""

    doubling = ("critical",)

    def guard_against_traps(self, state: Encounter, one: Combatant) -> tuple[Dice, tuple[Term, ...]]:
        return defense(state, one)

    def armor_counts(self, means: Means) -> bool:
        return means.using != "channeling"

    def melee_reach(self, state: Encounter, one: Combatant) -> int:
        return melee_reach(state, one) or 5

    def frame(self, state: Encounter, attacker: Combatant, target: Combatant, means: Means | None) -> Frame:
        source = AttackSource() if means else AttackSource.of(attacker)
        strike = Strike(attacker.id, target.id, source, target_was_down=target.down, ability=means)
        return AttackRoll(strike, who=attacker.id)
