"""An ability between its payment and its effects: others may react, and then it is checked again (G16, G18)."""

from typing import Self

from msgspec.structs import replace

from counterturn_domain.engine.abilities.areas import aim_of, caught
from counterturn_domain.engine.abilities.casting.aiming import reach_in
from counterturn_domain.engine.abilities.effects.amounts import effects_at_rank
from counterturn_domain.engine.abilities.effects.running import run_effects
from counterturn_domain.engine.abilities.outlines import Outline
from counterturn_domain.engine.events import Fizzled
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.interruptible import Interruptible
from counterturn_domain.engine.interrupts.open_frames import Alteration
from counterturn_domain.engine.interrupts.triggers import Declaring
from counterturn_domain.engine.mechanics.effect_results import ContextFrame
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.mechanics.target_checks import target_objections
from counterturn_domain.engine.model.effects import Area, Effects
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.space import PLACED
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objection, Objections, Rule
from counterturn_domain.engine.rulebook import G12, G18, G23
from counterturn_domain.engine.system import System


class Release(Interruptible, tag="release_ability", kw_only=True):
    """Announces an ability that has been paid for, and then runs its effects on those whom it can still reach.

    It holds all that it needs of the ability, so it goes on unchanged if the GM rewrites that meanwhile.
    """

    essential = False

    context: Context
    effects: Effects = ()
    tags: tuple[str, ...] = ()
    """Those of the declaration."""
    area: Area | None = None
    reach: int | None = None
    """None for one that needs neither range nor sight."""
    range_rule: str = G23.id
    was_down: tuple[str, ...] = ()
    """Those of the owner and the targets who were down when it was declared."""
    reaches_down: bool = False
    """Whether it still reaches a target who has gone down since, as healing does."""
    affects: CreatureFilter | None = None
    only_if: Filter | None = None
    """What is left to test of its `if`, because that turns on a secret or on who is caught."""

    def others(self) -> tuple[str, ...]:
        return self.context.targets if len(self.context.targets) == 1 else ()

    def triggers(self, play: Play) -> list[Trigger]:
        subject = next(iter(self.context.targets), None)
        return [Declaring(play[self.who], self.tags, subject, self.context.rank)]

    def canceled(self, play: Play, why: Objection) -> Frames:
        play.emit(Fizzled(self.who, self.context.name, why))
        return ()

    def change_objections(self, play: Play, alteration: Alteration) -> Objections:
        if alteration.target is not None:
            if not self.context.targets:
                raise G18.rules_out(f"{self.context.name.capitalize()} is aimed at no creature")
            yield from self._target_objections(play, alteration.target)

    def changed(self, play: Play, alteration: Alteration) -> Self:
        context, new = self.context, alteration.target
        if new is not None:
            targets = tuple([new if one == context.targets[0] else one for one in context.targets])
            context = replace(context, target=new, targets=targets)
        bonus, lucks = (*context.bonus, alteration.add), (*context.lucks, alteration.luck)
        context = replace(context, bonus=tuple(filter(None, bonus)), lucks=tuple(filter(None, lucks)))
        return replace(self, context=context)

    def take_effect(self, play: Play) -> Frames:
        context = self.context
        fizzled = play.fizzles(self.who, context.name, self.objections(play))
        present = [one for one in dict.fromkeys(context.targets) if one in play.state.fighters and not fizzled]
        left = [one for one in present if not play.fizzles(self.who, context.name, self._target_objections(play, one))]
        self.checked(play)
        if fizzled or (context.targets and not left):
            return ()
        if self.area is not None:
            return self.land(play, LandArea(self.effects, self.area, self.only_if, who=self.who, context=context))
        targets = tuple([one for one in context.targets if one in left])
        return run_effects(self.effects, replace(context, target=None, targets=targets))

    def checked(self, play: Play) -> None:
        """Runs once it has been checked again, whether it goes on or fizzles."""

    def land(self, play: Play, landing: "LandArea") -> Frames:
        """The frames of its area. A system puts its own ahead of the landing."""
        return [landing]

    def objections(self, play: Play) -> Objections:
        """Why it can no longer go on, whoever its targets are."""
        me, context = play[self.who], self.context
        if me.down and me.id not in self.was_down:
            raise G12.rules_out(f"{me.name} is down")
        lies_on = context.at if self.area and self.area.shape in PLACED else None
        if lies_on and self.reach is not None and not play.state.space.within(me, lies_on, self.reach):
            yield play.system.rules[self.range_rule].forbids("The tile is out of range")
        if not (self.area or context.targets or Evaluator(play.system, play.state, context).holds(self.only_if)):
            raise G18.rules_out(f"The conditions for {context.name} are not met")

    def _target_objections(self, play: Play, target: str) -> Objections:
        state, context = play.state, replace(self.context, target=target)
        if self.reach is not None and self.who not in self.was_down:
            rule, was_down = play.system.rules[self.range_rule], self.reaches_down or target in self.was_down
            yield from target_objections(state, self.who, target, self.reach, rule, was_down=was_down)
        evaluator = Evaluator(play.system, state, context)
        if not (evaluator.fits(self.affects, target) and evaluator.holds(self.only_if)):
            yield play.system.rules[context.rule].forbids(f"{play[target].name} is not one whom {context.name} affects")


def release_of(
    system: System, state: Encounter, outline: Outline, context: Context, range_rule: Rule, *, automatic: bool
) -> Release:
    """The frame of one use of an ability. The context has its rank, its tile and its targets."""
    ability, first = outline.ability, next(iter(context.targets), None)
    announced = bool(outline.opens_with) and not automatic
    return Release(
        who=context.me,
        announced=automatic,
        context=replace(context, target=first, name=ability.name, tags=outline.tags, announced=announced),
        effects=effects_at_rank(ability, context.rank),
        tags=outline.declared_tags,
        area=outline.area,
        reach=reach_in(system, state, state.fighters[context.me], outline, automatic=automatic),
        range_rule=range_rule.id,
        was_down=tuple([one for one in (context.me, *context.targets) if state.fighters[one].down]),
        reaches_down=outline.heals,
        affects=ability.affects if outline.takes_target else None,
    )


class LandArea(ContextFrame, tag="land_area"):
    """Runs an ability's effects on those who are in its area just now."""

    effects: Effects
    area: Area
    only_if: Filter | None = None

    def run(self, play: Play) -> Frames:
        system, state = play.system, play.state
        context = replace(self.context, at=aim_of(state, self.context), target=None, in_area=True)
        targets = [
            one
            for one in caught(system, state, context, self.area)
            if Evaluator(system, state, replace(context, target=one)).holds(self.only_if)
        ]
        return run_effects(self.effects, replace(context, targets=tuple(targets)))
