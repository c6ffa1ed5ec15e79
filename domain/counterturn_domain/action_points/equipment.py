"""Equipping, stowing, reloading and using things (A5 to A7)."""

from collections.abc import Iterable
from typing import ClassVar

from counterturn_domain.action_points.anatomy import check_part
from counterturn_domain.action_points.body import useless
from counterturn_domain.action_points.rulebook import A5, A6, A7, A23
from counterturn_domain.action_points.strike import expected_damage, weapon_of
from counterturn_domain.engine.abilities.casting.items import UseItem
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics import gear, handling
from counterturn_domain.engine.model.content import Supply
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Hand, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Word

EQUIP_AP = {"thrown": 1, "light": 2, "one_handed": 5, "two_handed": 10, "bow": 10, "machine": 10}


class Wield(handling.TakeUp):
    """The base of the declarations that put a weapon in a hand (A5)."""

    rule = A5
    purposes = ("arm",)
    label: ClassVar[str]
    lack: ClassVar[str]

    @classmethod
    def sources(cls, scene: Scene, hand: Hand) -> list[Item]:
        raise NotImplementedError

    def item(self, scene: Scene) -> Item:
        return gear.pick(self.sources(scene, self.hand), self.weapon, A5, f"{scene.me.name} {self.lack}")

    def hands(self, scene: Scene) -> tuple[Hand, ...]:
        return gear.hands_for(scene.state, self.item(scene), self.hand)

    def cost(self, scene: Scene) -> Cost:
        return Cost(EQUIP_AP[weapon_of(scene.state, self.item(scene)).kind])

    def objections(self, scene: Scene) -> Objections:
        gear.check_grip(scene, self.item(scene), self.hands(scene))
        if self.hand == "off" and not weapon_of(scene.state, self.item(scene)).suits_off_hand:
            yield A6.forbids("Only a light or one-handed weapon goes in the off hand")
        for hand in self.hands(scene):
            if useless(scene.me, hand):
                yield A23.forbids(f"{scene.me.name}'s {hand} hand is useless")

    def hint(self, scene: Scene) -> Hint | None:
        if self.hand != ("off" if useless(scene.me, "main") else "main") or any(self.objections(scene)):
            return None
        weapon = weapon_of(scene.state, self.item(scene))
        return Hint("arm", expected_damage(scene.me, weapon), weapon.range, limited=weapon.kind == "thrown")

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for hand in gear.HANDS:
            for item in gear.distinct(cls.sources(scene, hand)):
                suits = hand == "main" or weapon_of(scene.state, item).suits_off_hand
                if suits and gear.can_grip(scene, item, gear.hands_for(scene.state, item, hand)):
                    where = " (off hand)" if hand == "off" else ""
                    yield Form(cls(item.what, hand), f"{cls.label} {scene.state.name_of(item)}{where}")


class Equip(Wield, tag="equip"):
    """Takes a weapon that is stowed, or in the other hand."""

    verb = "equips"
    label = "Equip"
    staged = False
    lack = "has no such weapon stowed, or in the other hand"

    @classmethod
    def sources(cls, scene: Scene, hand: Hand) -> list[Item]:
        other: tuple[Hand, ...] = ("off" if hand == "main" else "main",) if gear.has_hand(scene.me, hand) else ()
        return gear.carried(scene.me, "weapon", "stowed", *other)


class PickUp(Wield, tag="pick_up"):
    """Takes a weapon from the ground."""

    verb = "picks up"
    label = "Pick up"
    lack = "has no such weapon on the ground within reach"

    @classmethod
    def sources(cls, scene: Scene, hand: Hand) -> list[Item]:
        return gear.weapons_in_reach(scene)


class Stow(gear.PutAway, tag="stow"):
    """Puts a weapon away, at no cost (A6)."""

    rule = A6
    verb = "stows"
    label = "Stow"


class Drop(handling.Drop, tag="drop"):
    """Leaves something on the ground, at no cost (A5)."""

    def cost(self, scene: Scene) -> Cost:
        return Cost()


class PickUpItem(handling.PickUpItem, tag="pick_up_item"):
    """Takes anything from the ground and puts it away, for 5 AP (A5)."""

    def cost(self, scene: Scene) -> Cost:
        return Cost(5)


class HandOver(handling.HandOver, tag="hand_over"):
    """Passes something to somebody adjacent, for 5 AP (A5)."""

    def cost(self, scene: Scene) -> Cost:
        return Cost(5)


class Reload(Declaration, tag="reload"):
    """Fills the machine in the main hand (A7)."""

    rule = A7
    verb = "reloads"
    group = "Gear"
    purposes = ("load",)

    def cost(self, scene: Scene) -> Cost:
        return Cost(weapon_of(scene.state, scene.me.held("main")).reload_ap)

    def objections(self, scene: Scene) -> Objections:
        item = scene.me.held("main")
        weapon = weapon_of(scene.state, item)
        if item is None or weapon.kind != "machine":
            raise A7.rules_out(f"{scene.me.name} holds no machine")
        if item.gauges.get("loaded", 0) >= weapon.capacity:
            yield A7.forbids(f"The {weapon.name} is full")

    def perform(self, play: Play, scene: Scene) -> Frames:
        item = gear.needs_weapon(scene, "main", A7)
        gear.set_gauge(play, scene.me.id, item, "loaded", weapon_of(scene.state, item).capacity)
        return ()

    def hint(self, scene: Scene) -> Hint | None:
        item = scene.me.held("main")
        return Hint("load", weapon_of(scene.state, item).capacity) if item and not item.gauges.get("loaded") else None

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if weapon_of(scene.state, scene.me.held("main")).kind == "machine":
            yield Form(cls(), "Reload")


class Use(UseItem, tag="use"):
    """Uses an item on one part of the body (A5)."""

    rule = A5
    range_rule = A5
    uses_up_anything = False

    part: Word = "torso"

    def usual_cost(self, item: Item, kind: Supply) -> Cost:
        return Cost(10)

    def aim(self, scene: Scene) -> Objections:
        yield from super().aim(scene)
        if self.outline(scene).heals:
            check_part(scene, scene.target(self.target or scene.me.id), self.part)

    def treated_part(self) -> str | None:
        return self.part
