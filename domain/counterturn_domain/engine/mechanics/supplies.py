"""Items on the belt and in the pack, and healing by a roll of dice."""

from counterturn_domain.dice import parse
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import ItemSet
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.damage import heal
from counterturn_domain.engine.mechanics.gear import carried, pick
from counterturn_domain.engine.mechanics.healing import nothing_to_heal
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.model.content import Supply
from counterturn_domain.engine.model.space import ARMS_LENGTH
from counterturn_domain.engine.model.state import Combatant, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.scene import Scene


def supplies(one: Combatant) -> list[Item]:
    """The items that a combatant carries. Those on the belt come first, since they are cheaper to use."""
    return carried(one, "item", "belt", "pack")


def supply(scene: Scene, what: str, rule: Rule) -> tuple[Item, Supply]:
    item = pick(supplies(scene.me), what, rule, f"{scene.me.name} has no such item")
    return item, scene.state.content.items[what]


def use_up(play: Play, who: str, item: Item) -> None:
    play.emit(ItemSet(who, item, gone=True), "side")


class ApplyHealing(Frame, tag="mend"):
    """Rolls healing once, and gives it to each patient."""

    dice: str
    patients: tuple[str, ...]
    part: str | None = None

    def run(self, play: Play) -> Frames:
        amount = max(0, roll(play, self.who, "healing", parse(self.dice)).total)
        for patient in self.patients:
            if patient in play.state.fighters:
                heal(play, patient, amount, self.part)
        return ()


class Treatment(Declaration, kw_only=True):
    """The base of the declarations that treat oneself, or somebody adjacent."""

    group = "Items"

    target: str | None = None

    def patient(self, scene: Scene) -> Combatant:
        return scene.target(self.target or scene.me.id)

    def reach(self, scene: Scene) -> int:
        return ARMS_LENGTH

    def aim(self, scene: Scene) -> Objections:
        yield from scene.beyond(self.patient(scene), self.reach(scene), "a hand", self.rule)

    def warning_for(self, scene: Scene, target: Combatant) -> str | None:
        return nothing_to_heal(scene.system, target)
