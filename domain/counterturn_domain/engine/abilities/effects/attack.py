"""The `attack` effect: the rule system's own attack, and then the effects for a hit or for a miss (G29)."""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.effects.frames import EffectFrame, roll_amount
from counterturn_domain.engine.abilities.effects.running import run_branch
from counterturn_domain.engine.abilities.effects.trap_attack import TrapAttack
from counterturn_domain.engine.abilities.outlines import definition
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.attempts.attack_results import Sequel
from counterturn_domain.engine.mechanics.attempts.attacks import AttackAttempt
from counterturn_domain.engine.mechanics.attempts.base import own_tags
from counterturn_domain.engine.mechanics.attempts.plain_attacks import PlainAttack
from counterturn_domain.engine.mechanics.effect_results import record_hit
from counterturn_domain.engine.mechanics.rolls import BONUS
from counterturn_domain.engine.model.effects import Area, Attack, Damage
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rulebook import G29
from counterturn_domain.engine.system_parts.attacks import LONGEST_MELEE, Means

_ANYWHERE = 2_000


class Attacking(EffectFrame, tag="attack_effect"):
    """Begins an ability's attack on one creature. The owner is never its own target."""

    does = Attack
    needs_owner = True

    effect: Attack

    def carry_out(self, play: Play, context: Context) -> Frames:
        if context.trap:
            return [play.system.attacks.by_trap(TrapAttack(self.effect, self.on, who=self.who, context=context))]
        if self.on == self.who:
            return ()
        state, means, target = play.state, self._means(play, context), play[self.on]
        if context.hits and self.on not in context.was_down:
            target = replace(target, down=False)  # So an attack fizzles on one whom an earlier hit has put down (G18).
        attack = play.system.attacks.frame(state, play[self.who], target, means)
        attack = attack or PlainAttack(target.id, means, target.down, who=self.who)
        assert isinstance(attack, AttackAttempt)
        if first(attack.objections(state), play.waived(self.who)):
            return [attack]
        bonus = roll_amount(play, context, self.effect.bonus, BONUS)
        armored = means is not None and play.system.attacks.armor_counts(means)
        sequel = AfterAttack(self.effect, who=self.who, context=replace(context, armored=armored), dealer=self.dealer())
        attack = replace(
            attack,
            progress="declared" if context.announced else "declaring",
            tags=tuple(tag for tag in self._tags(play, context) if tag not in ("melee", "ranged")),
            rank=context.rank,
            added=(G29.term(context.name, bonus), *context.bonus) if bonus else context.bonus,
            lucks=context.lucks,
            sequel=sequel,
        )
        return [attack]

    def _tags(self, play: Play, context: Context) -> tuple[str, ...]:
        return (*own_tags(play.state, context.tags), *self.effect.tags)

    def _means(self, play: Play, context: Context) -> Means | None:
        if self.effect.using is None:
            return None
        reach, tags = self._reach(play, context), (*context.tags, *self.effect.tags)
        ranged = "ranged" in tags or ("melee" not in tags and reach > LONGEST_MELEE)
        return Means(context.name or "attack", self.effect.using, reach, ranged)

    def _reach(self, play: Play, context: Context) -> int:
        """The ability's range. Whoever an area has caught is in reach, wherever its center lies."""
        if isinstance(self.effect.to, Area):
            return self.effect.to.size
        if context.in_area or context.ability is None:
            return _ANYWHERE
        return definition(play.state.content, context.ability).range


class AfterAttack(Sequel, tag="after_attack"):
    """Runs the effects for a hit or for a miss."""

    effect: Attack

    def others(self) -> tuple[str, ...]:
        return (self.result.target,) if self.result else ()

    def run(self, play: Play) -> Frames:
        result = self.result
        assert result is not None
        effects = self.effect.hit if result.hit else self.effect.miss
        context = record_hit(play, self.context) if result.hit else self.context
        occasion = replace(context.occasion, margin=result.margin)
        context = replace(context, tags=result.tags, critical=result.doubled, occasion=occasion)
        damage = next((one for one in effects if isinstance(one, Damage)), None)
        if damage and damage.to == "target" and damage.only_if is None and damage.times == 1:
            context = replace(context, extra=result.more)
        else:
            result.deal_added(play, self.who)
        return run_branch(effects, context, result.target)
