"""Runs a list of effects in order: each for all of its creatures and all of its `times`, before the next."""

from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from counterturn_domain.engine.abilities.areas import caught
from counterturn_domain.engine.abilities.effects.amounts import rolled_once
from counterturn_domain.engine.abilities.effects.frames import effect_frames, roll_amount
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.open_frames import fresh_id
from counterturn_domain.engine.mechanics.effect_results import ContextFrame, dealt_so_far
from counterturn_domain.engine.model.effects import AnyEffect, Area, Damage, Effects, Use
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.play import Play

MOST_TIMES = 20


def run_effects(effects: Effects, context: Context) -> Frames:
    """The frames that run an ability's effects. The context gives its `targets`, or its one `target`, or neither."""
    targets = context.targets or ((context.target,) if context.target else ())
    context = replace(context, targets=targets, target=targets[0] if targets else None)
    if context.halved:
        effects = tuple([one for one in effects if isinstance(one, Damage | Use)])
    return [RunEffects(effects, not context.in_branch, who=context.me, context=context)] if effects else ()


def run_branch(effects: Effects, context: Context, on: str) -> Frames:
    """The frames of what follows an attack or a check, whose target is `on`: who was attacked, or who rolled."""
    return run_effects(effects, replace(context, announced=False, targets=(on,), in_area=False, in_branch=True))


def run_half(effects: Effects, context: Context, on: str) -> Frames:
    """The frames for one who passes a check for half: the damage among these effects, halved, and nothing else."""
    return run_branch(effects, replace(context, halved=True), on)


class RunEffects(ContextFrame, tag="effects"):
    """The effects of a list that have yet to run."""

    effects: Effects
    begins: bool = False
    """Whether they are all of an ability's, which has yet to start."""

    def run(self, play: Play) -> Frames:
        context = _started(play, self.context) if self.begins or not self.context.run else self.context
        first = self.effects[0]
        kind = effect_frames(play.system)[type(first)]
        together = (first, *takewhile(partial(kind.goes_with, first), self.effects[1:]))
        times = roll_amount(play, replace(context, dealt=dealt_so_far(context, None)), first.times, "count")
        own = context if _takes_the_hit(first) else replace(_without_the_hit(context), critical=False)
        later = _without_the_hit(context) if _takes_the_hit(first) else context
        now = [RepeatEffect(together, min(times, MOST_TIMES), who=self.who, context=own)] if times > 0 else []
        rest = self.effects[len(together) :]
        return [*now, RunEffects(rest, who=self.who, context=replace(later, announced=False))] if rest else now


def _takes_the_hit(effect: AnyEffect) -> bool:
    """Whether an effect that follows an attack is that attack's own damage."""
    return isinstance(effect, Damage) and effect.to == "target"


def _without_the_hit(context: Context) -> Context:
    """The context less what comes only once in a hit: the armor, and what was added to it."""
    return replace(context, armored=False, extra=())


def _started(play: Play, context: Context) -> Context:
    """The context of an ability whose effects are about to start. If another uses it, `run` is still that one's."""
    own = fresh_id(play)
    down = [who for who in (context.me, *context.targets) if who in play.state.fighters and play[who].down]
    return replace(context, run=f"{context.run}/{own}" if context.run else own, was_down=tuple(down))


class RepeatEffect(ContextFrame, tag="repeat_effect"):
    """One effect and those joined to it, with the number of times left. Its creatures are found anew each time."""

    effects: Effects
    times: int

    def run(self, play: Play) -> Frames:
        context, effects, to = self.context, self.effects, self.effects[0].to
        kind, creatures = effect_frames(play.system)[type(effects[0])], _creatures(play, effects[0], context)
        aimed = bool(creatures) and kind.for_each and (to == "target" or isinstance(to, Area))
        if not kind.for_each or (not creatures and not kind.needs_target and to == "target"):
            creatures = creatures[:1] or [self.who]
        if isinstance(to, Area) or (context.in_area and to == "target"):  # Even if it has caught nobody.
            effects = rolled_once(play, replace(context, dealt=dealt_so_far(context, None)), effects)
        frames: list[Frame] = []
        for place, on in enumerate(creatures):
            own = _for_one(context, on, first=not place) if aimed else context
            frames.append(
                kind(who=self.who, context=own, effect=effects[0], joined=effects[1:], on=on, follows=place > 0)
            )
        if self.times > 1:
            frames.append(replace(self, times=self.times - 1, context=replace(context, announced=False, extra=())))
        return frames


def _for_one(context: Context, on: str, *, first: bool) -> Context:
    """The context for one creature. It says nothing of the rest, so a stored stack grows only as their number does."""
    return replace(
        context,
        target=on,
        targets=(on,),
        announced=context.announced and first,
        was_down=tuple([who for who in context.was_down if who in (context.me, on)]),
        taken={who: context.taken[who] for who in ("", on) if who in context.taken},
    )


def _creatures(play: Play, effect: AnyEffect, context: Context) -> list[str]:
    """Those whom an effect's `to` names, less any who have left the encounter."""
    state, to = play.state, effect.to
    if isinstance(to, Area):
        return caught(play.system, state, context, to)
    named = context.targets if to == "target" else (context.who(to),)
    return [who for who in named if who is not None and who in state.fighters]
