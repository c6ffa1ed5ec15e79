"""Rulings that add, move and remove lights, and that make the map dark or lit (G28, G43)."""

from collections.abc import Iterable

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext
from counterturn_domain.engine.events import DarknessSet, LightSet, Scope
from counterturn_domain.engine.forms import Form, FormField, number
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.dungeon.lights import (
    MOST_DARK_AREAS,
    MOST_LIGHTS,
    USUAL_RADIUS,
    WIDEST_LIGHT,
    Light,
    Radius,
)
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.grid.tile_sets import TileSet


def _light_at(state: Encounter, at: Tile) -> Light:
    if light := next((light for light in state.dungeon.lights if light.at == at), None):
        return light
    raise GM.rules_out(f"There is no light at {list(at)}")


def _check_place(state: Encounter, at: Tile) -> None:
    if not state.board.fits(at, 1):
        raise GM.rules_out(f"{list(at)} is off the map, or in a wall")


def _which(state: Encounter) -> FormField:
    choices = tuple([(light.at, f"{list(light.at)}, {light.radius} ft") for light in state.dungeon.lights])
    return FormField("at", "Which", "tile", choices)


class LightRuling(Ruling):
    """The base of the rulings on light. Nobody is told of one, and a side sees only what it changes."""

    needs_map = True
    group = "Light"
    scope = "gm"


class SetLight(LightRuling, tag="set_light"):
    """Puts a light on a tile, or changes the radius of the one that is there."""

    at: Tile
    radius: Radius = USUAL_RADIUS

    def enact(self, play: Play) -> Frames:
        _check_place(play.state, self.at)
        if sum(light.at != self.at for light in play.state.dungeon.lights) >= MOST_LIGHTS:
            raise GM.rules_out(f"A map holds at most {MOST_LIGHTS:,} lights")
        play.emit(LightSet(Light(self.at, self.radius)))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"puts a light of {self.radius} ft at {list(self.at)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        radius = number("radius", f"Radius in ft, or else {USUAL_RADIUS}", 0, WIDEST_LIGHT, optional=True)
        yield Form(cls((0, 0)), "Add a light", (FormField("at", "Where", "tile"), radius))


class MoveLight(LightRuling, tag="move_light"):
    """Moves a light to another tile."""

    at: Tile
    to: Tile

    def enact(self, play: Play) -> Frames:
        light = _light_at(play.state, self.at)
        _check_place(play.state, self.to)
        if any(other.at == self.to for other in play.state.dungeon.lights):
            raise GM.rules_out(f"There is a light at {list(self.to)} already")
        play.emit(LightSet(light, gone=True))
        play.emit(LightSet(Light(self.to, light.radius)))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"moves the light at {list(self.at)} to {list(self.to)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if context.state.dungeon.lights:
            yield Form(cls((0, 0), (0, 0)), "Move a light", (_which(context.state), FormField("to", "To", "tile")))


class RemoveLight(LightRuling, tag="remove_light"):
    """Takes a light off the map."""

    at: Tile

    def enact(self, play: Play) -> Frames:
        play.emit(LightSet(_light_at(play.state, self.at), gone=True))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"removes the light at {list(self.at)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if context.state.dungeon.lights:
            yield Form(cls((0, 0)), "Remove a light", (_which(context.state),))


class SetDarkness(LightRuling, tag="set_darkness"):
    """Makes the whole map dark or lit, or only the rectangle that has the corners `at` and `to`."""

    dark: bool
    at: Tile | None = None
    to: Tile | None = None

    def told(self) -> Scope:
        return "gm" if self.at or self.to else "everybody"

    def enact(self, play: Play) -> Frames:
        dungeon, plan = play.state.dungeon, play.state.board.plan
        if not (corners := [corner for corner in (self.at, self.to) if corner]):
            play.emit(DarknessSet(self.dark))
            return ()
        if not all(map(plan.holds, corners)):
            raise GM.rules_out("Both corners have to be on the map")
        columns, rows = zip(*corners, strict=True)
        chosen = TileSet.of_rectangles(plan.width, [(min(columns), min(rows), max(columns), max(rows))])
        whole = TileSet.whole(plan.width, plan.height)
        before = whole if dungeon.dark else TileSet.of_rectangles(plan.width, dungeon.darkness)
        after = before | chosen if self.dark else before - chosen
        if len(areas := tuple(after.rectangles())) > MOST_DARK_AREAS:
            raise GM.rules_out(f"A map holds at most {MOST_DARK_AREAS} dark areas")
        play.emit(DarknessSet(dark=True) if after == whole else DarknessSet(areas=areas))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        corners = " to ".join(str(list(corner)) for corner in (self.at, self.to) if corner)
        return f"makes {f'the tiles at {corners}' if corners else 'the map'} {'dark' if self.dark else 'lit'}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        dungeon = context.state.dungeon
        corners = FormField("at", "One corner", "tile"), FormField("to", "The opposite corner", "tile")
        if not dungeon.dark:
            yield Form(cls(dark=True), "Make the map dark")
            yield Form(cls(dark=True), "Make an area dark", corners)
        if dungeon.dark or dungeon.darkness:
            yield Form(cls(dark=False), "Make the map lit")
            yield Form(cls(dark=False), "Make an area lit", corners)
