"""Shove, trip, disarm, grapple and escape, and standing up again (A29)."""

from collections.abc import Iterable, Mapping

from counterturn_domain.action_points.content import BUILT_IN_MANEUVERS, Maneuver, content
from counterturn_domain.action_points.exchange import launch
from counterturn_domain.action_points.rulebook import A29
from counterturn_domain.action_points.strike import Strike, weapon_of
from counterturn_domain.engine.blows import check_held, holder_of
from counterturn_domain.engine.conditions import has, relieve
from counterturn_domain.engine.declarations import Aimed, Cost, Declaration
from counterturn_domain.engine.forms import Form, spoken
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.gear import weapons_held
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.state import Encounter
from counterturn_domain.engine.supplies import supplies
from counterturn_domain.values import Word

REACH = 5


def maneuvers(state: Encounter) -> Mapping[str, Maneuver]:
    more = content(state).maneuvers
    return {**BUILT_IN_MANEUVERS, **more} if more else BUILT_IN_MANEUVERS


def _equipped_for(scene: Scene, maneuver: Maneuver) -> bool:
    if maneuver.needs is None:
        return True
    held = [item for _, item in weapons_held(scene.me)]
    weapons, carried = [weapon_of(scene.state, item) for item in held], supplies(scene.me)
    things = (*weapons, *(scene.state.content.items[item.what] for item in carried))
    names = (*(item.what for item in (*held, *carried)), *(thing.variant_of for thing in things))
    return maneuver.needs in (*(weapon.kind for weapon in weapons), *names)


class UseManeuver(Aimed, tag="maneuver"):
    rule = A29
    verb = "tries a maneuver"
    group = "Maneuver"
    readiable = True

    name: Word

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
        if not _equipped_for(scene, maneuver):
            yield A29.forbids(f"{maneuver.name.capitalize()} needs: {spoken(maneuver.needs or '')}")

    def reach(self, scene: Scene) -> int | None:
        return None if self._maneuver(scene).effect == "escape" else REACH

    def aim(self, scene: Scene) -> Objections:
        target = scene.victim(self._opponent(scene))
        if self._maneuver(scene).effect == "escape":
            check_held(scene.me, A29, by=target)
        yield from scene.beyond(target, REACH, "a maneuver", A29)

    def perform(self, play: Play, scene: Scene) -> Frames:
        target, effect = scene.victim(self._opponent(scene)), self._maneuver(scene).effect
        return launch(play, Strike(scene.me.id, target.id, maneuver=effect, target_was_down=target.down))

    def phrase(self, scene: Scene) -> str:
        return f"tries a maneuver on {scene.name(self._opponent(scene))}: {self._maneuver(scene).name}"

    def intent(self, state: Encounter) -> str:
        return f"try a maneuver{state.naming(self.target, ' on')} ({maneuvers(state)[self.name].name})"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        targets = scene.targets()
        for name, maneuver in maneuvers(scene.state).items():
            if _equipped_for(scene, maneuver) and (maneuver.effect != "escape" or has(scene.me, "grappled")):
                yield Form(cls(name), maneuver.name.capitalize(), (targets,))


class Stand(Declaration, tag="stand"):
    rule = A29
    verb = "stands up"
    group = "Move"
    purposes = ("stand",)

    def cost(self, scene: Scene) -> Cost:
        return Cost(5)

    def objections(self, scene: Scene) -> Objections:
        if not has(scene.me, "prone"):
            yield A29.forbids(f"{scene.me.name} is not prone")

    def perform(self, play: Play, scene: Scene) -> Frames:
        relieve(play, scene.me.id, "prone")
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if has(scene.me, "prone"):
            yield Form(cls(), "Stand up")
