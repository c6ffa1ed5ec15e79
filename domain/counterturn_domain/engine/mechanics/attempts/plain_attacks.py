"""The attack of a rule system that has no defenses of its own: a die against a guard (G29)."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from counterturn_domain.dice import Dice, parse
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.attempts.attack_results import Aim, AttackResult, Verdict, weapon_tags
from counterturn_domain.engine.mechanics.attempts.attacks import AttackAttempt
from counterturn_domain.engine.mechanics.rolls import roll, total
from counterturn_domain.engine.model.content import Weapon
from counterturn_domain.engine.model.occasions import Harm
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.rulebook import G29
from counterturn_domain.engine.system_parts.attacks import LONGEST_MELEE, Means

_BARE_HAND = Weapon(name="bare hand", damage="1")


class PlainAttack(AttackAttempt, tag="plain_attack"):
    """Attacks with an ability's means, or else with the weapon in the main hand, as the system's `Attacks` say."""

    target: str
    means: Means | None = None
    target_was_down: bool = False

    def others(self) -> tuple[str, ...]:
        return (self.target,)

    def aim(self, state: Encounter) -> Aim:
        if self.means:
            return Aim(self.target, self.means.reach, self.means.tags, self.target_was_down, deals_damage=False)
        weapon = self._weapon(state)
        tags = weapon_tags(weapon, ranged=weapon.range > LONGEST_MELEE, held=weapon is not _BARE_HAND)
        return Aim(self.target, weapon.range, tags, self.target_was_down)

    def turned_on(self, play: Play, target: Combatant) -> Self:
        return replace(self, target=target.id, target_was_down=target.down)

    def dice(self, play: Play) -> tuple[Dice, Iterable[Term]]:
        attacks, me = play.system.attacks, play[self.who]
        if self.means is None:
            return attacks.die, attacks.weapon_bonus(play.state, me)
        return attacks.die, (G29.term(humanize(self.means.using), play.system.checks.bonus(me, self.means.using)),)

    def judge(self, play: Play) -> Verdict:
        assert self.throw is not None
        against = (*play.system.attacks.guard(play.state, play[self.target]), *self.guard_changes(play))
        margin = self.present_total(play) - total(against)
        return Verdict(play.system.attacks.outcome(self.throw.natural, margin), G29.id, margin, against)

    def landed(self, play: Play, result: AttackResult) -> Frames:
        weapon = self._weapon(play.state)
        return [PlainHit(weapon.damage, weapon.type, result, who=self.who)] if result.hit and not self.means else ()

    def _weapon(self, state: Encounter) -> Weapon:
        item = state.fighters[self.who].held("main")
        return state.content.weapons[item.what] if item else _BARE_HAND


class PlainHit(Frame, tag="plain_hit"):
    """Rolls and deals a weapon's damage."""

    notation: str
    type: str | None
    result: AttackResult

    def others(self) -> tuple[str, ...]:
        return (self.result.target,)

    def run(self, play: Play) -> Frames:
        result, dice = self.result, parse(self.notation)
        occasion = result.damage_occasion(self.who, self.type)
        damage = roll(play, self.who, "damage", dice.doubled() if result.doubled else dice, occasion=occasion).total
        armor = play.system.health.armor(play.state, play[result.target], None)
        result.deal(play, self.who, Harm(self.type, (G29.term("damage", damage),)), armor)
        return ()
