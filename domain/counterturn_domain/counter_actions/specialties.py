"""Trip, disarm, grapple, escape, the called shot and the charge (C15)."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from counterturn_domain.counter_actions.attack_sources import fizzle_objections, weapon_objections
from counterturn_domain.counter_actions.attacks import WeaponAttack
from counterturn_domain.counter_actions.moving import Move
from counterturn_domain.counter_actions.pool import ActionCost
from counterturn_domain.counter_actions.rulebook import C8, C15
from counterturn_domain.counter_actions.specialty_hints import specialty_hint
from counterturn_domain.counter_actions.strike import AttackFrame, begin_attack
from counterturn_domain.engine.abilities.for_the_bot.hazards import hazards_along
from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.forms import Form, humanize, text
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.mapless_moves import Course, approach_fields
from counterturn_domain.engine.mechanics.path_warnings import PathWarnings
from counterturn_domain.engine.mechanics.paths import Path, path_objections
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import heading
from counterturn_domain.tussles import TUSSLES, check_held, holder_of, nothing_to_win, tussle_targets
from counterturn_domain.values import Text, Words

SpecialtyKind = Literal["trip", "disarm", "grapple", "escape", "called_shot", "charge", "other"]


class Specialty(WeaponAttack, tag="specialty"):
    """Makes an attack that does something other than plain damage, or a charge (C15)."""

    rule = C15
    verb = "makes a specialty attack"
    group = "Specialty"
    purposes = ("aim", "charge")

    kind: SpecialtyKind
    path: Path = ()
    text: Text = ""
    leaves: Words = ()
    """With no map, those whose reach a charge leaves (G57)."""

    def _aimed(self, scene: Scene) -> "Specialty":
        holder = holder_of(scene.me) if self.kind == "escape" else None
        if self.kind == "charge" and scene.how == "readied" and not self.path:
            target = scene.victim(self.target)
            if charge := next(self._charges(scene, [target]), None):
                return charge
            scene.state.space.refuse(C15.rules_out(f"{scene.me.name} has no straight run at {target.name}"))
        return replace(self, target=self.target or holder) if holder else self

    def _move(self, scene: Scene) -> Move:
        """The move of a charge. One with no path enters the target's reach, unless the weapon is ranged."""
        enters = (self.target,) if self.target and not (self.path or self.weapon(scene).ranged) else ()
        return Move(self.path, tuple([who for who in self.leaves if who != self.target]), enters)

    def loads_itself(self, scene: Scene) -> bool:
        return self.kind not in TUSSLES and super().loads_itself(scene)

    def reveals(self, scene: Scene) -> bool:
        return self.kind != "charge"

    def harms(self, scene: Scene) -> bool:
        return self.kind != "escape"

    def warning_for(self, scene: Scene, target: Combatant) -> str | None:
        if self.kind in ("escape", "other"):
            return None
        wasted = nothing_to_win(self.kind, scene, target) if self.kind in TUSSLES else None
        return super().warning_for(scene, target) or wasted

    def tags(self, scene: Scene) -> tuple[str, ...]:
        return ("attack", "melee", self.kind) if self.kind in TUSSLES else super().tags(scene)

    def cost(self, scene: Scene) -> Cost:
        return ActionCost(2, free=self.loads_itself(scene))

    def objections(self, scene: Scene) -> Objections:
        if (self.path or self.leaves) and self.kind != "charge":
            raise C15.rules_out("Only a charge has a path")
        if self.kind == "charge":
            yield from scene.system.movement.move_objections(scene.me)
        if self.kind == "escape":
            check_held(scene.me, C15)
        if self.kind not in TUSSLES:
            yield from weapon_objections(self.wielded(scene), self.weapon(scene), loads_itself=self.loads_itself(scene))

    def reach(self, scene: Scene) -> int | None:
        if self.kind in ("escape", "charge"):
            return None
        return 5 if self.kind in TUSSLES else super().reach(scene)

    def aim(self, scene: Scene) -> Objections:
        aimed = self._aimed(scene)
        me, target, path = scene.me, scene.victim(aimed.target), aimed.path
        if self.kind == "escape":
            check_held(me, C15, by=target)
        if self.kind in TUSSLES:
            yield from scene.beyond(target, 5, f"a {self.kind}", C8)
        elif self.kind != "charge":
            yield from super().aim(scene)
        else:
            yield from scene.state.space.enforce(self._run_objections(scene, path, target))
            if not path:
                yield from self._move(scene).aim(scene)

    def _run_objections(self, scene: Scene, path: Path, target: Combatant) -> Objections:
        me = scene.me
        Course(self.leaves).check(scene, me.id)
        yield from path_objections(scene, path)
        if len(path) < 2 or len({heading(*step) for step in pairwise((me.at, *path))}) > 1:
            yield C15.forbids("A charge is two or more steps in one direction")
        if not scene.state.space.within(replace(me, at=path[-1]), target, self.weapon(scene).range):
            yield C8.forbids(f"{target.name} is out of range from the end of that path")

    def perform(self, play: Play, scene: Scene) -> Frames:
        self.load_first(play, scene)
        aimed = self._aimed(scene)
        strike = aimed.strike(scene)
        if self.kind == "charge":
            return [
                *aimed._move(scene).perform(play, scene),
                ChargeArrival(replace(strike, luck=(C15.term("charge", 1),)), who=scene.me.id),
            ]
        luck = (C15.term("called shot", -1),) if self.kind == "called_shot" else ()
        return begin_attack(play, replace(strike, effect=self.kind, luck=luck))

    def intent(self, state: Encounter) -> str:
        return f"try a specialty attack{state.naming(self.target, ' on')} ({humanize(self.kind)})"

    def phrase(self, scene: Scene) -> str:
        target = scene.name(self._aimed(scene).target if self.kind == "escape" else self.target)
        return {
            "escape": f"tries to escape from {target}",
            "called_shot": f"makes a called shot at {target}",
            "charge": f"charges {target}",
            "other": f"tries something on {target}: {self.text}",
        }.get(self.kind, f"tries to {self.kind} {target}")

    def hint(self, scene: Scene) -> Hint | None:
        """A called shot is judged against the nearest enemy, and a charge only in melee and along a safe path."""
        if self.kind not in ("called_shot", "charge") or scene.how != "turn":
            return None
        weapon, charging = self.weapon(scene), self.kind == "charge"
        target = scene.state.fighters.get(self.target or "") or next(iter(scene.listed(scene.targets())), None)
        if target is None or (charging and (weapon.ranged or not self.path or not self._is_safe(scene))):
            return None
        return specialty_hint(scene, weapon, target, charging=charging)

    def _is_safe(self, scene: Scene) -> bool:
        return not (hazards_along(scene, self.path) or PathWarnings(scene).along(self.path))

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        kinds: tuple[SpecialtyKind, ...] = ("escape", "called_shot", "trip", "disarm", "grapple")
        for kind in kinds:
            if kind != "escape" or has(scene.me, "grappled"):
                yield Form(cls(kind), humanize(kind).capitalize(), (tussle_targets(scene, escaping=kind == "escape"),))
        if approach := approach_fields(scene):
            yield Form(cls("charge"), "Charge", approach)
        elif scene.how == "readied":
            yield Form(cls("charge"), "Charge", (scene.targets(),))
        else:
            for charge in cls._charges(
                scene, [one for one in scene.state.fighters.values() if _opposes(one, scene.me)]
            ):
                yield Form(charge, f"Charge {scene.name(charge.target)}")
        yield Form(cls("other"), "Another specialty", (scene.targets(), text("text", "What do you try?")))

    @classmethod
    def _charges(cls, scene: Scene, targets: list[Combatant]) -> Iterator["Specialty"]:
        """The shortest charge at each of these that has one."""
        state, me, reach = scene.state, scene.me, cls("charge").weapon(scene).range
        enemies = [one for one in state.fighters.values() if _opposes(one, me)]
        seen = [one for one in targets if state.space.sees(me, one)]
        runs = state.space.straight_runs(me, me.gauges["movement"] // 5) if seen else ()
        barred = {tile for enemy in enemies for tile in enemy.tiles}
        free = list(filter(barred.isdisjoint, runs))
        for enemy in seen if free else ():
            steps = reach // 5 + max(me.size, enemy.size) - 1
            for path in _ending_near(free, enemy, steps):
                if first((step := cls("charge", path, target=enemy.id)).aim(scene)) is None:
                    yield step
                    break


def _opposes(one: Combatant, me: Combatant) -> bool:
    return one.side != me.side and not one.down


def _ending_near(runs: list[Path], enemy: Combatant, steps: int) -> list[Path]:
    x, y = enemy.at
    return [path for path in runs if -steps <= path[-1][0] - x <= steps and -steps <= path[-1][1] - y <= steps]


class ChargeArrival(AttackFrame, tag="arrival"):
    """The end of a charge, where its attack is declared."""

    def run(self, play: Play) -> Frames:
        if play.fizzles(self.who, "charge", fizzle_objections(play.state, self.strike)):
            return ()
        play.flag(self.who, "hidden", False)
        return begin_attack(play, self.strike)
