"""The `use` effect: another ability, unpaid, and the prompt that picks it or its target (G32)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.abilities.casting.aiming import Aim
from counterturn_domain.engine.abilities.casting.declaring import release_unpaid
from counterturn_domain.engine.abilities.casting.fields import aiming_fields
from counterturn_domain.engine.abilities.casting.listed_areas import aim_in
from counterturn_domain.engine.abilities.casting.release import LandArea, Release
from counterturn_domain.engine.abilities.casting.uses import spend_use, use_objections
from counterturn_domain.engine.abilities.effects.frames import EffectFrame
from counterturn_domain.engine.abilities.effects.running import run_effects
from counterturn_domain.engine.abilities.for_the_bot.hints import appraised_hint
from counterturn_domain.engine.abilities.outlines import Outline, key_of_used, outline_of
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Affected
from counterturn_domain.engine.forms import Form, FormField, narrowed
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.mechanics.effect_results import ContextFrame
from counterturn_domain.engine.mechanics.target_checks import target_objections
from counterturn_domain.engine.model.effects import Use
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G23, G32
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Word, Words


def _outline(state: Encounter, name: str) -> Outline:
    return outline_of(state.content, key_of_used(state.content, name))


def _release(play: Play, outer: Context, name: str, targets: tuple[str, ...], *, limited: bool) -> Release:
    """The frame of the ability that is used. Its own `if` still has to hold, and a passed check still halves it."""
    state, ability = play.state, _outline(play.state, name).ability
    if limited:
        spend_use(play, outer.me, key_of_used(state.content, name), ability)
    release = release_unpaid(play.system, state, outer, key_of_used(state.content, name), next(iter(targets), None))
    context = replace(release.context, halved=outer.halved)
    if context.targets and targets:
        context = replace(
            context, targets=targets * ability.targets if ability.repeated and not targets[1:] else targets
        )
    return replace(release, context=context, only_if=None if ability.when else ability.only_if)


def _by_trap(outline: Outline, context: Context, who: str) -> Frames:
    """A trap declares nothing, and needs no range: the ability's effects simply run (G48)."""
    context, effects = replace(context, tags=(*context.tags, *outline.tags)), outline.ability.effects
    context = replace(context, rank=outline.ability.rank)
    return (
        [LandArea(effects, outline.area, who=who, context=context)] if outline.area else run_effects(effects, context)
    )


class UseAnother(EffectFrame, tag="use_effect"):
    """Uses another ability. The owner is asked only if there are several, or if it has yet to be aimed."""

    does = Use
    needs_target = False
    needs_owner = True

    effect: Use

    def carry_out(self, play: Play, context: Context) -> Frames:
        names, to = self.effect.choices, self.effect.to
        limited = self.effect.limited and not context.trap
        if limited and not (names := tuple([name for name in names if self._has_left(play, name)])):
            return ()
        outlines = [_outline(play.state, name) for name in names]
        if self.follows and not any(outline.takes_target for outline in outlines):
            return ()
        if context.trap:
            return _by_trap(outlines[0], replace(context, target=self.on, targets=(self.on,)), self.who)
        target = self.on if to != "target" or self.on in context.targets else None
        free = to == "target" and not context.in_area
        choice = Choice(names, target, free, limited, who=self.who, context=context)
        if len(names) > 1 or self._has_to_be_aimed(play, context, outlines[0], target):
            return [choice]
        return [_release(play, context, names[0], (target,) if target else (), limited=limited)]

    def _has_left(self, play: Play, name: str) -> bool:
        key = key_of_used(play.state.content, name)
        return not any(use_objections(play[self.who], key, _outline(play.state, name).ability))

    def _has_to_be_aimed(self, play: Play, context: Context, outline: Outline, target: str | None) -> bool:
        """An ability that was declared on a turn may go at somebody else, once its target is down or out of reach."""
        area = outline.aimed_area
        if not outline.takes_target:
            return area is not None and area.shape != "around" and context.at is None and target is None
        if target is None:
            return True
        if self.effect.to != "target" or context.in_area or context.in_branch or context.occasion.when:
            return False
        was_down = outline.heals or target in context.was_down
        return bool(first(target_objections(play.state, self.who, target, outline.reach, G23, was_down=was_down)))


class Choose(Declaration, tag="choose"):
    """The answer that picks the ability to use, and aims it. With only one to pick, it need not be named."""

    rule = G32
    verb = "chooses"
    group = "Answer"
    on_turn = False
    secret = True
    counts = False
    purposes = ("attack", "aid")

    name: Word | None = None
    target: str | None = None
    targets: Words = ()
    at: Tile | None = None

    def _chosen(self, scene: Scene) -> str:
        names = scene.asked(Choice).names
        if (name := self.name or (None if names[1:] else names[0])) not in names:
            listed = " or ".join(_outline(scene.state, one).ability.name for one in names)
            raise G32.rules_out(f"{scene.me.name} has to choose {listed}")
        return name

    def _aim(self, scene: Scene) -> Aim:
        asked, outline = scene.asked(Choice), _outline(scene.state, self._chosen(scene))
        named = self.targets or ((self.target,) if self.target else ())
        if not asked.free and (self.at or set(named) - {asked.target}):
            raise G32.rules_out(f"{asked.context.name.capitalize()} is aimed already")
        at = self.at or (asked.context.at if outline.aimed_area and not named else None)
        context = replace(asked.context, target=asked.target, at=at, rank=outline.ability.rank)
        return aim_in(scene, outline, context, named, (G32, G23))

    def aim(self, scene: Scene) -> Objections:
        return self._aim(scene).objections()

    def perform(self, play: Play, scene: Scene) -> Frames:
        aim = self._aim(scene)
        outer = replace(scene.asked(Choice).context, at=aim.settle(play))
        targets = tuple([one.id for one in aim.targets()])
        return [_release(play, outer, self._chosen(scene), targets, limited=scene.asked(Choice).limited)]

    def hint(self, scene: Scene) -> Hint | None:
        """It is paid for already, so any gain will do, even from healing that is hardly needed."""
        asked, outline = scene.asked(Choice), _outline(scene.state, self._chosen(scene))
        context = replace(asked.context, target=asked.target)
        hint = appraised_hint(scene, outline, context, [outline.ability.rank], free=asked.free)
        return replace(hint, purpose="aid") if hint.purpose == "heal" else hint

    def phrase(self, scene: Scene) -> str:
        content = scene.state.content
        known = self.name in content.abilities or self.name in content.spells
        what = _outline(scene.state, self.name).ability.name if self.name and known else "a target"
        return f"chooses {what}{scene.state.naming(self.target, ', at' if self.name else ':')}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        asked = scene.asked(Choice)
        for name in asked.names:
            outline = _outline(scene.state, name)
            fields = aiming_fields(scene, outline, outline.ability.rank) if asked.free else ()
            at = fields[0].choices[0][0] if fields and fields[0].area and fields[0].choices else None
            fields = tuple([field if field.area else _likely(scene, field, outline) for field in fields])
            yield Form(cls(name, at=at), outline.ability.name.capitalize(), fields)  # type: ignore[arg-type]


def _likely(scene: Scene, field: FormField, outline: Outline) -> FormField:
    """The target field with the present target first. Harm is offered only at standing enemies, besides that one."""
    present, fighters = scene.asked(Choice).target, scene.state.fighters

    def fits(who: object) -> bool:
        one = fighters[str(who)]
        return outline.intent != "harm" or not (one.down or (one.side == scene.me.side and who != present))

    return narrowed(field, tuple(sorted((it for it in field.choices if fits(it[0])), key=lambda it: it[0] != present)))


class Choice(Question, ContextFrame, tag="choice"):
    """Asks an ability's owner which other it uses, or at whom. To pass is to use none."""

    answers = (Choose,)
    orders = {}
    declining = "Skip it"
    while_down = True

    names: tuple[str, ...]
    target: str | None = None
    free: bool = True
    """Whether the owner may aim it elsewhere."""
    limited: bool = False
    """Whether it spends one of the chosen ability's uses."""

    def wording(self, scene: Scene) -> str:
        names = " or ".join(_outline(scene.state, name).ability.name for name in self.names)
        question = "Which is it?" if self.names[1:] else "Where is it aimed?"
        return f"{self.context.name.capitalize()} lets {scene.me.name} use {names}. {question}"

    def then(self, answer: Declaration) -> Frames:
        return () if isinstance(answer, Choose) else [Unused(who=self.who, context=self.context)]


class Unused(ContextFrame, tag="unused"):
    """Says that a `use` came to nothing."""

    def run(self, play: Play) -> Frames:
        play.emit(Affected(self.who, f"lets a part of {self.context.name} go unused", G32.id), "side")
        return ()
