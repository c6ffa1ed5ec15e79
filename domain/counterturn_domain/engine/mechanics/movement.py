"""A move, one step at a time, with the reactions between the steps (G4, G9, G16, G18)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Fizzled, Moved
from counterturn_domain.engine.forms import Form, FormField
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.open_frames import OpenFrame, fresh_id
from counterturn_domain.engine.interrupts.reactions import reactions
from counterturn_domain.engine.interrupts.triggers import Observable, Stepped
from counterturn_domain.engine.mechanics.displacing import bump
from counterturn_domain.engine.mechanics.implied_conditions import update_conditions
from counterturn_domain.engine.mechanics.mapless_moves import Course, arrive, course_fields
from counterturn_domain.engine.mechanics.paths import (
    Path,
    allowance,
    any_route,
    path_objections,
    step_objections,
    stride,
)
from counterturn_domain.engine.mechanics.sighting import sighting
from counterturn_domain.engine.mechanics.straight_runs import count_step
from counterturn_domain.engine.model.bearing import forbidding
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.model.stack import How
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.rulebook import G12, G18
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile, heading
from counterturn_domain.values import Words


class Walk(Declaration):
    """The base of each system's `move`, which has only to add its rule and its cost."""

    verb = "moves"
    group = "Move"
    purposes = ("move",)
    staged = True
    readiable = True

    path: Path = ()
    leaves: Words = ()
    """Like `enters` and `zones`, it takes the place of the path where there is no map (G57)."""
    enters: Words = ()
    zones: Words = ()

    @property
    def course(self) -> Course:
        return Course(self.leaves, self.enters, self.zones)

    def objections(self, scene: Scene) -> Objections:
        return scene.system.movement.move_objections(scene.me)

    def aim(self, scene: Scene) -> Objections:
        if self.path:
            self.course.check(scene, scene.me.id)
        if scene.how == "readied":
            return path_objections(scene, self.path[:1], ends=len(self.path) == 1) if self.path else _spent(scene)
        if scene.state.phase == "exploring" and self.path:  # A friend may have just got there. It then stops short.
            return path_objections(scene, self.path, ends=len(self.path) == 1)
        return self.aim_when_readied(scene)

    def aim_when_readied(self, scene: Scene) -> Objections:
        self.course.check(scene, scene.me.id)
        yield from scene.state.space.enforce(self._path_objections(scene))
        if not self.path:
            yield from _spent(scene)

    def _path_objections(self, scene: Scene) -> Objections:
        if not self.path and not _any_listed_route(scene):
            raise self.rule.rules_out(f"{scene.me.name} has nowhere to go, with {allowance(scene)} ft left")
        yield from path_objections(scene, self.path)

    def perform(self, play: Play, scene: Scene) -> Frames:
        return [begin_move(scene.me, self.path or self.course.plot(play, scene.me.id), scene.how)]

    def phrase(self, scene: Scene) -> str:
        return self.verb + self.course.in_words(scene.state)

    def intent(self, state: Encounter) -> str:
        return f"move to {list(self.path[-1])}" if self.path else "move" + self.course.in_words(state)

    def hint(self, scene: Scene) -> Hint | None:
        if not any(self.objections(scene)):
            return Hint("move", reach=allowance(scene))
        return Hint("move", needs="stand") if has(scene.me, "prone") else None

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if not scene.state.has_map:
            yield Form(cls(), "Move", course_fields(scene, scene.me))
            return
        path = FormField("path", "Path", "path", ((_any_listed_route(scene), ""),), tried=True, most=allowance(scene))
        yield Form(cls(()), "Move", (path,))


def _spent(scene: Scene) -> Objections:
    """What forbids a move whose feet the table counts: having none to go."""
    if allowance(scene) <= 0:
        yield scene.system.movement.rule.forbids(f"{scene.me.name} can go no farther")


def _any_listed_route(scene: Scene) -> tuple[Tile, ...]:
    """A path among those that the `routes` query lists, from which a readied move is picked too."""
    walking = scene.in_manner("turn") if scene.how == "readied" and scene.state.turn == scene.me.id else scene
    return walking.remembered(("route", walking.how), any_route)


def begin_move(mover: Combatant, path: tuple[Tile, ...], how: How) -> "MoveStep":
    """The frame that begins a move."""
    return MoveStep(path, (mover.at,), mover.placed, how, who=mover.id)


class MoveStep(OpenFrame, tag="advance"):
    """Takes the next step of a move, with the reactions before and after it, and then returns the rest."""

    path: tuple[Tile, ...]
    """The steps still to take."""
    trail: tuple[Tile, ...]
    since: str
    """The event that put the mover where this move left it."""
    how: How
    spent: int = 0
    leaving: bool = False
    """The reactions to leaving for the next tile have been had."""
    granted: int | None = None
    """The feet that an ability allows, for a move that spends none of the mover's own (G34)."""

    def run(self, play: Play) -> Frames:
        if play[self.who].placed != self.since:
            if self.path:
                play.emit(Fizzled(self.who, "move", G18.forbids(f"Something else has moved {play[self.who].name}")))
            return ()
        if not self.path or play.fizzles(self.who, "move", self.objections(play)) or bump(play, self.who, self.path[0]):
            self._stop(play)
            return ()
        provokes = self.how != "staging" and not any(forbidding(play.state, play[self.who], "provoking"))
        if provokes and not self.leaving:
            own = fresh_id(play)
            if reacting := reactions(play, Leaving(play[self.who], self, open=own)):
                return [*reacting, replace(self, leaving=True, id=own)]
        return self._step(play)

    def occasion(self, play: Play) -> Occasion | None:
        return Leaving(play[self.who], self, open=self.id).occasion() if self.goes_on(play) else None

    def canceled(self, play: Play, why: Objection) -> Frames:
        play.emit(Fizzled(self.who, "move", why))
        return [replace(self, path=(), id="")]

    def objections(self, play: Play) -> Objections:
        """What forbids the next step. The hidden are left out: walking into one is a bump."""
        me = play[self.who]
        if me.down:
            raise G12.rules_out(f"{me.name} is down")
        yield from play.system.movement.move_objections(me)
        met = {
            one.id: one
            for one in play.state.space.standing_on(me, self.path[0])
            if one.side == me.side or not one.hidden
        }
        state = replace(play.state, fighters=met)
        yield from state.space.enforce(step_objections(state, me, me.at, self.path[0], last=len(self.path) == 1))
        scene = self._scene(play)
        left = allowance(scene, self.spent) if self.granted is None else self.granted - self.spent
        if self._stride(scene)[0] > left:
            yield play.system.movement.rule.forbids(f"{me.name} can go no farther")

    def goes_on(self, play: Play) -> bool:
        """Whether the mover will still take the next step."""
        return play[self.who].placed == self.since and first(self.objections(play), play.waived(self.who)) is None

    def _scene(self, play: Play) -> Scene:
        """A scene on the true state, which is safe here: costs and allowances depend on the mover alone."""
        return Scene(play.system, play.state, play[self.who], self.how)

    def _stride(self, scene: Scene) -> tuple[int, bool]:
        feet, gait = stride(scene.state, scene.me.size, scene.system.movement.gait(scene), scene.me.at, self.path[0])
        return feet, gait.odd_diagonals

    def _step(self, play: Play) -> Frames:
        before, earlier, exploring = play[self.who], play.state, play.state.phase == "exploring"
        start, end = before.at, self.path[0]
        feet, odd_diagonals = self._stride(self._scene(play))
        moved = play.emit(Moved(self.who, end))
        arrive(play, self.who)
        if self.how != "staging":
            if odd_diagonals != bool(play[self.who].gauges.get("diagonals")):
                play.set(self.who, "diagonals", int(odd_diagonals))
            if self.granted is None and not (exploring and self.how == "turn"):
                play.system.movement.after_step(play, self.who, feet, heading(start, end))
            me = play[self.who]
            play.unmark(me.id, *[mark for mark in me.marks if not mark.survives_step(play.state, me)])
            count_step(play, before)
        update_conditions(play)
        rest = MoveStep(
            self.path[1:], (*self.trail, end), moved, self.how, self.spent + feet, granted=self.granted, who=self.who
        )
        if (exploring or earlier.dormant) and rest.path and (why := sighting(earlier, play.state, play[self.who])):
            play.emit(Fizzled(self.who, "move", why))
            rest = replace(rest, path=())
        return [*reactions(play, Stepped(play[self.who], start)), rest]

    def _stop(self, play: Play) -> None:
        """Backs up to the last vacant tile, if the move ends on somebody else's (G4)."""
        me = play[self.who]
        tile = next((tile for tile in reversed(self.trail) if play.state.space.vacant(me, tile)), me.at)
        if tile != me.at:
            play.emit(Moved(self.who, tile, "back"))


def stop_move(play: Play, who: str, why: Objection) -> None:
    """Ends a combatant's move in progress on the tile that it has reached (G44). Its side is told `why`.

    Call it from a frame that a step has set off. It does nothing to one who is not moving, or has arrived.
    """
    for place, frame in enumerate(play.stack):
        if isinstance(frame, MoveStep) and frame.who == who and frame.path:
            play.stack[place] = replace(frame, path=())
            play.emit(Fizzled(who, "move", why))


class Leaving(Observable):
    """A move is about to take one step (G16). A path is marked wherever this would set off a reaction."""

    noun = "A step"
    when = "leaving"
    stays_open = True

    move: MoveStep

    @property
    def to(self) -> Tile:
        return self.move.path[0]
