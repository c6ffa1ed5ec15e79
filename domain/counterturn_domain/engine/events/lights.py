"""Changes to the lights that stand on the map, and to its darkness. A side learns of them by what it sees."""

from msgspec.structs import replace

from counterturn_domain.engine.model.dungeon.lights import Light
from counterturn_domain.engine.model.event import Event
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.grid.tile_sets import Rectangle


class LightSet(Event, tag="light_set"):
    """A light now stands on its tile in place of any other, or is `gone`."""

    scope = "gm"

    light: Light
    gone: bool = False

    def change(self, state: Encounter) -> Encounter:
        others = tuple(light for light in state.dungeon.lights if light.at != self.light.at)
        return replace(state, dungeon=replace(state.dungeon, lights=others if self.gone else (*others, self.light)))


class DarknessSet(Event, tag="darkness_set"):
    """The whole map is now `dark`, or else only these `areas` are."""

    scope = "gm"

    dark: bool = False
    areas: tuple[Rectangle, ...] = ()

    def change(self, state: Encounter) -> Encounter:
        return replace(state, dungeon=replace(state.dungeon, dark=self.dark, darkness=self.areas))
