"""Dash, Disengage, Dodge, Help and Hide (S13 to S16)."""

from collections.abc import Iterable
from typing import ClassVar

from counterturn_domain.engine.declarations import Aimed, Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics import hiding
from counterturn_domain.engine.mechanics.consequences import put_on
from counterturn_domain.engine.model.conditions import Condition, has
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.space import ARMS_LENGTH
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.srd5.advantage import Helping
from counterturn_domain.srd5.economy import ACTION, BONUS_ACTION
from counterturn_domain.srd5.moving import Dashed
from counterturn_domain.srd5.rulebook import S13, S14, S15, S16
from counterturn_domain.srd5.states import bears_any, can_act, can_move, rooted, speed


class QuickForSome(Declaration):
    """The base of the actions that a trait can make a bonus action."""

    label: ClassVar[str]
    quickened_by: ClassVar[tuple[str, ...]] = ("cunning_action", "nimble_escape")

    bonus: bool = False

    def cost(self, scene: Scene) -> Cost:
        return BONUS_ACTION if self.bonus else ACTION

    def objections(self, scene: Scene) -> Objections:
        if self.bonus and not bears_any(scene.state, scene.me, *self.quickened_by):
            yield self.rule.forbids(f"Nothing lets {scene.me.name} do that as a bonus action")

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if bears_any(scene.state, scene.me, *cls.quickened_by):
            yield Form(cls(bonus=True), f"{cls.label} quickly")
        yield Form(cls(), cls.label)


class Dash(QuickForSome, tag="dash"):
    """Adds the declarer's speed to this turn's feet (S13)."""

    rule = S13
    verb = "dashes"
    label = "Dash"
    group = "Move"
    purposes = ("hurry",)
    quickened_by = ("cunning_action",)
    readiable = False

    def objections(self, scene: Scene) -> Objections:
        yield from super().objections(scene)
        yield from rooted(scene.me)

    def perform(self, play: Play, scene: Scene) -> Frames:
        me = play[scene.me.id]
        play.mark(me.id, Dashed(until=play.state.this_turn))
        play.set(me.id, "movement", me.gauges["movement"] + speed(me))
        return ()

    def hint(self, scene: Scene) -> Hint | None:
        return Hint("hurry", reach=speed(scene.me))


class Disengaged(Mark, tag="disengaged"):
    """Says that its bearer's moves set off no opportunity attack (S13)."""

    public = True

    def describe(self, state: Encounter) -> str:
        return "disengaged"


class Disengage(QuickForSome, tag="disengage"):
    """Lets the declarer move this turn without setting off opportunity attacks (S13)."""

    rule = S13
    verb = "disengages"
    label = "Disengage"
    group = "Move"
    readiable = False

    def perform(self, play: Play, scene: Scene) -> Frames:
        play.replace_mark(scene.me.id, Disengaged(until=play.state.this_turn))
        return ()


class Hide(QuickForSome, hiding.TryToHide, tag="try_to_hide"):
    """Makes a Stealth check to hide (S16)."""

    rule = S16
    label = "Hide"

    def objections(self, scene: Scene) -> Objections:
        yield from super().objections(scene)
        yield from hiding.TryToHide.objections(self, scene)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        return () if scene.me.hidden else super().forms(scene)


class Dodging(Condition, tag="dodging"):
    """The condition `dodging`, which ends when its bearer can no longer act or move (S14)."""

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        return not (can_act(state, bearer) and can_move(bearer))


class Dodge(Declaration, tag="dodge"):
    """Gives attackers disadvantage until the next turn (S14)."""

    rule = S14
    verb = "dodges"
    purposes = ("guard",)

    def cost(self, scene: Scene) -> Cost:
        return ACTION

    def objections(self, scene: Scene) -> Objections:
        if has(scene.me, "dodging"):
            yield S14.forbids(f"{scene.me.name} is dodging already")
        if not can_move(scene.me):
            yield S14.forbids(f"{scene.me.name} has no speed to dodge with")

    def perform(self, play: Play, scene: Scene) -> Frames:
        put_on(play, scene.me.id, Dodging("dodging", until=play[scene.me.id].next_turn("turn_start")))
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Dodge")


class Help(Aimed, tag="help"):
    """Distracts an enemy, so that an ally's next attack on it has advantage (S15)."""

    rule = S15
    verb = "helps"

    def cost(self, scene: Scene) -> Cost:
        return ACTION

    def reach(self, scene: Scene) -> int:
        return ARMS_LENGTH

    def aim(self, scene: Scene) -> Objections:
        return scene.beyond(scene.victim(self.target), ARMS_LENGTH, "a distraction", S15)

    def perform(self, play: Play, scene: Scene) -> Frames:
        me = play[scene.me.id]
        play.mark(me.id, Helping(scene.victim(self.target).id, until=me.next_turn("turn_start")))
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"distracts {scene.name(self.target)}, to help an ally's attack"

    def intent(self, state: Encounter) -> str:
        return f"help{state.naming(self.target, ' against')}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Help against", (scene.targets(),))
