"""Lighting something that is carried, and putting it out (G43)."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from counterturn_domain.engine.events import ItemSet
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics import gear
from counterturn_domain.engine.mechanics.handling import Handling
from counterturn_domain.engine.model.lighting import shining
from counterturn_domain.engine.model.state import Encounter, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G43
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Word


class Tending(Handling):
    """The base of the declarations that light a thing or put it out. It may be carried, or lie within reach."""

    rule = G43
    lights: ClassVar[bool]
    deed: ClassVar[str]

    item: Word

    @classmethod
    def things(cls, scene: Scene) -> list[Item]:
        at_hand = (*scene.me.gear, *gear.within_reach(scene)) if scene.state.ground else scene.me.gear
        if not cls.lights:
            return [item for item in at_hand if item.lit]
        return [item for item in at_hand if not item.lit and item.what in shining(scene.state.content)]

    def thing(self, scene: Scene) -> Item:
        return gear.pick(self.things(scene), self.item, G43, f"{scene.me.name} has no such thing to {self.deed}")

    def objections(self, scene: Scene) -> Objections:
        self.thing(scene)
        return ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        if found := play.state.item(self.thing(scene).id):
            play.emit(ItemSet(scene.me.id, replace(found[0], lit=self.lights)), "side")
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"{self.verb.replace(' something', '')} the {gear.name_of(scene.state, self.item)}"

    def intent(self, state: Encounter) -> str:
        return f"{self.deed} the {gear.name_of(state, self.item)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for item in gear.distinct(cls.things(scene)):
            needed = cls.lights and scene.how != "readied" and not scene.state.space.is_lit(scene.me)
            yield Form(cls(item.what), f"{cls.deed.capitalize()} {scene.state.name_of(item)}", front=needed)


class LightUp(Tending, tag="light"):
    """Lights a torch, or anything else with a `light`."""

    verb = "lights something"
    at_hand = True
    lights, deed = True, "light"


class PutOut(Tending, tag="put_out"):
    """Puts out something that is lit."""

    verb = "puts out something"
    lights, deed = False, "put out"
