"""The GM's rulings on a readied action: firing it, and cancelling it."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.checked_forms import aim_objection
from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import Form, FormField, with_warnings
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.scene import Scene
from counterturn_domain.readying.actions import ResolveReadied
from counterturn_domain.readying.readied import Readied
from counterturn_domain.readying.rulebook import C27, C28
from counterturn_domain.values import Word


class ReadiedRuling(Ruling):
    """The base of the rulings on one combatant's readied action."""

    group = "Readied"
    scope = "side"

    owner: Word

    def about(self, play: Play) -> str | None:
        return self.owner

    def readied(self, play: Play) -> Readied:
        readied = play[self.owner].mark(Readied)
        if readied is None:
            raise C27.rules_out(f"{play[self.owner].name} has nothing readied")
        return readied


class FireReadied(ReadiedRuling, tag="trigger"):
    """Fires a readied action at the GM's word (C27)."""

    target: Word | None = None

    def enact(self, play: Play) -> Frames:
        readied, scene = self.readied(play), Scene.of(play.system, play.state, self.owner, "readied")
        if self.target is not None and self.target not in play.state.fighters:
            raise GM.rules_out(f"There is no combatant {self.target!r}")
        if self.target is None and readied.awaits_target(scene) and aim_objection(scene, readied.action):
            raise C28.rules_out(f"{scene.me.name}'s readied action has no target of its own, so say who it is at")
        play.unmark(self.owner, readied)
        return [ResolveReadied.at(play.state, self.owner, readied, self.target)]

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"fires {name}'s readied action"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        if (readied := one.mark(Readied)) is None:
            return
        scene, action = Scene.of(context.system, context.state, one.id, "readied"), readied.action
        form = Form(cls(one.id), "Fire the readied action")
        if not readied.awaits_target(scene):
            yield form.with_warning(_fizzling(scene, readied, action))
            return
        helping = not action.harms(scene)
        targets = [other for other in context.state.fighters.values() if helping or other is not one]
        warnings: dict[object, str] = {}
        for target in targets:
            aimed = action.aimed_at(scene, target)
            wasted = scene.wrong_side(target, helping=helping) or _fizzling(scene, readied, aimed)
            if warning := wasted or aimed.warning_for(scene, target):
                warnings[target.id] = warning
        if targets:
            field = FormField(
                "target", "At", "target", tuple((other.id, other.name) for other in targets), deliberate=True
            )
            yield replace(form, fields=(with_warnings(field, warnings),))


def _fizzling(scene: Scene, readied: Readied, action: Declaration) -> str | None:
    objection = ResolveReadied.at(scene.state, scene.me.id, readied, None).why_it_fizzles(scene, action)
    return f"It would fizzle. {objection.text}" if objection else None


class CancelReadied(ReadiedRuling, tag="cancel_readied"):
    """Cancels a readied action, and gives back what it cost."""

    def enact(self, play: Play) -> Frames:
        readied, pool = self.readied(play), play.system.economy.pool
        play.unmark(self.owner, readied)
        play.set(self.owner, pool, play[self.owner].gauges[pool] + readied.stored)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"cancels {name}'s readied action"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        if one.mark(Readied):
            yield Form(cls(one.id), "Cancel the readied action")
