"""Drawing, sheathing, dropping and picking up weapons (C4, C23)."""

from collections.abc import Iterable
from itertools import permutations

from msgspec.structs import replace

from counterturn_domain.counter_actions.attack_sources import attack_hint
from counterturn_domain.counter_actions.content import weapon_of
from counterturn_domain.counter_actions.pool import ActionCost
from counterturn_domain.counter_actions.rulebook import C4, C23
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics import gear, handling
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Word


def _stowed(scene: Scene) -> list[Item]:
    return gear.carried(scene.me, "weapon", "stowed")


def _arming_hint(scene: Scene, step: handling.TakeUp) -> Hint | None:
    item = step.item(scene)
    if step.hand == "off" or (gear.fills_both(scene.state, item) and scene.me.held("off")):
        return None
    return replace(attack_hint(scene.me, weapon_of(scene.state, item)), purpose="arm")


class Draw(handling.TakeUp, tag="draw"):
    """Takes a stowed weapon, as a free action (C4)."""

    rule = C4
    verb = "draws"
    purposes = ("arm",)
    staged = False

    def item(self, scene: Scene) -> Item:
        return gear.pick(_stowed(scene), self.weapon, C4, f"{scene.me.name} has no such weapon stowed")

    def cost(self, scene: Scene) -> Cost:
        return ActionCost(free=1)

    def hint(self, scene: Scene) -> Hint | None:
        return _arming_hint(scene, self)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        return (Form(cls(item.what, hand), f"Draw {name}") for item, hand, name in gear.grips(scene, _stowed(scene)))


_CALLED_EASY = ", calling it within easy reach"


def _picking_cost(easy: bool) -> Cost:
    return ActionCost(free=1) if easy else Cost(1)


def _at_both_prices(scene: Scene, forms: Iterable[Form]) -> Iterable[Form]:
    for form in forms:
        yield form
        if scene.how != "staging":
            yield Form(replace(form.step, easy=True), f"{form.label}, within easy reach")


class PickUp(handling.PickUp, tag="pick_up"):
    """Takes a weapon from the ground (C23)."""

    rule = C23
    purposes = ("arm",)

    easy: bool = False

    def cost(self, scene: Scene) -> Cost:
        return _picking_cost(self.easy)

    def phrase(self, scene: Scene) -> str:
        return super().phrase(scene) + _CALLED_EASY * self.easy

    def hint(self, scene: Scene) -> Hint | None:
        """Whether a thing is within easy reach is for people to say."""
        return None if self.easy else _arming_hint(scene, self)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        return _at_both_prices(scene, super().forms(scene))


class PickUpItem(handling.PickUpItem, tag="pick_up_item"):
    """Takes anything from the ground, at the price of a weapon (C23)."""

    rule = C23

    easy: bool = False

    def cost(self, scene: Scene) -> Cost:
        return _picking_cost(self.easy)

    def phrase(self, scene: Scene) -> str:
        return super().phrase(scene) + _CALLED_EASY * self.easy

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        return _at_both_prices(scene, super().forms(scene))


class HandOver(handling.HandOver, tag="hand_over"):
    """Passes something to somebody adjacent, for 1 action (C23)."""

    rule = C23

    def cost(self, scene: Scene) -> Cost:
        return Cost(1)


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
        for hand, item in zip(gear.HANDS, self.items(scene), strict=True):
            gear.check_hands_free(scene, item, (hand,), C23)
        yield from ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        for hand, item in zip(gear.HANDS, self.items(scene), strict=True):
            gear.wield(play, scene.me.id, item, hand)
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


class Drop(handling.Drop, tag="drop"):
    """Leaves something on the ground, as a free action (C4)."""

    rule = C4
