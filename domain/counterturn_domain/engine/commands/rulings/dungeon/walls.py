"""Rulings that change the map: its ground, its walls and its doors (G47, G49)."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import RulingContext
from counterturn_domain.engine.commands.rulings.dungeon.traps import MapRuling, finder, show_afresh
from counterturn_domain.engine.dungeon.buried_things import unbury
from counterturn_domain.engine.events import DoorDetailsSet, MapChanged, Moved
from counterturn_domain.engine.forms import Form, FormField, flag, number, tile_among
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.hiding import spot_the_hiding
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.doors import DoorDetails
from counterturn_domain.engine.model.dungeon.walls import after_cuts
from counterturn_domain.engine.model.fog.secrets import unfound_doors
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G47, G49, GM
from counterturn_domain.engine.traps.faults import door_faults
from counterturn_domain.engine.traps.laying import find_door
from counterturn_domain.grid.floor_plan import MOST_DOORS, MOST_WALLS, Door, FloorPlan
from counterturn_domain.grid.geometry import LONGEST_SIDE, UNIT, Segment, Tile, neighbors
from counterturn_domain.values import Count, Word

_Length = Annotated[float, Meta(ge=-1, le=LONGEST_SIDE + 1)]
Stroke = tuple[_Length, _Length, _Length, _Length]
"""A segment as a file writes it, in tiles."""
Strokes = Annotated[tuple[Stroke, ...], Meta(max_length=1_000)]
Segments = tuple[Segment, ...]
Tiles = Annotated[tuple[Tile, ...], Meta(max_length=2_000)]


def _segment(stroke: Stroke) -> Segment:
    x1, y1, x2, y2 = (round(length * UNIT) for length in stroke)
    if (x1, y1) == (x2, y2):
        raise G49.rules_out("A wall, a window or a door needs two different ends")
    return x1, y1, x2, y2


def _changes(old: Segments, cut: Strokes, added: Strokes = ()) -> tuple[Segments, Segments]:
    """The segments that go, and those that come."""
    before, after = set(old), {*after_cuts(old, map(_segment, cut)), *map(_segment, added)}
    return tuple(sorted(before - after)), tuple(sorted(after - before))


def _change_map(play: Play, change: MapChanged) -> None:
    """Makes a change that is within the limits, and moves whoever and whatever it leaves without floor."""
    plan = play.state.board.plan
    if off := next((it for it in (*change.solid, *change.difficult) if not plan.holds(it)), None):
        raise G49.rules_out(f"{list(off)} is off the map")
    if change == MapChanged():
        raise G49.rules_out("That changes nothing")
    play.emit(change)
    plan = play.state.board.plan
    if len(plan.walls) + len(plan.windows) > MOST_WALLS or len(plan.doors) > MOST_DOORS:
        raise G49.rules_out(f"A map has at most {MOST_WALLS:,} wall segments and {MOST_DOORS:,} doors")
    for one in tuple(play.state.fighters.values()):
        if not play.state.board.fits(one.at, one.size):
            if (tile := play.state.space.nearest_vacant(one)) is None:
                raise G49.rules_out(f"That would leave no room for {one.name}")
            play.emit(Moved(one.id, tile, "aside"))
    unbury(play, change.solid)
    spot_the_hiding(play)


class Reshape(MapRuling, tag="reshape"):
    """Makes tiles solid, difficult or plain floor, cuts walls and windows along strokes, and then adds others."""

    solid: Tiles = ()
    difficult: Tiles = ()
    floor: Tiles = ()
    cut: Strokes = ()
    walls: Strokes = ()
    windows: Strokes = ()

    def enact(self, play: Play) -> Frames:
        plan, solid = play.state.board.plan, set(self.solid)
        difficult, named = set(self.difficult) - solid, {*self.solid, *self.difficult, *self.floor}
        cleared = (plan.solid_tiles & named) - solid | (plan.difficult_tiles & named) - difficult
        walls_gone, walls = _changes(plan.walls, self.cut, self.walls)
        windows_gone, windows = _changes(plan.windows, self.cut, self.windows)
        change = MapChanged(
            cleared=tuple(sorted(cleared)),
            walls_gone=walls_gone,
            windows_gone=windows_gone,
            doors_gone=tuple([door.at for door in plan.doors if door.span is None and door.at in named]),
            solid=tuple(sorted(solid - plan.solid_tiles)),
            difficult=tuple(sorted(difficult - plan.difficult_tiles)),
            walls=walls,
            windows=windows,
        )
        _change_map(play, change)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "changes the map"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        for name, what in (("solid", "wall"), ("difficult", "difficult ground"), ("floor", "plain floor")):
            yield Form(cls(), f"Turn tiles into {what}", (FormField(name, "Tiles", "tiles"),))


class AddDoor(MapRuling, tag="add_door"):
    """Adds a closed door, which fills the tile `at` in place of any wall there, or hangs along a `span`."""

    at: Tile | None = None
    span: Stroke | None = None
    secret: bool = False
    cut: bool = False
    """Whether walls and windows along the span make way for it."""

    def enact(self, play: Play) -> Frames:
        plan, span = play.state.board.plan, self.span and _segment(self.span)
        at = self.at or (span and _name_for(plan, span))
        if not at or not plan.holds(at):
            raise G49.rules_out("Say where on the map the door goes")
        if at in plan.doors_by_tile or (span and any(door.span == span for door in plan.doors)):
            raise G49.rules_out(f"There is a door at {list(at)} already")
        if self.secret:
            play.emit(DoorDetailsSet(DoorDetails(at, secret=True)))
        cut = (self.span,) if self.cut and self.span else ()
        (walls_gone, walls), (windows_gone, windows) = _changes(plan.walls, cut), _changes(plan.windows, cut)
        door = MapChanged(cleared=() if span else (at,), doors=(Door(at, span),))
        _change_map(play, replace(door, walls_gone=walls_gone, walls=walls, windows_gone=windows_gone, windows=windows))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"adds a {'secret ' * self.secret}door"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        yield Form(cls(), "Add a door", (FormField("at", "Where", "tile"), flag("secret", "Secret")))


def _name_for(plan: FloorPlan, span: Segment) -> Tile | None:
    """The tile that holds a span's middle, or else one beside that which names no other door."""
    middle = (span[0] + span[2]) // (2 * UNIT), (span[1] + span[3]) // (2 * UNIT)
    return next((at for at in (middle, *neighbors(middle)) if plan.holds(at) and at not in plan.doors_by_tile), None)


class DoorRuling(MapRuling):
    """A ruling on the door that this tile names."""

    at: Tile

    def details(self, state: Encounter) -> DoorDetails:
        if self.at not in state.board.plan.doors_by_tile:
            raise GM.rules_out(f"There is no door at {list(self.at)}")
        return next((door for door in state.dungeon.doors if door.at == self.at), DoorDetails(self.at))

    @classmethod
    def form(cls, context: RulingContext, label: str, *fields: FormField) -> Iterable[Form]:
        if doors := list(context.state.board.plan.doors_by_tile):
            yield Form(cls(doors[0]), label, (tile_among("at", "Door", doors), *fields))


class RemoveDoor(DoorRuling, tag="remove_door"):
    """Takes a door away, which leaves its doorway open unless a wall runs under it."""

    def enact(self, play: Play) -> Frames:
        _change_map(play, MapChanged(doors_gone=(self.details(play.state).at,)))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"removes the door at {list(self.at)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        return cls.form(context, "Remove a door")


class SetDoorDetails(DoorRuling, tag="door_details"):
    """Says anew whether a door is secret, and what unlocks it. A side that has found it still knows it."""

    secret: bool = False
    find: Count | None = None
    key: Word | None = None

    def enact(self, play: Play) -> Frames:
        state = play.state
        found_by = self.details(state).found_by if self.secret else ()
        details = DoorDetails(self.at, self.secret, self.find if self.secret else None, self.key, found_by)
        if fault := next(door_faults(state.content, state.board.plan, details), None):
            raise GM.rules_out(f"That cannot be: {fault}")
        play.emit(DoorDetailsSet(details))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        key = f", with the key {state.content.items[self.key].name}" if self.key else ""
        return f"rules that the door at {list(self.at)} is {'secret' if self.secret else 'not secret'}{key}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        items = tuple([(key, item.name) for key, item in context.state.content.items.items()])
        fields = flag("secret", "Secret"), number("find", "To find", 0, 99, optional=True)
        keys = [FormField("key", "Key", "choice", items, optional=True)] if items else []
        return cls.form(context, "Make a door secret, or give it a key", *fields, *keys)


class RevealDoor(DoorRuling, tag="reveal_door"):
    """Has a side find a secret door, or forget it."""

    side: Word = PARTY
    found: bool = True

    def enact(self, play: Play) -> Frames:
        door = self.details(play.state)
        if not self.found:
            play.emit(DoorDetailsSet(replace(door, found_by=tuple([it for it in door.found_by if it != self.side]))))
        elif door in unfound_doors(play.state, self.side):
            find_door(play, finder(play.state, self.side, self.at), door, G47.id)
            show_afresh(play, self.side, neighbors(self.at))
        else:
            raise GM.rules_out("That is no secret door, or that side knows of it already")
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"{'reveals' if self.found else 'hides'} the secret door at {list(self.at)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        for side in dict.fromkeys(one.side for one in context.state.fighters.values()):
            if doors := [door.at for door in unfound_doors(context.state, side)]:
                yield Form(cls(doors[0], side), f"Show a secret door to the {side}", (tile_among("at", "Door", doors),))
