"""The `check` effect: a roll against a difficulty, and then the effects for passing or for failing (G31)."""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.effects.frames import EffectFrame, roll_amount
from counterturn_domain.engine.abilities.effects.running import run_branch, run_half
from counterturn_domain.engine.abilities.outlines import is_defined, outline_of
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.attempts.base import own_tags
from counterturn_domain.engine.mechanics.attempts.checks import CheckAttempt
from counterturn_domain.engine.model.effects import Area, Check
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.space import PLACED
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G31
from counterturn_domain.grid.geometry import Tile


class Checking(EffectFrame, tag="check_effect"):
    """Calls for one creature's check."""

    does = Check

    effect: Check

    def carry_out(self, play: Play, context: Context) -> Frames:
        effect, one, checks = self.effect, play[self.on], play.system.checks
        difficulty = roll_amount(play, context, effect.difficulty, "difficulty")
        in_area = context.in_area or isinstance(effect.to, Area)
        exposure = checks.exposure(play, one) if in_area else None
        tags = (*own_tags(play.state, context.tags), *effect.tags)
        origin = None if context.trap else self._origin(play, context)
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
            added=checks.shelter(play.state, one, (effect.using, *tags), origin) if origin else (),
            lucks=exposure.luck if exposure else (),
        )
        fails = checks.fails_unrolled(play.state, one, effect.using) or (exposure and exposure.fails)
        return check.judge(play) if fails else [check]

    def _origin(self, play: Play, context: Context) -> Combatant | Tile:
        """Where the ability comes from: the tile that its area lies on, or else its owner."""
        area = self.effect.to if isinstance(self.effect.to, Area) else None
        if area is None and context.in_area and context.ability and is_defined(play.state.content, context.ability):
            area = outline_of(play.state.content, context.ability).area
        return context.at if context.at and area and area.shape in PLACED else play[self.who]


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
