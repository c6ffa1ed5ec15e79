"""Loading, unjamming and recharging (C20 to C22)."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from counterturn_domain.counter_actions.content import Weapon, weapon_of
from counterturn_domain.counter_actions.pool import ActionCost
from counterturn_domain.counter_actions.rulebook import C20, C21, C22
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.gear import held_name, needs_weapon, set_gauge, weapons_held
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Hand, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene


class WeaponUpkeep(Declaration):
    """The base of the declarations that make a held weapon ready to use."""

    group = "Gear"

    hand: Hand = "main"

    def held(self, scene: Scene) -> tuple[Item, Weapon]:
        item = needs_weapon(scene, self.hand, self.rule)
        return item, weapon_of(scene.state, item)

    def phrase(self, scene: Scene) -> str:
        return f"{self.verb} the {self.held(scene)[1].name}"


class Load(WeaponUpkeep, tag="load"):
    """Loads a ranged weapon (C20)."""

    rule = C20
    verb = "loads"
    purposes = ("load",)

    rounds: Annotated[int, Meta(ge=1, le=1_000)] = 1

    def cost(self, scene: Scene) -> Cost:
        match self.held(scene)[1].loading:
            case "chamber":
                return ActionCost(free=self.rounds)
            case "crossbow":
                return Cost(1)
            case "ram_rod":
                return Cost(2 * self.rounds)
            case _:
                return ActionCost(free=1)

    def objections(self, scene: Scene) -> Objections:
        item, weapon = self.held(scene)
        if weapon.loading is None:
            raise C20.rules_out(f"The {weapon.name} does not load")
        room = weapon.capacity - item.gauges.get("loaded", 0)
        if room <= 0:
            yield C20.forbids(f"The {weapon.name} is full")
        elif self.rounds > room:
            yield C20.forbids(f"The {weapon.name} has room for {room} more")

    def perform(self, play: Play, scene: Scene) -> Frames:
        item, _ = self.held(scene)
        set_gauge(play, scene.me.id, item, "loaded", item.gauges.get("loaded", 0) + self.rounds)
        return ()

    def hint(self, scene: Scene) -> Hint | None:
        item, weapon = self.held(scene)
        needless = item.gauges.get("loaded") or weapon.loading in ("arrow", "sling")
        return None if needless else Hint("load", self.rounds)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for hand, item in weapons_held(scene.me):
            weapon, name = weapon_of(scene.state, item), held_name(scene.state, item)
            room = weapon.capacity - item.gauges.get("loaded", 0) if weapon.loading else 0
            by_the_round = weapon.loading in ("chamber", "ram_rod")
            for rounds in range(1, min(room, 11) + 1) if by_the_round else [room] * (room > 0):
                yield Form(cls(hand, rounds), f"Load {name}" + (f" with {rounds}" if weapon.capacity > 1 else ""))


class Unjam(WeaponUpkeep, tag="unjam"):
    """Clears a jammed weapon (C21)."""

    rule = C21
    verb = "unjams"
    purposes = ("load",)

    def cost(self, scene: Scene) -> Cost:
        return Cost(2)

    def objections(self, scene: Scene) -> Objections:
        item, weapon = self.held(scene)
        if not item.gauges.get("jammed"):
            yield C21.forbids(f"The {weapon.name} is not jammed")

    def perform(self, play: Play, scene: Scene) -> Frames:
        set_gauge(play, scene.me.id, self.held(scene)[0], "jammed", 0)
        return ()

    def hint(self, scene: Scene) -> Hint | None:
        return Hint("load") if self.held(scene)[1].ranged else None

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for hand, item in weapons_held(scene.me):
            if item.gauges.get("jammed"):
                yield Form(cls(hand), f"Unjam {held_name(scene.state, item)}")


class Install(WeaponUpkeep, tag="install"):
    """Puts a new power source in a powered weapon (C22)."""

    rule = C22
    verb = "puts a new power source in"
    purposes = ("load",)

    def cost(self, scene: Scene) -> Cost:
        return ActionCost(full_turn=True) if self.held(scene)[1].power_source == "large" else Cost(2)

    def objections(self, scene: Scene) -> Objections:
        if not (weapon := self.held(scene)[1]).powered:
            raise C22.rules_out(f"The {weapon.name} is not powered")
        yield from ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        item, weapon = self.held(scene)
        set_gauge(play, scene.me.id, item, "charges", weapon.charges)
        return ()

    def hint(self, scene: Scene) -> Hint | None:
        item, weapon = self.held(scene)
        return Hint("load", limited=True) if weapon.ranged and not item.gauges.get("charges") else None

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for hand, item in weapons_held(scene.me):
            weapon = weapon_of(scene.state, item)
            if weapon.powered and item.gauges.get("charges", 0) < weapon.charges:
                yield Form(cls(hand), f"Recharge {held_name(scene.state, item)}")
