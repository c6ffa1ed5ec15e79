"""The `move` effect: pushing, pulling, swapping, and the walk or the teleport whose tile the owner picks (G34)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.abilities.areas import center_of
from counterturn_domain.engine.abilities.effects.frames import EffectFrame, roll_amount
from counterturn_domain.engine.abilities.for_the_bot.footing import best_tile
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Affected, Fizzled, Moved
from counterturn_domain.engine.forms import Form, tile_among
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.mapless.closeness import tell_shove, trade_places
from counterturn_domain.engine.mechanics.displacing import bump
from counterturn_domain.engine.mechanics.mapless_moves import Course, course_fields
from counterturn_domain.engine.mechanics.movement import begin_move
from counterturn_domain.engine.mechanics.path_warnings import PathWarnings
from counterturn_domain.engine.mechanics.paths import routes
from counterturn_domain.engine.mechanics.trap_tiles import traps_entered
from counterturn_domain.engine.model.effects import Move
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.occasions import Context, TrapSource
from counterturn_domain.engine.model.space import closest_tiles
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Impossible, Objection, Objections
from counterturn_domain.engine.rulebook import G12, G34
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import NOWHERE, Tile, shifted, steps_between
from counterturn_domain.grid.shapes import on_line
from counterturn_domain.values import Words


class MoveCreature(EffectFrame, tag="move_effect"):
    """Moves one creature."""

    does = Move

    effect: Move

    def carry_out(self, play: Play, context: Context) -> Frames:
        how, feet = self.effect.how, max(0, roll_amount(play, context, self.effect.feet, "distance"))
        if context.trap:
            return self._by_trap(play, context, context.trap, feet)
        if how in ("walk", "teleport"):
            return self._go(play, context, Destination(self.on, feet, how == "walk", context.name, who=self.who))
        if (other := self._other(play.state, context)) is None:
            return ()
        if how == "swap":
            _swap(play, context.name, play[self.on], other)
        elif not play.state.has_map:
            tell_shove(play, self.on, other.id, feet, away=how == "push")
        else:
            _shove(play, play[self.on], other, feet, away=how == "push")
        return ()

    def _by_trap(self, play: Play, context: Context, trap: TrapSource, feet: int) -> Frames:
        """With no tile of origin, a trap pushes back the way that one came, and the GM says where else to (G48)."""
        one, how = play[self.on], self.effect.how
        if how == "teleport" and trap.origin:
            if tile := play.state.space.nearest_vacant(replace(one, at=trap.origin)):
                play.emit(Moved(one.id, tile, "teleported"))
        elif how in ("walk", "teleport"):
            return [Destination(self.on, feet, how == "walk", context.name, for_gm=True, who=self.on)]
        else:
            ahead = replace(
                one, at=shifted(play[self.who].at, (trap.heading[0] * one.size, trap.heading[1] * one.size))
            )
            _shove(play, one, center_of(play.state, context) if trap.origin else ahead, feet, away=how == "push")
        return ()

    def _other(self, state: Encounter, context: Context) -> Combatant | None:
        """Whom the creature is moved from, towards or in place of: the owner, or if it is that, the other party."""
        others = (self.who, context.source, context.target, context.occasion.actor, context.occasion.subject)
        return next((state.fighters[who] for who in others if who and who != self.on and who in state.fighters), None)

    def _go(self, play: Play, context: Context, destination: "Destination") -> Frames:
        """Goes to the tile that came with the declaration, if that will do. Otherwise the owner is asked."""
        ways = destination.ways(Scene.of(play.system, play.state, self.who, "answer")) if context.at else {}
        if context.at in ways and not context.in_area:
            return destination.take(play, ways[context.at])
        return [destination]


def _shove(play: Play, one: Combatant, other: Combatant, feet: int, *, away: bool) -> None:
    """Moves a creature along the line between it and another, as far as there is room."""
    near, far = closest_tiles(other, one) if away else closest_tiles(one, other)
    space, moved, toward = play.state.space, one, shifted(one.at, (far[0] - near[0], far[1] - near[1]))
    for step in range(1, feet // 5 + 1):
        onward = (it for it in space.steps_from(moved.at, one.size) if steps_between(one.at, it) == step)
        tile = next((it for it in onward if on_line(one.at, toward, it)), None)
        if tile is None or space.standing_on(one, tile) or (not away and space.adjacent(moved, other)):
            break
        if (space.distance(replace(one, size=1), tile) or 0) > feet:
            break
        start, moved = moved.at, replace(moved, at=tile)
        if any(trap.stops for trap in traps_entered(play.system, play.state, moved, start)):
            break
    if moved is not one:
        play.emit(Moved(one.id, moved.at, "pushed" if away else "pulled"))


def _swap(play: Play, name: str, one: Combatant, other: Combatant) -> None:
    there, here = replace(one, at=other.at), replace(other, at=one.at)
    space = replace(play.state, fighters=play.state.fighters | {one.id: there, other.id: here}).space
    if space.vacant(there, there.at) and space.vacant(here, here.at):
        play.emit(Moved(one.id, there.at, "swapped"))
        play.emit(Moved(other.id, here.at, "swapped"))
        trade_places(play, one.id, other.id)
    else:
        play.emit(Fizzled(other.id, name, G34.forbids("There is no room for the two to change places")))


class Go(Declaration, tag="go"):
    """The answer that names the tile to walk or to teleport to."""

    rule = G34
    verb = "picks a tile"
    group = "Answer"
    on_turn = False
    secret = True
    counts = False
    purposes = ("aid",)

    at: Tile = NOWHERE
    leaves: Words = ()
    """Like `enters` and `zones`, it takes the place of the tile where there is no map (G57)."""
    enters: Words = ()
    zones: Words = ()

    @property
    def course(self) -> Course:
        return Course(self.leaves, self.enters, self.zones)

    def aim(self, scene: Scene) -> Objections:
        asked = scene.asked(Destination)
        if self.at == NOWHERE:
            scene.state.space.refuse(G34.rules_out(f"Say to which tile {scene.me.name} goes"))
        self.course.check(scene, asked.mover)
        if not (ways := asked.ways(scene)):
            raise Impossible(asked.lack(scene))
        if self.at not in ways:
            raise G34.rules_out(f"{list(self.at)} is not a vacant tile that {asked.feet} ft would reach")
        yield from ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        asked = scene.asked(Destination)
        return asked.tell(play, self.course) if self.at == NOWHERE else asked.take(play, asked.ways(scene)[self.at])

    def hint(self, scene: Scene) -> Hint | None:
        """An ally goes where it fights best, and an enemy as far from the owner as can be."""
        asked, me = scene.asked(Destination), scene.me
        mover, ways = scene.state.fighters[asked.mover], asked.ways(scene)
        if NOWHERE in ways:
            return None
        if mover.side != me.side:
            return Hint("aid", gain=1, aim={"at": max(ways, key=lambda tile: steps_between(tile, me.at))})
        own = Scene(scene.system, scene.state, mover, "answer")
        warnings = PathWarnings(own)
        safe = (at for at, path in ways.items() if not (asked.walks and warnings.along(path)))
        tile, gain = best_tile(own, safe)
        return Hint("aid", gain=round(gain, 2), aim={"at": tile}) if gain > 0 else None

    def phrase(self, scene: Scene) -> str:
        if self.at == NOWHERE:
            return f"picks the way{self.course.in_words(scene.state)}"
        return f"picks the tile {list(self.at)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        asked = scene.asked(Destination)
        if (tiles := list(asked.ways(scene))) == [NOWHERE]:
            fields = course_fields(scene, scene.state.fighters[asked.mover])
            asks = tuple([field for field in fields if asked.walks or field.name != "leaves"])
            yield Form(cls(), "Walk" if asked.walks else "Teleport", asks)
        elif tiles:
            where = replace(tile_among("at", "Where", tiles), tried=False, deliberate=True)
            yield Form(cls(tiles[0]), "Walk" if asked.walks else "Teleport", (where,))


class Destination(Question, tag="destination"):
    """Asks an ability's owner where a creature walks or teleports to. To pass leaves it where it is."""

    answers = (Go,)
    orders = {}
    declining = "Stay"

    mover: str
    feet: int
    walks: bool
    name: str
    for_gm: bool = False
    """Whether the GM picks, since it is a trap that moves the creature."""

    @property
    def owner(self) -> str:
        return "gm" if self.for_gm else self.who

    def others(self) -> tuple[str, ...]:
        return (self.mover,)

    def wording(self, scene: Scene) -> str:
        verb = "walk" if self.walks else "teleport"
        return f"{self.name.capitalize()} lets {scene.name(self.mover)} {verb} up to {self.feet} ft. Where to?"

    def barred(self, play: Play) -> Objections:
        mover = play[self.mover]
        if self.walks and mover.down:
            yield G12.forbids("The down cannot walk")

    def lack(self, scene: Scene) -> Objection:
        return G34.forbids(f"{scene.name(self.mover)} has nowhere to go")

    def ways(self, scene: Scene) -> dict[Tile, tuple[Tile, ...]]:
        """Each tile that the owner's side believes can be reached, with the path there. No map has `NOWHERE`."""
        state, mover = scene.state, scene.state.fighters.get(self.mover)
        if mover is None:
            return {}
        if self.walks and mover.side == scene.me.side and any(scene.system.movement.move_objections(mover)):
            return {}
        if not state.has_map:
            return {NOWHERE: ()} if self.feet else {}
        if self.walks:
            found = routes(Scene(scene.system, state, mover, "answer"), granted=self.feet)
            return {path[-1]: path for path, _ in found}
        space = state.space
        near = space.tiles_within(mover.at, self.feet)
        seen = (tile for tile in near if tile != mover.at and space.distance(scene.me, tile) is not None)
        return {tile: (tile,) for tile in seen if space.vacant(mover, tile)}

    def tell(self, play: Play, course: Course) -> Frames:
        """Sets the creature on its way with no map, and tells the table how far to move it (G57)."""
        if not self.walks:
            course.teleport(play, self.mover, self.feet)
            return ()
        play.emit(Affected(self.mover, f"walks up to {self.feet} ft", G34.id))
        return self.take(play, course.plot(play, self.mover))

    def take(self, play: Play, path: tuple[Tile, ...]) -> Frames:
        """Sets the creature on its way. A teleport onto somebody unseen comes to nothing (G9)."""
        mover = play[self.mover]
        if self.walks:
            return [replace(begin_move(mover, path, "answer"), granted=self.feet)]
        if bump(play, mover.id, path[-1]) or not play.state.space.vacant(mover, path[-1]):
            play.emit(Fizzled(self.who, self.name, G34.forbids("Somebody is there already")))
        else:
            play.emit(Moved(mover.id, path[-1], "teleported"))
        return ()
