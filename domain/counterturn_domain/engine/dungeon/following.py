"""Following a leader while exploring (G55)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Affected, Fizzled
from counterturn_domain.engine.forms import Form, FormField
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.movement import Walk, begin_move
from counterturn_domain.engine.mechanics.paths import (
    STAGING_MOVE_FEET,
    allowance,
    routes,
    step_objections,
    trapped_places,
)
from counterturn_domain.engine.mechanics.turns import FinishTurn, begin_own_turn
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G55
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile, steps_between
from counterturn_domain.values import Word

Trail = tuple[Tile, ...]
"""The tiles of a move, from the one where it began."""


class Following(Mark, tag="following"):
    """Its bearer walks wherever `leader` does."""

    leader: str

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        leader = state.fighters.get(self.leader)
        return leader is None or leader.side != bearer.side

    def describe(self, state: Encounter) -> str | None:
        leader = state.fighters.get(self.leader)
        return f"following {leader.name}" if leader and state.phase == "exploring" else None


def set_leader(play: Play, who: str, leader: str | None) -> None:
    play.clear(who, Following)
    if leader is not None:
        play.mark(who, Following(leader))


def leaders_of(state: Encounter, one: Combatant) -> Iterator[Combatant]:
    """Whom it follows, whom that one follows, and so on. Nobody can follow a follower of their own, so this ends."""
    while (mark := one.mark(Following)) and mark.leader in state.fighters:
        yield (one := state.fighters[mark.leader])


class Follow(Declaration, tag="follow"):
    """Begins to follow `target` or, without one, stops following."""

    needs_map = True
    rule = G55
    verb = "follows"
    group = "Move"
    staged = True
    readiable = False
    secret = True
    counts = False

    target: Word | None = None

    def objections(self, scene: Scene) -> Objections:
        if scene.state.phase != "exploring":
            raise G55.rules_out("Following is for exploring")
        return ()

    def aim(self, scene: Scene) -> Objections:
        me, leader = scene.me, scene.state.fighters.get(self.target or "")
        if self.target is None:
            if not me.mark(Following):
                raise G55.rules_out(f"{me.name} is following nobody")
        elif leader is None or leader.side != me.side or leader.id == me.id:
            raise G55.rules_out(f"{me.name} can only follow somebody else of the same side")
        elif any(ahead.id == me.id for ahead in leaders_of(scene.state, leader)):
            raise G55.rules_out(f"{leader.name} is following {me.name}")
        return ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        set_leader(play, scene.me.id, self.target)
        return ()

    def phrase(self, scene: Scene) -> str:
        leader = scene.state.fighters.get(self.target or "")
        return f"follows {leader.name}" if leader else "stops following"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        state, me = scene.state, scene.me
        if state.phase != "exploring":
            return
        if leader := next(leaders_of(state, me), None):
            yield Form(cls(), "Stop following", note=leader.name)
            return
        friends = [one for one in state.fighters.values() if one.side == me.side and one.id != me.id and not one.down]
        if friends:
            leaders = tuple((one.id, one.name) for one in friends)
            yield Form(cls(), "Follow", (FormField("target", "Whom", "choice", leaders, tried=True),))


def after_a_move(play: Play, who: str, step: Declaration) -> Frames:
    """Has one who declares a move of its own stop following, and returns the frame that brings its followers along."""
    if not isinstance(step, Walk):
        return ()
    state, me = play.state, play[who]
    if me.mark(Following):
        set_leader(play, who, None)
        play.emit(Affected(who, "stops following", G55.id), "side")
    followers = [one for one in state.fighters.values() if any(it.id == who for it in leaders_of(state, one))]
    file = tuple(one.id for one in sorted(followers, key=lambda one: steps_between(one.at, me.at)))
    return [BringAlong(file, (me.at, *step.path), who=who)] if file else ()


class BringAlong(Frame, tag="bring_along"):
    """Has the next of a `file` of followers walk up behind `who`, who has just set out along `trail`."""

    file: tuple[str, ...]
    trail: Trail

    def run(self, play: Play) -> Frames:
        state, ahead = play.state, play[self.who]
        if not self.file or state.phase != "exploring":
            return ()
        follower, others = state.fighters.get(self.file[0]), [replace(self, file=self.file[1:])]
        if follower is None or not _goes_along(play, follower) or _is_beside(state, follower, follower.at, ahead):
            return others
        if state.turn is not None:
            return [FinishTurn(who=state.turn), self]
        path = _way_behind(Scene.of(play.system, state, follower.id, "turn"), ahead, self.trail)
        if not path:
            play.emit(Fizzled(follower.id, "move", G55.forbids(f"There is no safe way to {ahead.name}")), "side")
            return others
        move = replace(begin_move(follower, path, "turn"), granted=3 * STAGING_MOVE_FEET)
        behind = BringAlong(self.file[1:], (follower.at, *path), who=follower.id)
        return [*begin_own_turn(play, follower.id), move, behind]


def _goes_along(play: Play, one: Combatant) -> bool:
    """Whether it can walk, and would lose nothing by that."""
    if one.down or any(mark.stake(play.state) for mark in one.marks):
        return False
    free = first(play.system.movement.move_objections(one)) is None
    return free and allowance(Scene(play.system, play.state, one, "turn")) > 0


def _is_beside(state: Encounter, one: Combatant, at: Tile, other: Combatant) -> bool:
    """Whether `one`, if it stood `at` that tile, would be next to `other` with no wall between."""
    pairs = ((own, theirs) for own in replace(one, at=at).tiles for theirs in other.tiles)
    return any(steps_between(own, theirs) == 1 and theirs in state.space.steps_from(own, 1) for own, theirs in pairs)


def _way_behind(scene: Scene, ahead: Combatant, planned: Trail) -> Trail:
    """A path onto the nearest tile of the trail and along it, or else the shortest to the side of the one `ahead`.

    It crosses no known trap: that is for the follower's player to choose.
    """
    state, me, trapped = scene.state, scene.me, trapped_places(scene)
    trail = list(planned[: planned.index(ahead.at)] if ahead.at in planned else ())
    while trail and not state.space.vacant(me, trail[-1]) and trail[-1] != me.at:
        trail.pop()
    places = {tile: place for place, tile in enumerate(trail)}

    def along(path: Trail) -> Trail:
        end = path[-1] if path else me.at
        whole = (*path, *trail[places[end] + 1 :]) if end in places else ()
        if not trapped.isdisjoint(whole):
            return ()
        steps = zip((me.at, *whole), whole, strict=False)
        return () if any(first(step_objections(state, me, *step, last=False)) for step in steps) else whole

    if path := along(()):
        return path
    for path, _ in routes(scene):
        if _is_beside(state, me, path[-1], ahead) and trapped.isdisjoint(path):
            return path
        if whole := along(path):
            return whole
    return ()
