"""Drawing, sheathing, dropping and picking up weapons (C4, C23)."""

from collections.abc import Iterable
from itertools import permutations

from msgspec.structs import replace

from counterturn_domain.counter_actions.content import weapon_of
from counterturn_domain.counter_actions.pool import ActionCost
from counterturn_domain.counter_actions.rulebook import C4, C23
from counterturn_domain.counter_actions.strike import attack_hint
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics import gear
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Hand, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Word


def _stowed(scene: Scene) -> list[Item]:
    return gear.carried(scene.me, "weapon", "stowed")


def _check_empty(scene: Scene, hands: Iterable[Hand], rule: Rule) -> None:
    for hand in hands:
        if held := gear.in_hand(scene.state, scene.me, hand):
            raise rule.rules_out(f"{scene.me.name}'s {hand} hand holds the {scene.state.name_of(held)}")


class TakeUp(Declaration):
    """The base of the declarations that put a weapon in an empty hand."""

    group = "Gear"
    purposes = ("arm",)

    weapon: Word
    hand: Hand = "main"

    def item(self, scene: Scene) -> Item:
        raise NotImplementedError

    def objections(self, scene: Scene) -> Objections:
        _check_empty(scene, gear.HANDS if gear.fills_both(scene.state, self.item(scene)) else (self.hand,), self.rule)
        yield from ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        gear.take_up(play, scene.me.id, self.item(scene), self.hand)
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"{self.verb} the {scene.state.content.name_of('weapon', self.weapon)}"

    def hint(self, scene: Scene) -> Hint | None:
        item = self.item(scene)
        if self.hand == "off" or (gear.fills_both(scene.state, item) and scene.me.held("off")):
            return None
        return replace(attack_hint(scene.me, weapon_of(scene.state, item)), purpose="arm")


def _grips(scene: Scene, items: list[Item]) -> Iterable[tuple[Item, Hand, str]]:
    for item in gear.distinct(items):
        yield item, "main", scene.state.name_of(item)
        if not gear.fills_both(scene.state, item):
            yield item, "off", f"{scene.state.name_of(item)} (off hand)"


class Draw(TakeUp, tag="draw"):
    """Takes a stowed weapon, as a free action (C4)."""

    rule = C4
    verb = "draws"

    def item(self, scene: Scene) -> Item:
        return gear.pick(_stowed(scene), self.weapon, C4, f"{scene.me.name} has no such weapon stowed")

    def cost(self, scene: Scene) -> Cost:
        return ActionCost(free=1)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        return (Form(cls(item.what, hand), f"Draw {name}") for item, hand, name in _grips(scene, _stowed(scene)))


class PickUp(TakeUp, tag="pick_up"):
    """Takes a weapon from the ground (C23)."""

    rule = C23
    verb = "picks up"

    easy: bool = False

    def item(self, scene: Scene) -> Item:
        lack = f"{scene.me.name} has no such weapon on the ground within reach"
        return gear.pick(gear.within_reach(scene), self.weapon, C23, lack)

    def cost(self, scene: Scene) -> Cost:
        return ActionCost(free=1) if self.easy else Cost(1)

    def phrase(self, scene: Scene) -> str:
        return super().phrase(scene) + (", calling it within easy reach" if self.easy else "")

    def hint(self, scene: Scene) -> Hint | None:
        """Whether a thing is within easy reach is for people to say."""
        return None if self.easy else super().hint(scene)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for item, hand, name in _grips(scene, gear.within_reach(scene)):
            yield Form(cls(item.what, hand), f"Pick up {name}")
            yield Form(cls(item.what, hand, easy=True), f"Pick up {name}, within easy reach")


class DrawTwo(Declaration, tag="draw_two"):
    """Takes two stowed weapons at once (C23)."""

    rule = C23
    verb = "draws two weapons"
    group = "Gear"

    main: Word
    off: Word

    def items(self, scene: Scene) -> tuple[Item, Item]:
        lack = f"{scene.me.name} does not have both of those stowed"
        main = gear.pick(_stowed(scene), self.main, C23, lack)
        return main, gear.pick([item for item in _stowed(scene) if item is not main], self.off, C23, lack)

    def cost(self, scene: Scene) -> Cost:
        return Cost(1)

    def objections(self, scene: Scene) -> Objections:
        if any(gear.fills_both(scene.state, item) for item in self.items(scene)):
            raise C23.rules_out("Both weapons must be one-handed")
        _check_empty(scene, gear.HANDS, C23)
        yield from ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        for hand, item in zip(gear.HANDS, self.items(scene), strict=True):
            gear.take_up(play, scene.me.id, item, hand)
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if not any(gear.weapons_held(scene.me)):
            state = scene.state
            pairs = permutations([item for item in _stowed(scene) if not gear.fills_both(state, item)][:6], 2)
            names = {(a.what, b.what): f"{state.name_of(a)} and {state.name_of(b)}" for a, b in pairs}
            for (main, off), label in names.items():
                yield Form(cls(main, off), f"Draw {label}")


class Sheathe(gear.PutAway, tag="sheathe"):
    """Stows a weapon, as a free action (C4)."""

    rule = C4
    verb = "sheathes"
    purposes = ("stow",)
    label = "Sheathe"

    def cost(self, scene: Scene) -> Cost:
        return ActionCost(free=1)

    def hint(self, scene: Scene) -> Hint | None:
        return Hint("stow") if self.hand == "main" else None


class Drop(gear.PutAway, tag="drop"):
    """Leaves a weapon on the ground, as a free action (C4)."""

    rule = C4
    verb = "drops"
    label = "Drop"

    def cost(self, scene: Scene) -> Cost:
        return ActionCost(free=1)

    def perform(self, play: Play, scene: Scene) -> Frames:
        gear.drop(play, scene.me.id, gear.needs_weapon(scene, self.hand, C4))
        return ()
