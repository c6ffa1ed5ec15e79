"""The `check` effect: a roll against a difficulty, and then the effects for passing or for failing (G31)."""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.effects.frames import EffectFrame, roll_amount
from counterturn_domain.engine.abilities.effects.running import run_branch, run_half
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.attempts.base import own_tags
from counterturn_domain.engine.mechanics.attempts.checks import CheckAttempt
from counterturn_domain.engine.model.effects import Area, Check
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G31


class Checking(EffectFrame, tag="check_effect"):
    """Calls for one creature's check."""

    does = Check

    effect: Check

    def carry_out(self, play: Play, context: Context) -> Frames:
        effect, one = self.effect, play[self.on]
        difficulty = roll_amount(play, context, effect.difficulty, "difficulty")
        in_area = context.in_area or isinstance(effect.to, Area)
        exposure = play.system.checks.exposure(play, one) if in_area else None
        tags = (*own_tags(play.state, context.tags), *effect.tags)
        check = AbilityCheck(
            effect.using,
            difficulty,
            effect,
            replace(context, tags=tags, critical=False, armored=False, extra=()),
            exposure.rule if exposure else context.rule or G31.id,
            who=one.id,
            progress="declaring",
            tags=tags,
            rank=context.rank,
            lucks=exposure.luck if exposure else (),
        )
        if not (one.down or (exposure and exposure.fails)):
            return [check]
        check.give_verdict(play, passed=False)
        return check.concluded(play, 0, passed=False)


class AbilityCheck(CheckAttempt, tag="ability_check"):
    """The check that an ability calls for. `who` rolls it."""

    difficulty: int
    effect: Check
    context: Context
    rule: str

    def others(self) -> tuple[str, ...]:
        return (self.context.me,)

    def cited(self) -> str:
        return self.context.rule or G31.id

    def judged_by(self) -> str:
        return self.rule

    def to_reach(self) -> int | None:
        return self.difficulty

    def forced_by(self) -> str | None:
        return None if self.context.me == self.who else self.context.owner

    def concluded(self, play: Play, total: int, *, passed: bool) -> Frames:
        effect = self.effect
        context = replace(self.context, occasion=replace(self.context.occasion, margin=total - self.difficulty))
        context = replace(context, tags=(*context.tags, "passed" if passed else "failed"))
        if not passed:
            return run_branch(effect.failed, context, self.who)
        half = run_half(effect.failed, context, self.who) if effect.half else ()
        return [*half, *run_branch(effect.passed, context, self.who)]
