"""The one definition of each thing that a combatant can declare, and how any of them is checked and taken."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from counterturn_domain.engine.events import Declared
from counterturn_domain.engine.forms import Form, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mapless.hand_to_hand import note_contact
from counterturn_domain.engine.model.bearing import forbidding, is_restrained
from counterturn_domain.engine.model.codec import tag_of
from counterturn_domain.engine.model.hints import Hint, Purpose
from counterturn_domain.engine.model.stack import Cause
from counterturn_domain.engine.model.state import Combatant, Encounter, Item
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.rulebook import G38
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Value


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
    at_hand: ClassVar[bool] = False
    """Whether a screen gets it unasked, whatever its group. One whose form can be put in `front` has to be."""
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

    @classmethod
    def forms_at_hand(cls, scene: Scene) -> Iterable[Form]:
        """Those of its forms that a screen gets unasked, if it is `at_hand`."""
        return cls.forms(scene)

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
    space = scene.state.space
    space.check_step(step)
    space.check_places(step)
    yield from step.objections(scene)
    yield from restraints(scene, step)
    if scene.state.phase == "exploring":
        yield from exploring_objections(scene, step)
    if pays(scene):
        yield from scene.system.economy.cost_objections(scene, step, step.cost(scene))
    yield from step.aim(scene)


def pays(scene: Scene) -> bool:
    """Whether declarations are paid for from pools, which they are not in setting up or exploring (G21, G38)."""
    return scene.how != "staging" and scene.state.phase != "exploring"


def exploring_objections(scene: Scene, step: Declaration) -> Objections:
    """What has to wait for a fight, and what could not be paid for in one if it were readied now (G38)."""
    if step.prepaid:
        yield from scene.system.economy.cost_objections(scene, step, step.cost(scene))
    elif scene.how == "turn" and (step.harms(scene) or "attack" in step.tags(scene)):
        for alert in [one for one in scene.state.order if one.side != scene.me.side and not one.down][:1]:
            yield G38.forbids(f"{alert.name} is alert, so the GM has to start the fight first")


def restraints(scene: Scene, step: Declaration) -> Objections:
    """What the declarer's conditions forbid (G13). Neither moving nor ending a turn is `acting`."""
    if not is_restrained(scene.state, scene.me):
        return ()
    acting = scene.how in ("turn", "staging", "readied") and {"move", "rest"}.isdisjoint(step.purposes)
    deeds = ["acting"] * acting + ["reacting"] * (scene.how == "readied")
    return forbidding(scene.state, scene.me, *deeds, *step.tags(scene))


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
        if pays(scene) and scene.how != "readied":
            play.system.economy.pay(play, scene, cost)
        if step.is_counted(scene):
            play.system.economy.on_declared(play, scene, step, cost)
    if not scene.state.has_map:
        harms = step.harms(scene) or "attack" in step.tags(scene)
        note_contact(play, scene, lambda it: (*step.objections(it), *step.aim(it)), harms=harms)
    return step.perform(play, scene)
