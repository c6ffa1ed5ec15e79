"""An attack, from its declaration to its damage (S6 to S11)."""

from collections.abc import Iterable, Sequence
from typing import Self

from msgspec.structs import replace

from counterturn_domain.dice import Dice, parse
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.attempts.attack_results import Aim, AttackResult, Verdict
from counterturn_domain.engine.mechanics.attempts.attacks import AttackAttempt
from counterturn_domain.engine.mechanics.gear import drop
from counterturn_domain.engine.mechanics.modifiers import Applied
from counterturn_domain.engine.mechanics.roll_modifiers import modifiers_on
from counterturn_domain.engine.mechanics.rolls import Modifier, roll, total
from counterturn_domain.engine.model.luck import luck_value
from counterturn_domain.engine.model.occasions import Harm, Occasion
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.rulebook import G18
from counterturn_domain.engine.system_parts.attacks import Attacks, Means
from counterturn_domain.srd5.advantage import JustRevealed, circumstances, helpers
from counterturn_domain.srd5.armor_class import armor_class
from counterturn_domain.srd5.content import sheet
from counterturn_domain.srd5.cover import cover
from counterturn_domain.srd5.rulebook import S6, S7, S8, S11
from counterturn_domain.srd5.states import bears_any, can_act
from counterturn_domain.srd5.weapons import Wielding, at_hand, melee_reach

_EDGES = {1: "advantage", -1: "disadvantage"}
_OUT_OF_REACH = 100
"""The margin of a roll that the die alone has settled, which no bonus could turn."""


class AttackRoll(AttackAttempt, tag="attack_roll"):
    """Rolls a d20 against AC, with a weapon or with an ability's means (S6)."""

    target: str
    wielding: Wielding = Wielding()
    means: Means | None = None
    target_was_down: bool = False
    far: bool = False
    """Whether the table says that it is at long range."""
    circumstances: tuple[Term, ...] = ()
    edge: tuple[str, ...] = ()
    """The tag `advantage` or `disadvantage`, if it has either. Both fields are settled as the die is picked up."""

    def others(self) -> tuple[str, ...]:
        return (self.target,)

    def aim(self, state: Encounter) -> Aim:
        if self.means:
            return Aim(self.target, self.means.reach, self.means.tags, self.target_was_down, deals_damage=False)
        return Aim(self.target, self.wielding.reach(state), self.wielding.tags(state), self.target_was_down)

    def turned_on(self, play: Play, target: Combatant) -> Self:
        return replace(self, target=target.id, target_was_down=target.down)

    def objections(self, state: Encounter) -> Objections:
        yield from super().objections(state)
        me = state.fighters[self.who]
        if not can_act(state, me):
            yield G18.forbids(f"{me.name} can no longer act")
        if self.wielding.item and all(item.id != self.wielding.item for item in at_hand(state, me)):
            raise G18.rules_out(f"{me.name} no longer holds the weapon")

    def situation(self, play: Play) -> Occasion:
        plain = super().situation(play)
        return replace(plain, tags=(*(tag for tag in plain.tags if tag not in _EDGES.values()), *self.edge))

    def run(self, play: Play) -> Frames:
        return AttackAttempt.run(self._settled(play) if self.progress == "rolling" else self, play)

    def _settled(self, play: Play) -> Self:
        state, me, target = play.state, play[self.who], play[self.target]
        found = tuple(circumstances(state, me, target, ranged="ranged" in self.aim(state).tags))
        shot = self.means is None and self.wielding.is_ranged(state)
        if shot and (self.far or not state.space.reaches(me, target, self.wielding.normal_range(state))):
            found += (S11.term("long range", -1),)
        ways = {term.value for term in (*found, *self.lucks)} | {it.luck for it in self.applied(play) if it.luck}
        ways |= {luck_value(mark.luck) for mark in me.all(Modifier) if mark.on == self.purpose and mark.luck}
        return replace(self, circumstances=found, edge=(_EDGES[ways.pop()],) if len(ways) == 1 else ())

    def dice(self, play: Play) -> tuple[Dice, Iterable[Term]]:
        die, me = play.system.attacks.die, play[self.who]
        if self.means is None:
            return die, self.wielding.attack_terms(play.state, me)
        return die, (S6.term(humanize(self.means.using), play.system.checks.bonus(me, self.means.using)),)

    def luck(self, play: Play) -> Iterable[Term]:
        return self.circumstances

    def spend(self, play: Play) -> None:
        """Uses up what the attack takes, hit or miss: being unseen, help, and a thrown weapon (G15)."""
        play.clear(self.who, JustRevealed)
        for helper, mark in helpers(play.state, play[self.who], self.target):
            play.unmark(helper.id, mark)
        if self.wielding.thrown and (found := play.state.item(self.wielding.item or "")):
            drop(play, self.who, found[0], play[self.target].at)

    def judge(self, play: Play) -> Verdict:
        assert self.throw is not None
        state, me, target, natural = play.state, play[self.who], play[self.target], self.throw.natural
        against = (*armor_class(state, target), *cover(state, me, target), *self.guard_changes(play))
        margin = self.present_total(play) - total(against)
        if natural == 1:
            return Verdict("miss", S8.id, min(margin, -_OUT_OF_REACH), against)
        if natural == 20 or (natural == 19 and self.means is None and bears_any(state, me, "improved_critical")):
            return Verdict("critical", S8.id, max(margin, _OUT_OF_REACH), against)
        helpless = target.down or bears_any(state, target, "paralyzed", "unconscious")
        if margin >= 0 and helpless and state.space.adjacent(me, target):
            return Verdict("critical", S8.id, margin, against)
        return Verdict("hit" if margin >= 0 else "miss", S6.id, margin, against)

    def landed(self, play: Play, result: AttackResult) -> Frames:
        return [WeaponHit(self.wielding, result, who=self.who)] if result.hit and self.means is None else ()


class WeaponHit(Frame, tag="weapon_hit"):
    """Rolls and deals a weapon's damage (S7, S8)."""

    wielding: Wielding
    result: AttackResult

    def others(self) -> tuple[str, ...]:
        return (self.result.target,)

    def run(self, play: Play) -> Frames:
        state, result, me = play.state, self.result, play[self.who]
        kind = self.wielding.damage_type(state, me)
        counted = modifiers_on(play, me, "damage", result.damage_occasion(self.who, kind))
        damage = self._rolled(play, self.wielding.damage(state, me), self.wielding.damage_terms(state, me), counted)
        if extra := self.wielding.extra_damage(me):
            other = sheet(me).extra_damage_type or kind
            found = modifiers_on(play, me, "damage", result.damage_occasion(self.who, other))
            more = self._rolled(play, extra, (), [it for it in found if it not in counted or it.scale])
            result = replace(result, more=(Harm(other, (S7.term(f"{other or 'extra'} damage", more),)), *result.more))
        result.deal(play, self.who, Harm(kind, (S7.term("damage", damage),)), None)
        return ()

    def _rolled(self, play: Play, notation: str, terms: tuple[Term, ...], applied: Sequence[Applied]) -> int:
        """Rolls one type of the damage. What a condition adds is `applied` to only one type in a blow."""
        dice = parse(notation).doubled() if self.result.doubled else parse(notation)
        return max(0, roll(play, self.who, "damage", dice, *terms, applied=applied).total)


class ArmorClassAttacks(Attacks):
    """Makes an ability's attack as any other is made."""

    doubling = ("critical",)

    def weapon_bonus(self, state: Encounter, one: Combatant) -> tuple[Term, ...]:
        return Wielding.usual(state, one).attack_terms(state, one)

    def guard(self, state: Encounter, one: Combatant) -> tuple[Term, ...]:
        return armor_class(state, one)

    def outcome(self, natural: int, margin: int) -> str:
        return "critical" if natural == 20 else "hit" if margin >= 0 and natural != 1 else "miss"

    def melee_reach(self, state: Encounter, one: Combatant) -> int:
        return melee_reach(state, one)

    def frame(self, state: Encounter, attacker: Combatant, target: Combatant, means: Means | None) -> Frame:
        wielding = Wielding() if means else Wielding.usual(state, attacker)
        return AttackRoll(target.id, wielding, means, target.down, who=attacker.id)
