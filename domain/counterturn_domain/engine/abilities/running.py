"""Runs a list of effects in order: each for all of its creatures and all of its `times`, before the next."""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.areas import caught
from counterturn_domain.engine.abilities.effect_amounts import rolled_once
from counterturn_domain.engine.abilities.effect_frames import effect_frames, roll_amount
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.effect_results import ContextFrame, dealt_so_far
from counterturn_domain.engine.model.effects import AnyEffect, Area, Damage, Effects
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.play import Play

MOST_TIMES = 20


def run_effects(effects: Effects, context: Context) -> Frames:
    """The frames that run an ability's effects. The context gives its `targets`, or its one `target`, or neither."""
    targets = context.targets or ((context.target,) if context.target else ())
    context = replace(context, targets=targets, target=targets[0] if targets else None)
    return [RunEffects(effects, who=context.me, context=context)] if effects else ()


def run_branch(effects: Effects, context: Context, on: str) -> Frames:
    """The frames of what follows an attack or a check, whose target is `on`: who was attacked, or who rolled."""
    return run_effects(effects, replace(context, targets=(on,), in_area=False, in_branch=True))


def run_half(effects: Effects, context: Context, on: str) -> Frames:
    """The frames for one who passes a check for half: the damage among these effects, halved, and nothing else."""
    return run_branch(tuple(one for one in effects if isinstance(one, Damage)), replace(context, halved=True), on)


class RunEffects(ContextFrame, tag="effects"):
    """The effects of a list that have yet to run."""

    effects: Effects

    def run(self, play: Play) -> Frames:
        context = self.context if self.context.run else started(play, self.context)
        effect, rest = self.effects[0], self.effects[1:]
        numbers = replace(context, dealt=dealt_so_far(context, None))
        times = min(MOST_TIMES, roll_amount(play, numbers, effect.times, "count"))
        now = [RepeatEffect((effect,), times, who=self.who, context=context)] if times > 0 else []
        later = replace(context, armored=False) if isinstance(effect, Damage) else context
        return [*now, *([RunEffects(rest, who=self.who, context=later)] if rest else ())]


def started(play: Play, context: Context) -> Context:
    """The context of an ability whose effects are about to start. If another uses it, `run` is still that one's."""
    own = f"{play.table.n}.{play.frames_run}"
    down = [who for who in (context.me, *context.targets) if who in play.state.fighters and play[who].down]
    return replace(context, run=f"{context.run}/{own}" if context.run else own, was_down=tuple(down))


class RepeatEffect(ContextFrame, tag="repeat_effect"):
    """One effect, with the number of times that it has yet to run. Its creatures are found anew each time."""

    effects: Effects
    times: int

    def run(self, play: Play) -> Frames:
        context, effect = self.context, self.effects[0]
        kind, creatures = effect_frames(play.system)[type(effect)], _creatures(play, effect, context)
        if not kind.for_each:
            creatures = creatures[:1] or [self.who]
        aimed = effect.to == "target" or isinstance(effect.to, Area)
        if creatures and kind.for_each and aimed and (context.in_area or isinstance(effect.to, Area)):
            (effect,) = rolled_once(play, context, (effect,))
        frames: list[Frame] = [
            kind(
                who=self.who,
                context=replace(context, target=on) if aimed and kind.for_each else context,
                effect=effect,
                on=on,
                follows=place > 0,
            )
            for place, on in enumerate(creatures)
        ]
        return [*frames, replace(self, times=self.times - 1)] if self.times > 1 else frames


def _creatures(play: Play, effect: AnyEffect, context: Context) -> list[str]:
    """Those whom an effect's `to` names, less any who have left the encounter."""
    state, to = play.state, effect.to
    if isinstance(to, Area):
        return caught(play.system, state, context, to)
    named = context.targets if to == "target" else (context.who(to),)
    return [who for who in named if who is not None and who in state.fighters]
