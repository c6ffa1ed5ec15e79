"""Drawing, sheathing, dropping and picking up weapons (S5)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.mechanics import gear, handling
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Item
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.srd5.content import sheet
from counterturn_domain.srd5.economy import Interaction
from counterturn_domain.srd5.rulebook import S5
from counterturn_domain.srd5.weapons import Wielding


def _stowed(scene: Scene) -> list[Item]:
    return [item for item in gear.carried(scene.me, "weapon", "stowed") if not gear.is_natural(scene.state, item)]


def _shield_objections(scene: Scene, step: handling.TakeUp) -> Objections:
    if sheet(scene.me).shield and step.hand == "off":
        yield S5.forbids(f"{scene.me.name}'s off hand holds a shield")


def _arming_hint(scene: Scene, step: handling.TakeUp) -> Hint | None:
    state, me, item = scene.state, scene.me, step.item(scene)
    if step.hand == "off" or (gear.fills_both(state, item) and (me.held("off") or sheet(me).shield)):
        return None
    return replace(Wielding(item.id, item.what).hint(state, me), purpose="arm")


class Draw(handling.TakeUp, tag="draw"):
    """Takes a stowed weapon into an empty hand (S5)."""

    rule = S5
    verb = "draws"
    purposes = ("arm",)

    def item(self, scene: Scene) -> Item:
        return gear.pick(_stowed(scene), self.weapon, S5, f"{scene.me.name} has no such weapon stowed")

    def objections(self, scene: Scene) -> Objections:
        return (*super().objections(scene), *_shield_objections(scene, self))

    def hint(self, scene: Scene) -> Hint | None:
        return _arming_hint(scene, self)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for item, hand, name in gear.grips(scene, _stowed(scene)):
            yield Form(cls(item.what, hand), f"Draw {name}")


class PickUp(handling.PickUp, tag="pick_up"):
    """Takes a weapon from the ground into an empty hand (S5)."""

    purposes = ("arm",)

    def objections(self, scene: Scene) -> Objections:
        return (*super().objections(scene), *_shield_objections(scene, self))

    def hint(self, scene: Scene) -> Hint | None:
        return _arming_hint(scene, self)


class Sheathe(gear.PutAway, tag="sheathe"):
    """Stows a weapon (S5)."""

    rule = S5
    verb = "sheathes"
    label = "Sheathe"

    def cost(self, scene: Scene) -> Cost:
        return Interaction()


class Drop(handling.Drop, tag="drop"):
    """Leaves something on the ground, for nothing. So it is how the bot makes room for another weapon (S5)."""

    purposes = ("stow",)

    def cost(self, scene: Scene) -> Cost:
        return Cost()

    def hint(self, scene: Scene) -> Hint | None:
        return Hint("stow") if self.item is None and self.hand == "main" else None
