"""Readying an action, and firing it (C26 to C30)."""

from collections.abc import Iterable
from typing import Self, cast, get_args

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost, Declaration, declare, warned_targets
from counterturn_domain.engine.forms import Form, FormField, humanize, with_warnings
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.interrupts.triggers import Declaring, Stepped
from counterturn_domain.engine.mechanics.consequences import yield_turn
from counterturn_domain.engine.mechanics.turns import DelayedEffect
from counterturn_domain.engine.model.state import Combatant, Encounter, Stake, Until
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.rulebook import G12, G18
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.readying.awaited import HAPPENS, Awaited, AwaitedKind
from counterturn_domain.readying.rulebook import C26, C27, C30
from counterturn_domain.values import OneOf


class Readied(DelayedEffect, tag="readied"):
    """An action that has been paid for, and waits for its trigger (C26)."""

    when: Awaited
    then: OneOf[Step]
    stored: int = 0
    weapon: str | None = None

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        return bearer.down

    def stake(self, state: Encounter) -> Stake:
        return Stake("the readied action", C30)

    def set_aside(self) -> int:
        return self.stored

    def expire(self, play: Play, who: str) -> None:
        """Gives its cost back, if it has lasted until its owner's turn (C30)."""
        if self.until is not None and self.until.edge == "turn_start":
            play.set(who, play.system.economy.pool, play[who].gauges[play.system.economy.pool] + self.stored)

    @property
    def action(self) -> Declaration:
        assert isinstance(self.then, Declaration)
        return self.then

    def awaits_target(self, scene: Scene) -> bool:
        """Whether it is to be aimed at whoever sets it off (C28)."""
        return self.action.aimed_at(scene, scene.me) != self.action

    def summary(self, state: Encounter, bearer: Combatant) -> str:
        armed = "".join(f" with the {state.name_of(item)}" for item in bearer.gear if item.id == self.weapon)
        return f"{self.action.intent(state)}{armed} when {self.when.describe(state)}"


class Ready(Declaration, tag="ready"):
    """Pays for an action now, to be done when something happens, and ends the turn (C26)."""

    rule = C26
    verb = "readies an action"
    group = "Ready"
    staged = True
    prepaid = True
    secret = True

    when: Awaited
    then: OneOf[Step]

    @property
    def action(self) -> Declaration:
        if not (isinstance(self.then, Declaration) and self.then.readiable):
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
        until = scene.me.next_turn("turn_start")
        if scene.state.house_rules.readied_until == "round_end":
            until = Until("round_end", max(scene.state.round, 1))
        weapon = self.action.wielded(_later(scene))
        stored = min(self.cost(scene).pool, scene.me.gauges[scene.system.economy.pool])
        play.mark(scene.me.id, Readied(self.when, self.then, stored, weapon.id if weapon else None, until=until))
        yield_turn(play, scene.me.id)
        return ()

    def phrase(self, scene: Scene) -> str:
        weapon = self.action.wielded(_later(scene))
        readied = Readied(self.when, self.then, weapon=weapon.id if weapon else None)
        return f"readies an action: {readied.summary(scene.state, scene.me)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if any(scene.system.economy.readying_objections(scene.state)):
            return
        later, (whoever, whoever_harmed) = _later(scene), _who_fields(scene)
        lapse = "Lapses when this round ends" if scene.state.house_rules.readied_until == "round_end" else None
        alone = not scene.targets().choices
        for kind in scene.system.readiable:
            for form in kind.forms(later):
                action = cast("Declaration", form.step)
                if harms := action.harms(later):
                    trigger, own = (whoever_harmed, *_WHAT_HAPPENS[(action.reach(later) or 0) <= _CLOSE]), form.fields
                else:
                    trigger = (whoever, *_WHAT_HAPPENS[False])
                    own = tuple([_as_things_stand(later, action, field) for field in form.fields])
                fields = (*trigger, *[_readied_field(field, harms) for field in own])
                note = "At whoever sets it off" if harms and alone else None
                yield Form(cls(_ANY_TRIGGER, action), f"Ready: {form.label}", fields, form.warning, note=note or lapse)


def _later(scene: Scene) -> Scene:
    """The scene in which the action will be done, once it fires."""
    return scene.in_manner("readied")


_ANY_TRIGGER = Awaited("appears")
_CLOSE = 10
"""An action of no more reach would seldom touch somebody who has only come into sight."""


def _what_happens(at_close_quarters: bool) -> tuple[FormField, ...]:
    kinds = sorted(get_args(AwaitedKind), key=lambda kind: not (at_close_quarters and kind == "in_reach"))
    return (
        FormField("when.kind", "Does this", "choice", tuple((kind, HAPPENS[kind]) for kind in kinds)),
        FormField("when.tiles", "Tiles", "tiles", only_if=("when.kind", "enters")),
        FormField("when.text", "What to wait for", "text", only_if=("when.kind", "other")),
    )


_WHAT_HAPPENS = {close: _what_happens(at_close_quarters=close) for close in (False, True)}


def _who_fields(scene: Scene) -> tuple[FormField, FormField]:
    """Who is to set it off: for any action, and for one that harms."""
    others = [one for one in scene.state.fighters.values() if one.id != scene.me.id]
    choices = (("enemies", "an enemy"), ("anyone", "anyone"), *[(one.id, one.name) for one in others])
    field, allies = (
        FormField("when.who", "When", "choice", choices),
        [one.id for one in others if one.side == scene.me.side],
    )
    risky: list[object] = ["anyone", *allies] if allies else []
    return field, with_warnings(field, dict.fromkeys(risky, "With no target named, it may hit an ally."))


def _as_things_stand(scene: Scene, action: Declaration, field: FormField) -> FormField:
    """A target that is chosen now gets the warning that it would have now."""
    return warned_targets(scene, action, field) if field.kind == "target" else field


def _readied_field(field: FormField, harms: bool) -> FormField:
    """Harm may be left to fall on whoever sets it off. For anything else, the target is chosen now."""
    only_if = field.only_if and (f"then.{field.only_if[0]}", field.only_if[1])
    field = replace(field, name=f"then.{field.name}", only_if=only_if)
    if field.kind not in ("target", "tile"):
        return field
    if not harms:
        return replace(field, tried=False, deliberate=True)
    if_empty = "Whoever sets it off" if field.kind == "target" else "On whoever sets it off"
    return replace(field, tried=False, optional=True, if_empty=if_empty)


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
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | Objection | None:
        if not watcher.marks or (readied := watcher.mark(Readied)) is None:
            return None
        if watcher.id != state.turn and readied.when.is_met(system, state, watcher, trigger):
            return cls.at(state, watcher.id, readied, trigger.actor.id)
        return C27.forbids(f"{watcher.name}'s readied action waits until {readied.when.describe(state)}")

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
