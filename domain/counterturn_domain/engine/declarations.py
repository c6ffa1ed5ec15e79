"""The one definition of each thing that a combatant can declare, and how any of them is checked and taken."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Self, cast

from msgspec.structs import replace

from counterturn_domain.engine.events import Declared
from counterturn_domain.engine.forms import Form, FormField, humanize, with_warnings, without_tiles
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mapless.hand_to_hand import note_contact
from counterturn_domain.engine.mapless.steps import check_needs_no_map
from counterturn_domain.engine.model.bearing import forbidding, is_restrained
from counterturn_domain.engine.model.codec import tag_of
from counterturn_domain.engine.model.hints import Hint, Purpose
from counterturn_domain.engine.model.stack import Cause
from counterturn_domain.engine.model.state import Combatant, Encounter, Item
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Impossible, Objection, Objections, Rule
from counterturn_domain.engine.rulebook import G38
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Value

_OF_CREATURES = ("target", "targets")


class Cost(Value):
    """What a declaration is paid with: `Cost(2)` from the system's main pool, `Cost(2, {"mana": 1})` from two gauges.

    A system whose costs are more than numbers subclasses it, and reads the subclass in its `Economy`.
    """

    pool: int = 0
    gauges: dict[str, int] = {}


class Declaration(Step):
    """Something that a combatant can declare, such as a move or an attack.

    One subclass holds its fields, its cost, what forbids it, its effect, its sentence and its forms. Refusals, menus,
    standing orders and the bot all ask that one class, so whatever is offered is accepted.
    """

    rule: ClassVar[Rule]
    verb: ClassVar[str]
    """As in "Ada moves"."""
    group: ClassVar[str] = "Other"
    on_turn: ClassVar[bool] = True
    """False for what only answers a prompt."""
    staged: ClassVar[bool] = False
    """Whether it can be declared before round one (G21)."""
    readiable: ClassVar[bool] = True
    """Whether it can be paid for now and done later, in a system that has readied actions."""
    prepaid: ClassVar[bool] = False
    """Whether it pays for something that is done later. Before round one it costs as usual, and is the GM's (G21)."""
    secret: ClassVar[bool] = False
    """Other sides do not perceive it."""
    counts: ClassVar[bool] = True
    """False for what the rules do not hold against "your next declaration", such as a defense."""
    purposes: ClassVar[tuple[Purpose, ...]] = ()
    """All that its hints can name. The bot never takes a declaration that has none."""

    def is_counted(self, scene: Scene) -> bool:
        """Whether it `counts` in this scene, for a declaration of which that depends on its fields."""
        return self.counts

    def cost(self, scene: Scene) -> Cost:
        """What it costs in this scene. The system's `Economy` checks and takes the payment."""
        return Cost()

    def objections(self, scene: Scene) -> Objections:
        """What forbids it, wherever it is aimed."""
        return ()

    def aim(self, scene: Scene) -> Objections:
        """What is wrong with its target, tile or path."""
        return ()

    def reach(self, scene: Scene) -> int | None:
        """Its range, if `aim` asks no more of a target than to be seen and that near. A menu then tries none."""
        return None

    def harms(self, scene: Scene) -> bool:
        """Whether it is meant to harm its target. Only then may a readied one go at whoever sets it off."""
        return False

    def warning_for(self, scene: Scene, target: Combatant) -> str | None:
        """Why it is a mistake to aim it at a legal target of the right side, such as that it would do nothing."""
        return None

    def perform(self, play: Play, scene: Scene) -> Frames:
        """Brings about its effect, once it is paid for. Dice and questions belong in the frames that it returns."""
        return ()

    def phrase(self, scene: Scene) -> str:
        """What follows the actor's name in the narration. The scene holds what the listener knows."""
        return self.verb

    def intent(self, state: Encounter) -> str:
        """What is meant, while it is only readied: "cast spark at Bram"."""
        return humanize(self.do())

    def reveals(self, scene: Scene) -> bool:
        """Whether declaring this ends the actor's hiding (G8)."""
        return False

    def tags(self, scene: Scene) -> tuple[str, ...]:
        """What kind of thing it is, such as an "attack", for the `Declaring` trigger and for "why not"."""
        return ()

    def hint(self, scene: Scene) -> Hint | None:
        """What it is good for, even if it is refused for the moment. None if it is out of the question."""
        return Hint(self.purposes[0]) if self.purposes else None

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        """The ways of declaring it that are worth showing, whether or not they are legal just now."""
        return ()

    def aim_when_readied(self, scene: Scene) -> Objections:
        """The part of `aim` that is checked when it is readied."""
        return ()

    def aimed_at(self, scene: Scene, trigger: Combatant) -> Self:
        """The same declaration with whoever set it off as its target, unless it names one."""
        return self

    def wielded(self, scene: Scene) -> Item | None:
        """The weapon that must still be in the hand when it fires."""
        return None

    def fizzles_if_down(self, scene: Scene) -> str | None:
        """The target whose going down would make it fizzle (G18)."""
        return None


class Aimed(Declaration, kw_only=True):
    """A declaration that targets one creature."""

    target: str | None = None

    def aimed_at(self, scene: Scene, trigger: Combatant) -> Self:
        return replace(self, target=self.target or trigger.id)

    def fizzles_if_down(self, scene: Scene) -> str | None:
        return self.target

    def reveals(self, scene: Scene) -> bool:
        return True

    def harms(self, scene: Scene) -> bool:
        return True

    def warning_for(self, scene: Scene, target: Combatant) -> str | None:
        if target.surrendered and not target.down:
            return f"{target.name} has yielded."
        return f"{target.name} is {'dead' if target.dead else 'down'} already." if target.down else None


def objections(scene: Scene, step: Declaration) -> Objections:
    """All that forbids a declaration: its own objections, then its cost, then its aim."""
    if not scene.state.has_map:
        check_needs_no_map(step)
    yield from step.objections(scene)
    yield from _restraints(scene, step)
    if scene.state.phase == "exploring":
        yield from _exploring_objections(scene, step)
    if _pays(scene):
        yield from scene.system.economy.cost_objections(scene, step, step.cost(scene))
    yield from step.aim(scene)


def _pays(scene: Scene) -> bool:
    """Whether declarations are paid for from pools, which they are not in setting up or exploring (G21, G38)."""
    return scene.how != "staging" and scene.state.phase != "exploring"


def _exploring_objections(scene: Scene, step: Declaration) -> Objections:
    """What has to wait for a fight, and what could not be paid for in one if it were readied now (G38)."""
    if step.prepaid:
        yield from scene.system.economy.cost_objections(scene, step, step.cost(scene))
    elif scene.how == "turn" and (step.harms(scene) or "attack" in step.tags(scene)):
        for alert in [one for one in scene.state.order if one.side != scene.me.side and not one.down][:1]:
            yield G38.forbids(f"{alert.name} is alert, so the GM has to start the fight first")


def _restraints(scene: Scene, step: Declaration) -> Objections:
    """What the declarer's conditions forbid (G13). Neither moving nor ending a turn is `acting`."""
    if not is_restrained(scene.state, scene.me):
        return ()
    acting = scene.how in ("turn", "staging", "readied") and {"move", "rest"}.isdisjoint(step.purposes)
    deeds = ["acting"] * acting + ["reacting"] * (scene.how == "readied")
    return forbidding(scene.state, scene.me, *deeds, *step.tags(scene))


class CheckedForm(Value):
    """A form once the rules have checked it: narrowed to its legal choices, or with the reason for having none."""

    form: Form
    objection: Objection | None
    cost: Cost | None
    """What is ruled out may have none to speak of: there is no price for a weapon that is not there."""


def check_form(scene: Scene, form: Form) -> CheckedForm:
    """Narrows a form to its legal choices, or says why it has none. However it is then filled in, it is accepted.

    It also adds the warnings: of what the declarer would lose, and of each target on whom it would be wasted.
    """
    step, cost = cast("Declaration", form.step), None
    if form.fields and not scene.state.has_map:
        form = without_tiles(form)
    if (forfeit := scene.system.economy.mark_at_risk(scene, step)) and (stake := forfeit.stake(scene.state)):
        form = form.with_warning(f"{scene.me.name} would lose {stake.what}.")
    try:
        for objection in step.objections(scene):
            return CheckedForm(form, objection, None)
        for objection in _restraints(scene, step) if scene.me.marks else ():
            return CheckedForm(form, objection, None)
        for objection in _exploring_objections(scene, step) if scene.state.phase == "exploring" else ():
            return CheckedForm(form, objection, None)
        if _pays(scene):
            for objection in scene.system.economy.cost_objections(scene, step, cost := step.cost(scene)):
                return CheckedForm(form, objection, cost)
        for field in form.fields:
            if field.tried:
                return CheckedForm(*_narrowed(scene, step, form, field), cost)
        for objection in step.aim(scene):
            return CheckedForm(form, objection, cost)
    except Impossible as impossible:
        return CheckedForm(form, impossible.objection, cost)
    return CheckedForm(form, None, cost)


def _narrowed(scene: Scene, step: Declaration, form: Form, tried: FormField) -> tuple[Form, Objection | None]:
    if not tried.choices:
        return form, step.rule.forbids(f"There is no {humanize(tried.name)} to choose")
    if tried.kind in _OF_CREATURES and (reach := step.reach(scene)) is not None:
        legal = scene.within(tried, reach)
    else:
        aimed = [one for one in tried.choices if aim_objection(scene, filled(step, tried.name, one[0])) is None]
        legal = replace(tried, choices=tuple(aimed))
    if not legal.choices:
        return form, _why_no_choice(scene, step, tried)
    if tried.kind == "path":  # It is chosen from the routes: the one that was tried only proves that there is one.
        legal = replace(tried, choices=())
    elif tried.kind in _OF_CREATURES:
        legal = warned_targets(scene, step, legal)
    place = form.fields.index(tried)
    return replace(form, fields=(*form.fields[:place], legal, *form.fields[place + 1 :])), None


def _why_no_choice(scene: Scene, step: Declaration, tried: FormField) -> Objection | None:
    """What is wrong with the likeliest choice. One who is out of the fight is passed over, unless it is for such."""
    likeliest: object = tried.choices[0][0]
    if tried.kind in _OF_CREATURES:
        listed = scene.listed(tried)
        alike = (one for one in listed if (one.side == scene.me.side) == (listed[0].side == scene.me.side))
        meant = (one.id for one in alike if not ((one.down or one.surrendered) and step.warning_for(scene, one)))
        if (likeliest := next(meant, None)) is None:
            return step.rule.forbids(f"{scene.me.name} has no target for that")
    return aim_objection(scene, filled(step, tried.name, likeliest))


def aim_objection(scene: Scene, step: Declaration) -> Objection | None:
    """The first thing that is wrong with a declaration's aim, whether `aim` yields it or raises it."""
    try:
        return first(step.aim(scene))
    except Impossible as impossible:
        return impossible.objection


def warned_targets(scene: Scene, step: Declaration, targets: FormField) -> FormField:
    """The field with the declaration's own warning on each target that has none yet."""
    warned, warnings = dict(targets.warnings), dict[object, str]()
    for one in scene.listed(targets):
        if one.id not in warned and (warning := step.warning_for(scene, one)):
            warnings[one.id] = warning
    return with_warnings(targets, warnings)


def filled(step: Declaration, name: str, value: object) -> Declaration:
    """The declaration with one field set. A dotted name reaches into a nested value, and one id fills a list."""
    outer, _, inner = name.partition(".")
    if inner:
        value = filled(getattr(step, outer), inner, value)
    elif isinstance(value, str) and getattr(step, outer) == ():
        value = (value,)
    return replace(step, **{outer: value})


def declare(play: Play, scene: Scene, step: Declaration, waived: tuple[str, ...] = ()) -> Frames:
    """Logs, pays for and performs a declaration that has been checked. It is the cause of all that follows."""
    who = scene.me.id
    if step.reveals(scene):
        play.flag(who, "hidden", False)
    prompt = tag_of(type(scene.question)) if scene.question else None
    event_id = play.emit(Declared(who, step, scene.how, waived, prompt), "side" if step.secret else "sight")
    if not step.secret:
        play.chain = (*play.chain, Cause(event_id, who, step.verb, scene.how, waived))
    if scene.how != "staging":
        cost = step.cost(scene)
        if _pays(scene) and scene.how != "readied":
            play.system.economy.pay(play, scene, cost)
        if step.is_counted(scene):
            play.system.economy.on_declared(play, scene, step, cost)
    if not scene.state.has_map:
        harms = step.harms(scene) or "attack" in step.tags(scene)
        note_contact(play, scene, lambda it: (*step.objections(it), *step.aim(it)), harms=harms)
    return step.perform(play, scene)
