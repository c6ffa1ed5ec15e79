"""Moving, crawling, dragging and standing up (S4, S18)."""

from collections.abc import Callable, Iterable
from functools import partial
from math import dist
from typing import Self

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.events import Moved
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mapless.closeness import new_spot, set_all_close
from counterturn_domain.engine.mechanics.consequences import add_condition, remove_condition
from counterturn_domain.engine.mechanics.movement import Walk
from counterturn_domain.engine.model.conditions import bound_to, has
from counterturn_domain.engine.model.state import Combatant, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system_parts.movement_rules import Gait, MovementRules
from counterturn_domain.grid.geometry import Tile, shifted
from counterturn_domain.srd5.economy import ACTION
from counterturn_domain.srd5.fear import too_frightening
from counterturn_domain.srd5.rulebook import S4
from counterturn_domain.srd5.states import held_by, rooted, speed, true_size


class Dashed(Mark, tag="dashed"):
    """Says that its bearer has dashed this turn. There is one for each time (S13)."""


class Labored(Gait):
    """The gait of one who crawls, squeezes or drags somebody."""

    extra: int = 0

    def turning(self, way: Tile) -> tuple[int, Self]:
        return self.extra, self


class TurnMovement(MovementRules):
    """A turn's feet are a gauge, which every step is paid from (S4)."""

    rule = S4

    def allowance(self, one: Combatant, spent: int) -> int:
        return one.gauges["movement"]

    def move_objections(self, one: Combatant) -> Objections:
        return rooted(one)

    def closed_ground(self, scene: Scene) -> Callable[[Tile], Objection | None] | None:
        return partial(too_frightening, scene) if has(scene.me, "frightened") and scene.state.has_map else None

    def gait(self, scene: Scene) -> Gait:
        me, walking = scene.me, super().gait(scene)
        extra = 5 * (has(me, "prone") + has(me, "squeezing"))
        burdened = any(true_size(me) - one.size < 2 for one in held_by(scene.state, me))
        return Labored(walking.odd_diagonals, 1 + burdened, extra) if extra or burdened else walking

    def on_conditions_changed(self, play: Play, before: Combatant) -> None:
        one = play[before.id]
        if gained := (speed(one) - speed(before)) * (1 + len(one.all(Dashed))):
            play.set(one.id, "movement", max(0, one.gauges["movement"] + gained))

    def after_step(self, play: Play, who: str, feet: int, way: Tile) -> None:
        play.spend(who, "movement", feet)
        for one in held_by(play.state, play[who]):
            _drag(play, play[who], one, way)


def _drag(play: Play, holder: Combatant, one: Combatant, way: Tile) -> None:
    """Brings somebody who is held along after a step, if there is room. Otherwise the hold ends (S18)."""
    space = play.state.space
    if not play.state.has_map:
        play.emit(Moved(one.id, new_spot(play), "dragged"))
        set_all_close(play, one.id, (holder.id,))
    elif not space.adjacent(holder, one):
        free = (at for at in space.steps_from(one.at, one.size) if space.vacant(one, at))
        beside = [at for at in free if space.adjacent(holder, replace(one, at=at))]
        if beside:
            behind = shifted(one.at, way)
            play.emit(Moved(one.id, min(beside, key=lambda at: dist(at, behind)), "dragged"))


def _rested(scene: Scene) -> Scene:
    """The scene of a readied move, which has a whole speed whatever this turn has used (S17)."""
    if scene.how != "readied":
        return scene
    me = replace(scene.me, gauges={**scene.me.gauges, "movement": speed(scene.me)})
    return Scene(scene.system, scene.state, me, scene.how)


class Move(Walk, tag="move"):
    """Moves along a path, paid from the turn's feet. Only a readied one costs an action (S4)."""

    rule = S4

    def cost(self, scene: Scene) -> Cost:
        return ACTION if scene.how == "readied" else Cost()

    def aim_when_readied(self, scene: Scene) -> Objections:
        return super().aim_when_readied(_rested(scene))

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        return super().forms(_rested(scene))


class Stand(Declaration, tag="stand"):
    """Ends being prone, for half of one's speed (S4)."""

    rule = S4
    verb = "stands up"
    group = "Move"
    purposes = ("stand",)
    readiable = False

    def cost(self, scene: Scene) -> Cost:
        return Cost(gauges={"movement": speed(scene.me) // 2})

    def objections(self, scene: Scene) -> Objections:
        me = scene.me
        if not has(me, "prone"):
            yield S4.forbids(f"{me.name} is not prone")
        yield from bound_to(me, "prone")
        yield from rooted(me)
        if not speed(me):
            yield S4.forbids(f"{me.name} has no speed to stand up with")

    def perform(self, play: Play, scene: Scene) -> Frames:
        remove_condition(play, scene.me.id, "prone")
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if has(scene.me, "prone"):
            yield Form(cls(), "Stand up")


class DropProne(Declaration, tag="drop_prone"):
    """Lies down, for nothing (S4)."""

    rule = S4
    verb = "drops to the ground"
    readiable = False

    def objections(self, scene: Scene) -> Objections:
        if has(scene.me, "prone"):
            yield S4.forbids(f"{scene.me.name} is prone already")

    def perform(self, play: Play, scene: Scene) -> Frames:
        add_condition(play, scene.me.id, "prone")
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if not has(scene.me, "prone"):
            yield Form(cls(), "Drop prone")
