"""Movement, and the actions that add to it or give it up (C3, C17 to C19)."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from counterturn_domain.counter_actions.pool import did, record
from counterturn_domain.counter_actions.rulebook import C3, C17, C18, C19
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.consequences import add_condition, remove_condition
from counterturn_domain.engine.mechanics.movement import Walk
from counterturn_domain.engine.mechanics.paths import Path
from counterturn_domain.engine.mechanics.rolls import score_total
from counterturn_domain.engine.model.conditions import bound_to, has, held_in_place
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system_parts.movement_rules import Gait, MovementRules
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Words


class Heading(Mark, tag="heading"):
    """The direction of a runner's latest step (C17)."""

    way: Tile


class Running(Gait):
    """The gait of a runner, who pays 5 ft for each sharp turn (C17)."""

    way: Tile | None = None

    def turning(self, way: Tile) -> tuple[int, Self]:
        sharp = self.way is not None and self.way[0] * way[0] + self.way[1] * way[1] <= 0
        return 5 * sharp, replace(self, way=way)


def speed(one: Combatant) -> int:
    return score_total(one, "speed", one.sheet.speed)


def move_objections(one: Combatant) -> Objections:
    yield from held_in_place(one)
    if has(one, "defensive_stance"):
        yield C19.forbids(f"{one.name} is in a defensive stance")


class ActionMovement(MovementRules):
    """A turn's feet are a gauge, which every step is paid from."""

    rule = C3

    def allowance(self, one: Combatant, spent: int) -> int:
        return one.gauges["movement"]

    def move_objections(self, one: Combatant) -> Objections:
        return move_objections(one)

    def gait(self, scene: Scene) -> Gait:
        walking = super().gait(scene)
        if scene.how != "turn" or not did(scene.me, "run"):
            return walking
        heading = scene.me.mark(Heading)
        return Running(walking.odd_diagonals, way=heading.way if heading else None)

    def on_conditions_changed(self, play: Play, before: Combatant) -> None:
        one = play[before.id]
        if gained := speed(one) - speed(before):
            play.set(one.id, "movement", max(0, one.gauges["movement"] + gained))

    def after_step(self, play: Play, who: str, feet: int, way: Tile) -> None:
        play.spend(who, "movement", feet)
        if play.state.turn == who:
            record(play, who, "step")
        if did(play[who], "run"):
            play.replace_mark(who, Heading(way, until=play.state.this_turn))


class Move(Walk, tag="move"):
    """Moves along a path, paid from the turn's feet. Only a readied one costs an action (C3)."""

    rule = C3

    def cost(self, scene: Scene) -> Cost:
        return Cost(1 if scene.how == "readied" else 0)


class MovementAction(Declaration):
    """The base of the actions that add to a turn's movement, or give some of it up."""

    group = "Move"
    actions: ClassVar[int]

    def cost(self, scene: Scene) -> Cost:
        return Cost(self.actions)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), humanize(cls.do()).capitalize())


class BeforeAMove(MovementAction):
    """The base of those that are of use only to one who then moves. So one that is readied brings its `path` (C26)."""

    path: Path = ()
    leaves: Words = ()
    enters: Words = ()
    zones: Words = ()

    @property
    def move(self) -> Move:
        return Move(self.path, self.leaves, self.enters, self.zones)

    def feet(self, one: Combatant) -> int:
        """What it adds to the turn's movement."""
        return 0

    def _with_its_feet(self, scene: Scene) -> Scene:
        me = scene.me
        hurrying = replace(me, gauges={**me.gauges, "movement": me.gauges["movement"] + self.feet(me)})
        return Scene(scene.system, scene.state, hurrying, scene.how)

    def aim_when_readied(self, scene: Scene) -> Objections:
        yield from move_objections(scene.me)
        yield from self.move.aim_when_readied(self._with_its_feet(scene))

    def aim(self, scene: Scene) -> Objections:
        if scene.how != "readied" and self.move != Move():
            raise self.rule.rules_out("Only one that is readied says where it goes. On your turn, move after it")
        return ()

    def begin(self, play: Play, scene: Scene) -> Frames:
        """Adds its feet, and starts on the path if there is one."""
        me = scene.me
        play.set(me.id, "movement", me.gauges["movement"] + self.feet(me))
        return self.move.perform(play, scene) if scene.how == "readied" else ()

    def intent(self, state: Encounter) -> str:
        return f"{super().intent(state)} and {self.move.intent(state)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        stuck, label = first(move_objections(scene.me)), humanize(cls.do()).capitalize()
        if scene.how != "readied":
            yield Form(cls(), label, warning=f"{scene.me.name} cannot move just now. {stuck.text}" if stuck else None)
        elif not stuck:
            yield from (Form(cls(), label, form.fields) for form in Move.forms(cls()._with_its_feet(scene)))


class FastWalk(BeforeAMove, tag="fast_walk"):
    """Adds 5 ft to this turn's movement, once a round (C17)."""

    rule = C17
    verb = "walks fast"
    purposes = ("hurry",)
    actions = 1

    def feet(self, one: Combatant) -> int:
        return 5

    def objections(self, scene: Scene) -> Objections:
        if did(scene.me, "fast_walk"):
            yield C17.forbids(f"{scene.me.name} has walked fast this round")

    def perform(self, play: Play, scene: Scene) -> Frames:
        record(play, scene.me.id, "fast_walk", for_round=True)
        return self.begin(play, scene)

    def hint(self, scene: Scene) -> Hint | None:
        return Hint("hurry", reach=5)


class Run(BeforeAMove, tag="run"):
    """Adds the runner's speed to this turn's movement (C17)."""

    rule = C17
    verb = "runs"
    purposes = ("hurry",)
    actions = 2

    def feet(self, one: Combatant) -> int:
        return speed(one)

    def objections(self, scene: Scene) -> Objections:
        if did(scene.me, "run"):
            yield C17.forbids(f"{scene.me.name} has run this round")
        if did(scene.me, "disengage"):
            yield C18.forbids(f"{scene.me.name} has disengaged this turn")

    def perform(self, play: Play, scene: Scene) -> Frames:
        record(play, scene.me.id, "run")
        return self.begin(play, scene)

    def hint(self, scene: Scene) -> Hint | None:
        return Hint("hurry", reach=speed(scene.me))


class Disengage(BeforeAMove, tag="disengage"):
    """Lets the declarer move this turn without setting off advantage attacks (C18)."""

    rule = C18
    verb = "disengages"
    actions = 3

    def objections(self, scene: Scene) -> Objections:
        if did(scene.me, "run"):
            yield C18.forbids(f"{scene.me.name} has run this turn")

    def perform(self, play: Play, scene: Scene) -> Frames:
        record(play, scene.me.id, "disengage")
        return self.begin(play, scene)


class Stand(MovementAction, tag="stand"):
    """Ends being prone, for an action and half of one's speed (C18)."""

    rule = C18
    verb = "stands up"
    purposes = ("stand",)
    actions = 1

    @staticmethod
    def feet(one: Combatant) -> int:
        return speed(one) // 10 * 5

    def objections(self, scene: Scene) -> Objections:
        me = scene.me
        if not has(me, "prone"):
            yield C18.forbids(f"{me.name} is not prone")
        yield from bound_to(me, "prone")
        if me.gauges["movement"] < self.feet(me):
            yield C18.forbids(f"Standing takes {self.feet(me)} ft, and {me.name} has {me.gauges['movement']} left")

    def perform(self, play: Play, scene: Scene) -> Frames:
        play.spend(scene.me.id, "movement", self.feet(scene.me))
        remove_condition(play, scene.me.id, "prone")
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if has(scene.me, "prone"):
            yield Form(cls(), f"Stand up ({cls.feet(scene.me)} ft)")


class DefensiveStance(MovementAction, tag="defensive_stance"):
    """Gives up moving for a better defense, until the next turn (C19)."""

    rule = C19
    verb = "takes a defensive stance"
    purposes = ("guard",)
    actions = 1

    def objections(self, scene: Scene) -> Objections:
        if has(scene.me, "defensive_stance"):
            yield C19.forbids(f"{scene.me.name} is in a defensive stance already")

    def intent(self, state: Encounter) -> str:
        return "take a defensive stance"

    def perform(self, play: Play, scene: Scene) -> Frames:
        add_condition(play, scene.me.id, "defensive_stance")
        return ()
