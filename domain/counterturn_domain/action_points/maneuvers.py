"""Shove, trip, disarm, grapple and escape, and standing up again (A29)."""

from collections.abc import Iterable, Mapping

from counterturn_domain.action_points.content import BUILT_IN_MANEUVERS, Maneuver, content
from counterturn_domain.action_points.exchange import begin_attack
from counterturn_domain.action_points.hits import shoved_to
from counterturn_domain.action_points.rulebook import A29
from counterturn_domain.action_points.strike import Strike
from counterturn_domain.engine.declarations import Aimed, Cost, Declaration
from counterturn_domain.engine.forms import Form, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.consequences import remove_condition
from counterturn_domain.engine.mechanics.displacing import has_room
from counterturn_domain.engine.mechanics.gear import weapons_held
from counterturn_domain.engine.mechanics.supplies import supplies
from counterturn_domain.engine.model.conditions import bound_to, has
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.tussles import check_held, holder_of, nothing_to_win, tussle_targets
from counterturn_domain.values import Word

REACH = 5


def maneuvers(state: Encounter) -> Mapping[str, Maneuver]:
    more = content(state).maneuvers
    return {**BUILT_IN_MANEUVERS, **more} if more else BUILT_IN_MANEUVERS


def _needs_met(scene: Scene) -> set[str | None]:
    """All that a maneuver's `needs` may be for this combatant to try it, None included."""
    known, means = content(scene.state), set[str | None]([None])
    for _, item in weapons_held(scene.me):
        weapon = known.weapons[item.what]
        means.update((item.what, weapon.kind, weapon.variant_of))
    for item in supplies(scene.me):
        means.update((item.what, known.items[item.what].variant_of))
    return means


class UseManeuver(Aimed, tag="maneuver"):
    """Tries to shove, trip, disarm, grapple or escape (A29)."""

    rule = A29
    verb = "tries a maneuver"
    group = "Maneuver"

    name: Word

    def tags(self, scene: Scene) -> tuple[str, ...]:
        return ("attack", "melee")

    def _maneuver(self, scene: Scene) -> Maneuver:
        maneuver = maneuvers(scene.state).get(self.name)
        if maneuver is None:
            raise A29.rules_out("There is no such maneuver")
        return maneuver

    def _opponent(self, scene: Scene) -> str | None:
        escaping = self._maneuver(scene).effect == "escape"
        return self.target or (holder_of(scene.me) if escaping else None)

    def cost(self, scene: Scene) -> Cost:
        return Cost(self._maneuver(scene).ap)

    def objections(self, scene: Scene) -> Objections:
        maneuver = self._maneuver(scene)
        if maneuver.effect == "escape":
            check_held(scene.me, A29)
        if maneuver.needs and maneuver.needs not in _needs_met(scene):
            yield A29.forbids(f"{maneuver.name.capitalize()} needs: {humanize(maneuver.needs or '')}")

    def reach(self, scene: Scene) -> int | None:
        return None if self._maneuver(scene).effect == "escape" else REACH

    def aim(self, scene: Scene) -> Objections:
        target = scene.victim(self._opponent(scene))
        if self._maneuver(scene).effect == "escape":
            check_held(scene.me, A29, by=target)
        yield from scene.beyond(target, REACH, "a maneuver", A29)

    def harms(self, scene: Scene) -> bool:
        return self._maneuver(scene).effect != "escape"

    def warning_for(self, scene: Scene, target: Combatant) -> str | None:
        if (effect := self._maneuver(scene).effect) == "escape":
            return None
        if effect != "shove":
            return super().warning_for(scene, target) or nothing_to_win(effect, scene, target)
        room = has_room(scene.state, target, shoved_to(scene.me, target))
        return super().warning_for(scene, target) if room else f"There is no room behind {target.name}."

    def perform(self, play: Play, scene: Scene) -> Frames:
        target, effect = scene.victim(self._opponent(scene)), self._maneuver(scene).effect
        return begin_attack(play, Strike(scene.me.id, target.id, maneuver=effect, target_was_down=target.down))

    def phrase(self, scene: Scene) -> str:
        return f"tries a maneuver on {scene.name(self._opponent(scene))}: {self._maneuver(scene).name}"

    def intent(self, state: Encounter) -> str:
        return f"try a maneuver{state.naming(self.target, ' on')} ({maneuvers(state)[self.name].name})"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        means = _needs_met(scene)
        for name, maneuver in maneuvers(scene.state).items():
            escaping = maneuver.effect == "escape"
            if maneuver.needs in means and (not escaping or has(scene.me, "grappled")):
                yield Form(cls(name), maneuver.name.capitalize(), (tussle_targets(scene, escaping=escaping),))


class Stand(Declaration, tag="stand"):
    """Ends being prone (A29)."""

    rule = A29
    verb = "stands up"
    group = "Move"
    purposes = ("stand",)

    def cost(self, scene: Scene) -> Cost:
        return Cost(5)

    def objections(self, scene: Scene) -> Objections:
        if not has(scene.me, "prone"):
            yield A29.forbids(f"{scene.me.name} is not prone")
        yield from bound_to(scene.me, "prone")

    def perform(self, play: Play, scene: Scene) -> Frames:
        remove_condition(play, scene.me.id, "prone")
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if has(scene.me, "prone"):
            yield Form(cls(), "Stand up")
