"""Opening, closing and locking doors (G6, G47)."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.events import Affected, DoorSet, Judged
from counterturn_domain.engine.events.remembering import lock_found
from counterturn_domain.engine.forms import Form, tile_among
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.displacing import bump
from counterturn_domain.engine.mechanics.hiding import spot_the_hiding
from counterturn_domain.engine.model.fog.secrets import carried_key
from counterturn_domain.engine.model.state import Combatant, Encounter, Item
from counterturn_domain.engine.play import Play, first
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G6, G36, G47
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.floor_plan import Door
from counterturn_domain.grid.geometry import UNIT, Segment, Tile, center_line, steps_between, touch


def in_doorway(state: Encounter, door: Door) -> list[Combatant]:
    """The combatants who would keep a door from closing."""
    if door.span is None:
        return [one for one in state.fighters.values() if door.at in one.tiles]
    near = [one for one in state.fighters.values() if _is_around(state, one, door)]
    if not near:
        return []
    opened = _opened(state.board, door)
    shut = replace(opened, closed=(*opened.closed, door.at))
    return [one for one in near if opened.fits(one.at, one.size) and not shut.fits(one.at, one.size)]


def can_reach(state: Encounter, me: Combatant, door: Door) -> bool:
    """Whether a combatant is near enough to open or close a door."""
    if door.span is not None:
        return _is_around(state, me, door) and any(_near(tile, door.span) for tile in me.tiles)
    beside = [tile for tile in me.tiles if steps_between(tile, door.at) == 1]
    return any(_opened(state.board, door).clear(tile, door.at) for tile in beside)


def key_for(state: Encounter, me: Combatant, door: Tile) -> Item | None:
    """The key that a combatant carries to a door, if any."""
    return next((carried_key(state, me, it.key) for it in state.dungeon.doors if it.at == door), None)


def _opened(board: Board, door: Door) -> Board:
    return replace(board, closed=tuple(tile for tile in board.closed if tile != door.at))


def _is_around(state: Encounter, one: Combatant, door: Door) -> bool:
    return door in state.board.plan.doors_near(one.at, one.size)


def _near(tile: Tile, span: Segment) -> bool:
    """Whether the span enters the square that reaches 5 ft from the tile's center."""
    x, y = center_line(tile, tile)[:2]
    diagonals = (x - UNIT, y - UNIT, x + UNIT, y + UNIT), (x - UNIT, y + UNIT, x + UNIT, y - UNIT)
    inside = any(max(abs(a - x), abs(b - y)) <= UNIT for a, b in (span[:2], span[2:]))
    return inside or any(touch(diagonal, span) for diagonal in diagonals)


class DoorAction(Declaration):
    """What opening and closing a door have in common."""

    needs_map = True
    rule = G6
    group = "Move"
    staged = True
    closes: ClassVar[bool]

    at: Tile

    def cost(self, scene: Scene) -> Cost:
        return scene.system.economy.door_cost

    def _door(self, scene: Scene) -> Door:
        door = scene.state.board.plan.doors_by_tile.get(self.at)
        if door is None:
            raise G6.rules_out(f"There is no door at {list(self.at)}")
        return door

    def aim_when_readied(self, scene: Scene) -> Objections:
        """It may be open or shut for now, since somebody else may work it first."""
        if not can_reach(scene.state, scene.me, self._door(scene)):
            yield G6.forbids(f"{scene.me.name} is not next to that door")

    def intent(self, state: Encounter) -> str:
        return f"{self.do()} the door at {list(self.at)}"

    def aim(self, scene: Scene) -> Objections:
        board, door = scene.state.board, self._door(scene)
        if (self.at in board.closed) == self.closes:
            raise G6.rules_out(f"That door is {'closed' if self.closes else 'open'} already")
        if self.closes and (there := in_doorway(scene.state, door)):
            raise G6.rules_out(f"{there[0].name} is in the doorway")
        yield from self.aim_when_readied(scene)
        if self.at in board.locked and not key_for(scene.state, scene.me, self.at):
            yield G6.forbids("That door is locked")

    def perform(self, play: Play, scene: Scene) -> Frames:
        """A door swung at somebody hidden bumps them, and stays open (G9). Under fog, one may prove locked (G36)."""
        if self.at in play.state.board.locked and G6.id not in play.waived(scene.me.id):
            if (key := key_for(play.state, scene.me, self.at)) is None:
                play.emit(lock_found(play.state, scene.me.side, self.at))
                play.emit(Judged(scene.me.id, "found_locked", G36.id))
                return ()
            play.emit(Affected(scene.me.id, f"unlocks it with the {play.state.name_of(key)}", G47.id), "side")
        hidden_there = in_doorway(play.state, play.state.board.plan.doors_by_tile[self.at]) if self.closes else []
        for one in hidden_there:
            bump(play, scene.me.id, one.at)
        if not hidden_there:
            play.emit(DoorSet(self.at, self.closes))
        if not self.closes:
            spot_the_hiding(play)
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        board = scene.state.board
        doors = [
            door.at
            for door in board.plan.doors_near(scene.me.at, scene.me.size)
            if (door.at in board.closed) != cls.closes and can_reach(scene.state, scene.me, door)
        ]
        if doors:
            yield Form(cls(doors[0]), f"{cls.do().capitalize()} door", (tile_among("at", "Door", doors),))


class OpenDoor(DoorAction, tag="open"):
    """Opens a closed door."""

    verb = "opens a door"
    purposes = ("open",)
    closes = False


class CloseDoor(DoorAction, tag="close"):
    """Closes an open door."""

    verb = "closes a door"
    closes = True


class LockDoor(DoorAction, tag="lock"):
    """Locks a closed door with its key."""

    rule = G47
    verb = "locks a door"
    closes = False

    def aim(self, scene: Scene) -> Objections:
        board, door = scene.state.board, self._door(scene)
        if door.at not in board.closed or door.at in board.locked:
            raise G47.rules_out("That door is locked already" if door.at in board.locked else "That door is open")
        yield from self.aim_when_readied(scene)
        if not key_for(scene.state, scene.me, self.at):
            yield G47.forbids(f"{scene.me.name} has no key to that door")

    def perform(self, play: Play, scene: Scene) -> Frames:
        play.emit(DoorSet(self.at, closed=True, locked=True))
        if play.state.dungeon.fog:
            play.emit(lock_found(play.state, scene.me.side, self.at))
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        doors = (door.at for door in scene.state.dungeon.doors if door.key)
        if fitting := [at for at in doors if first(cls(at).aim(scene)) is None]:
            yield Form(cls(fitting[0]), "Lock door", (tile_among("at", "Door", fitting),))
