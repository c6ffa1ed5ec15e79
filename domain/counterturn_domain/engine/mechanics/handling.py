"""Dropping things, picking them up and handing them over (G40). A system with prices of its own subclasses these."""

from collections.abc import Iterable
from typing import Self, cast

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.events import ItemSet
from counterturn_domain.engine.forms import Form, FormField
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics import gear
from counterturn_domain.engine.model.space import ARMS_LENGTH
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Item, Slot
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G40
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.values import Word

_PUT_AWAY: tuple[Slot, ...] = ("pack", "belt", "stowed")


def _given_up(scene: Scene, what: str) -> Item:
    """The copy of a thing that the declarer would part with first. Raises `Impossible` if none can be parted with."""
    spare_first = gear.in_slots(scene.me, *_PUT_AWAY, "off", "main", "worn")
    return gear.loose(scene, gear.pick(spare_first, what, G40, f"{scene.me.name} has no such thing"))


def _worn_objections(scene: Scene, item: Item) -> Objections:
    if item.slot == "worn":
        yield G40.forbids(f"{scene.me.name} is wearing the {scene.state.name_of(item)}")


def _load_objections(one: Combatant) -> Objections:
    if len(one.gear) >= gear.MOST_GEAR:
        raise G40.rules_out(f"Nobody carries more than {gear.MOST_GEAR} things")
    return ()


def place_for(item: Item) -> Slot:
    """Where a thing goes that somebody gets."""
    return "belt" if item.kind == "item" else "stowed"


def _choice_of(state: Encounter, items: list[Item]) -> FormField:
    loose = [item for item in gear.distinct(items) if not gear.is_natural(state, item)]
    return FormField("item", "What", "choice", tuple([(item.what, state.name_of(item)) for item in loose]))


class Handling(Declaration):
    """The base of the declarations that move one thing, which by default cost as much as a door."""

    rule = G40
    group = "Gear"
    staged = True

    def cost(self, scene: Scene) -> Cost:
        return scene.system.economy.door_cost

    @classmethod
    def as_in(cls, system: System) -> type[Self]:
        """This declaration as a rule system has it, which may be with a price of its own."""
        return cast("type[Self]", system.steps[cls.do()])


class Drop(Handling, tag="drop"):
    """Leaves something on the ground: an `item` that is carried, or else what is in a `hand`."""

    verb = "drops something"

    hand: Hand = "main"
    item: Word | None = None

    def thing(self, scene: Scene) -> Item:
        if self.item is None:
            return gear.loose(scene, gear.needs_weapon(scene, self.hand, self.rule))
        return _given_up(scene, self.item)

    def objections(self, scene: Scene) -> Objections:
        return _worn_objections(scene, self.thing(scene))

    def perform(self, play: Play, scene: Scene) -> Frames:
        gear.drop(play, scene.me.id, self.thing(scene))
        return ()

    def phrase(self, scene: Scene) -> str:
        name = gear.name_of(scene.state, self.item) if self.item else scene.state.name_of(self.thing(scene))
        return f"drops the {name}"

    def intent(self, state: Encounter) -> str:
        return f"drop the {gear.name_of(state, self.item)}" if self.item else f"drop what is in the {self.hand} hand"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for hand, item in gear.loose_weapons(scene.state, scene.me):
            yield Form(cls(hand), f"Drop {gear.held_name(scene.state, item)}")
        if (things := _choice_of(scene.state, gear.in_slots(scene.me, *_PUT_AWAY))).choices:
            yield Form(cls(item=str(things.choices[0][0])), "Drop something", (things,))


class TakeUp(Handling):
    """The base of the declarations that put a weapon in an empty hand."""

    weapon: Word
    hand: Hand = "main"

    def item(self, scene: Scene) -> Item:
        raise NotImplementedError

    def objections(self, scene: Scene) -> Objections:
        item = self.item(scene)
        gear.check_hands_free(scene, item, gear.hands_for(scene.state, item, self.hand), self.rule)
        return _load_objections(scene.me) if item.slot == "ground" else ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        gear.wield(play, scene.me.id, self.item(scene), self.hand)
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"{self.verb} the {scene.state.content.name_of('weapon', self.weapon)}"

    def intent(self, state: Encounter) -> str:
        return f"{super().intent(state)} the {state.content.name_of('weapon', self.weapon)}"


class PickUp(TakeUp, tag="pick_up"):
    """Takes a weapon from the ground into an empty hand."""

    verb = "picks up"

    def item(self, scene: Scene) -> Item:
        lack = f"{scene.me.name} has no such weapon on the ground within reach"
        return gear.pick(gear.weapons_in_reach(scene), self.weapon, self.rule, lack)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for item, hand, name in gear.grips(scene, gear.weapons_in_reach(scene)):
            yield Form(cls(item.what, hand), f"Pick up {name}")


class PickUpItem(Handling, tag="pick_up_item"):
    """Takes anything from the ground, and puts it away."""

    verb = "picks something up"
    at_hand = True

    item: Word

    def thing(self, scene: Scene) -> Item:
        lack = f"There is no such thing on the ground within {scene.me.name}'s reach"
        return gear.pick(gear.within_reach(scene), self.item, self.rule, lack)

    def objections(self, scene: Scene) -> Objections:
        self.thing(scene)
        return _load_objections(scene.me)

    def perform(self, play: Play, scene: Scene) -> Frames:
        item = self.thing(scene)
        play.change_item(scene.me.id, item, slot=place_for(item), at=None)
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"picks up the {gear.name_of(scene.state, self.item)}"

    def intent(self, state: Encounter) -> str:
        return f"pick up the {gear.name_of(state, self.item)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for item in gear.distinct(gear.within_reach(scene)):
            name = scene.state.name_of(item)
            yield Form(cls(item.what), f"Pick up and stow {name}" if item.kind == "weapon" else f"Pick up {name}")


class HandOver(Handling, tag="hand_over"):
    """Passes something to somebody adjacent, who puts it away."""

    verb = "hands something over"

    item: Word
    target: str

    def objections(self, scene: Scene) -> Objections:
        return _worn_objections(scene, _given_up(scene, self.item))

    def aim(self, scene: Scene) -> Objections:
        taker = scene.victim(self.target)
        yield from _load_objections(taker)
        yield from scene.beyond(taker, ARMS_LENGTH, "a hand", self.rule)

    def perform(self, play: Play, scene: Scene) -> Frames:
        item = _given_up(scene, self.item)
        play.emit(ItemSet(scene.me.id, item, gone=True), "side")
        play.emit(ItemSet(self.target, replace(item, slot=place_for(item))), "side")
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"hands the {gear.name_of(scene.state, self.item)} to {scene.name(self.target)}"

    def intent(self, state: Encounter) -> str:
        return f"hand the {gear.name_of(state, self.item)}{state.naming(self.target, ' to')}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        things = _choice_of(scene.state, gear.in_slots(scene.me, *_PUT_AWAY, *gear.HANDS)) if scene.me.gear else None
        if things and things.choices and (near := takers(scene)).choices:
            yield Form(cls(str(things.choices[0][0]), ""), "Hand over", (things, near))


def takers(scene: Scene) -> FormField:
    """Those who are adjacent or, for later, the allies. The ally who is worst off comes first, and enemies last."""
    me, everybody = scene.me, scene.targets()
    if scene.how == "readied":
        likely = [one for one in scene.listed(everybody) if one.side == me.side]
    else:
        likely = scene.listed(scene.within(everybody, ARMS_LENGTH))
    likely.sort(key=lambda one: (0, scene.system.health.vitality(one)) if one.side == me.side else (1, 0.0))
    choices = tuple([(one.id, one.name) for one in likely])
    warnings = tuple([(one.id, warning) for one in likely if (warning := scene.wrong_side(one, helping=True))])
    return FormField("target", "To", "target", choices, tried=True, warnings=warnings)
