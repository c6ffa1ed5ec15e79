"""The GM's rulings on a readied action: firing it, and cancelling it."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import Bench, Ruling
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import Blank, Form, with_warnings
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.state import Encounter, Fighter
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.scene import Scene
from counterturn_domain.readying.actions import Fire, Readied
from counterturn_domain.readying.rulebook import C27, C28
from counterturn_domain.values import Word


class OnReadied(Ruling):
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


class FireReadied(OnReadied, tag="trigger"):
    """Fires a readied action at the GM's word (C27)."""

    target: Word | None = None

    def enact(self, play: Play) -> Frames:
        readied, scene = self.readied(play), Scene.of(play.system, play.state, self.owner, "readied")
        if self.target is not None and self.target not in play.state.fighters:
            raise GM.rules_out(f"There is no combatant {self.target!r}")
        if self.target is None and readied.awaits_target(scene) and first(readied.action.aim(scene)):
            raise C28.rules_out(f"{scene.me.name}'s readied action has no target of its own, so say who it is at")
        play.unmark(self.owner, readied)
        return [Fire.at(play.state, self.owner, readied, self.target)]

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"fires {name}'s readied action"

    @classmethod
    def forms_on(cls, bench: Bench, one: Fighter) -> Iterable[Form]:
        if (readied := one.mark(Readied)) is None:
            return
        scene, action = Scene.of(bench.system, bench.state, one.id, "readied"), readied.action
        form = Form(cls(one.id), "Fire the readied action")
        if not readied.awaits_target(scene):
            yield form.with_warning(_fizzling(scene, readied, action))
            return
        kindly = not action.harms(scene)
        targets = [other for other in bench.state.fighters.values() if kindly or other is not one]
        warnings: dict[object, str] = {}
        for target in targets:
            aimed = action.aimed_at(scene, target)
            wasted = scene.wrong_side(target, kindly=kindly) or _fizzling(scene, readied, aimed)
            if warning := wasted or aimed.warning_for(scene, target):
                warnings[target.id] = warning
        if targets:
            blank = Blank("target", "At", "target", tuple((other.id, other.name) for other in targets), deliberate=True)
            yield replace(form, blanks=(with_warnings(blank, warnings),))


def _fizzling(scene: Scene, readied: Readied, action: Declaration) -> str | None:
    objection = Fire.at(scene.state, scene.me.id, readied, None).why_it_fizzles(scene, action)
    return f"It would fizzle. {objection.text}" if objection else None


class CancelReadied(OnReadied, tag="cancel_readied"):
    """What was stored comes back."""

    def enact(self, play: Play) -> Frames:
        readied, pool = self.readied(play), play.system.economy.pool
        play.unmark(self.owner, readied)
        play.set(self.owner, pool, play[self.owner].gauges[pool] + readied.stored)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"cancels {name}'s readied action"

    @classmethod
    def forms_on(cls, bench: Bench, one: Fighter) -> Iterable[Form]:
        if one.mark(Readied):
            yield Form(cls(one.id), "Cancel the readied action")
