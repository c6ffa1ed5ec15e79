"""Readying an action, and firing it (C26 to C30)."""

from collections.abc import Iterable
from typing import Self

from counterturn_domain.engine.declarations import Cost, Declaration, declare
from counterturn_domain.engine.forms import Form, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import READIED, HeldReaction, Reaction
from counterturn_domain.engine.interrupts.triggers import Declaring, Stepped
from counterturn_domain.engine.mechanics.custom_actions import Custom
from counterturn_domain.engine.mechanics.movement import stop_move
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.rulebook import G12, G18, G44
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.engine.system_parts.attacks import LONGEST_MELEE
from counterturn_domain.readying.awaited import Awaited
from counterturn_domain.readying.custom import ReadiedPrice
from counterturn_domain.readying.menu import readying_forms
from counterturn_domain.readying.readied import Readied, set_aside
from counterturn_domain.readying.rulebook import C26, C27
from counterturn_domain.values import OneOf


class Ready(Declaration, tag="ready"):
    """Pays for an action now, to be done when something happens, and ends the turn (C26)."""

    rule = C26
    verb = "readies an action"
    group = "Ready"
    staged = True
    prepaid = True
    readiable = False
    secret = True
    purposes = ("ready",)

    when: Awaited
    then: OneOf[Step]

    @property
    def action(self) -> Declaration:
        if not (isinstance(self.then, Declaration) and self.then.on_turn and self.then.readiable):
            raise C26.rules_out(f"That cannot be readied: {humanize(self.then.do())}")
        return self.then

    def cost(self, scene: Scene) -> Cost:
        return self.action.cost(_later(scene))

    def objections(self, scene: Scene) -> Objections:
        yield from scene.system.economy.readying_objections(scene.state)
        if scene.me.mark(Readied):
            raise C26.rules_out(f"{scene.me.name} has an action readied already")
        if self.when.kind == "enters" and not self.when.tiles:
            raise C27.rules_out("Choose the tiles to watch")
        if self.when.kind == "other" and not self.when.text:
            raise C27.rules_out("Say what to wait for")
        action, later = self.action, _later(scene)
        yield from action.objections(later)
        if reason := scene.system.economy.why_not_set_aside(action.cost(later)):
            raise C26.rules_out(reason)

    def aim(self, scene: Scene) -> Objections:
        return self.action.aim_when_readied(_later(scene))

    def perform(self, play: Play, scene: Scene) -> Frames:
        if isinstance(self.then, Custom):
            return [ReadiedPrice(self.then.text, self.when, who=scene.me.id)]
        weapon = self.action.wielded(_later(scene))
        stored = min(self.cost(scene).pool, scene.me.gauges[scene.system.economy.pool])
        set_aside(play, scene.me.id, self.when, self.then, stored, weapon.id if weapon else None)
        return ()

    def phrase(self, scene: Scene) -> str:
        weapon = self.action.wielded(_later(scene))
        readied = Readied(self.when, self.then, weapon=weapon.id if weapon else None)
        verb = "asks the GM to ready" if isinstance(self.then, Custom) else "readies"
        return f"{verb} an action: {readied.summary(scene.state, scene.me)}"

    def hint(self, scene: Scene) -> Hint | None:
        """Only an attack has one, and only while no enemy is in its reach. It waits for the likelier way to get one."""
        action, later, me, space = self.action, _later(scene), scene.me, scene.state.space
        if action.group != "Attack" or (reach := action.reach(later)) is None:
            return None
        foes = [one for one in scene.state.fighters.values() if one.side != me.side and not one.down]
        if any(space.within(me, one, reach) for one in foes) or (hint := action.hint(later)) is None:
            return None
        unseen = reach > LONGEST_MELEE and not any(space.sees(me, one) for one in foes)
        aim = {f"then.{name}": value for name, value in hint.aim.items()}
        aim["when.kind"] = "appears" if unseen else "in_reach"
        return Hint("ready", hint.worth, reach, limited=hint.limited, aim=aim)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        return () if any(scene.system.economy.readying_objections(scene.state)) else readying_forms(_later(scene), cls)


def _later(scene: Scene) -> Scene:
    """The scene in which the action will be done, once it fires."""
    return scene.in_manner("readied")


class ResolveReadied(Reaction, tag="fire"):
    """A readied action that has been set off, and is used up whatever becomes of it (C29)."""

    triggers = (Declaring, Stepped)
    timing = "readied"
    secret = True

    readied: Readied
    trigger: str | None = None
    already_down: tuple[str, ...] = ()

    @classmethod
    def at(cls, state: Encounter, owner: str, readied: Readied, target: str | None) -> Self:
        return cls(readied, target, tuple(who for who, one in state.fighters.items() if one.down), who=owner)

    @classmethod
    def watchers(cls, state: Encounter, trigger: Trigger) -> list[Combatant]:
        return [one for one in state.fighters.values() if one.marks]

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | Objection | None:
        if not watcher.marks or (readied := watcher.mark(Readied)) is None:
            return None
        if watcher.id != state.turn and readied.when.is_met(system, state, watcher, trigger):
            return cls.at(state, watcher.id, readied, trigger.actor.id)
        return C27.forbids(f"{watcher.name}'s readied action waits until {readied.when.describe(state)}")

    @classmethod
    def held_by(cls, state: Encounter, one: Combatant) -> Iterable[HeldReaction]:
        return [HeldReaction(READIED, "readied action")] if one.mark(Readied) else ()

    @classmethod
    def at_the_gms_word(cls, state: Encounter, owner: Combatant, at: str | None) -> Self | None:
        readied = owner.mark(Readied)
        return cls.at(state, owner.id, readied, at) if readied else None

    def on_set_off(self, play: Play) -> None:
        play.unmark(self.who, self.readied)

    def run(self, play: Play) -> Frames:
        scene = Scene.of(play.system, play.state, self.who, "readied")
        step = self.readied.action
        if trigger := play.state.fighters.get(self.trigger or ""):
            step = step.aimed_at(scene, trigger)
        if play.fizzles(self.who, f"readied {humanize(step.do())}", self._objections(scene, step), "side"):
            play.system.economy.on_declared(play, scene, step, Cost(self.readied.stored))
            return ()
        if trigger and play.state.phase == "exploring":
            stop_move(play, trigger.id, G44.forbids("It has set off a readied action"))
        return declare(play, scene, step)

    def why_it_fizzles(self, scene: Scene, step: Declaration) -> Objection | None:
        return first(self._objections(scene, step))

    def _objections(self, scene: Scene, step: Declaration) -> Objections:
        if scene.me.down:
            raise G12.rules_out(f"{scene.me.name} is down")
        weapon = step.wielded(scene)
        if (weapon.id if weapon else None) != self.readied.weapon:
            raise C26.rules_out(f"{scene.me.name} no longer holds what was readied")
        yield from step.objections(scene)
        yield from step.aim(scene)
        target = scene.state.fighters.get(step.fizzles_if_down(scene) or "")
        if target is not None and target.down and target.id not in self.already_down:
            yield G18.forbids(f"{target.name} has gone down")
