"""Items on the belt and in the pack, and healing by a roll of dice."""

from collections.abc import Iterable
from typing import ClassVar

from counterturn_domain.dice import parse
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import ItemSet
from counterturn_domain.engine.forms import Form, FormField
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.damage import heal
from counterturn_domain.engine.mechanics.gear import carried, distinct, pick
from counterturn_domain.engine.mechanics.healing import nothing_to_heal, part_to_heal
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.model.content import Supply
from counterturn_domain.engine.model.hints import Hint, average
from counterturn_domain.engine.model.state import Combatant, Encounter, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Word

_ARMS_LENGTH = 5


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
        return _ARMS_LENGTH

    def aim(self, scene: Scene) -> Objections:
        yield from scene.beyond(self.patient(scene), self.reach(scene), "a hand", self.rule)

    def warning_for(self, scene: Scene, target: Combatant) -> str | None:
        return nothing_to_heal(scene.system, target)


class UseSupply(Treatment):
    """The base of each system's declaration to use an item."""

    verb = "uses an item"
    purposes = ("heal",)
    readiable = True
    uses_up_anything: ClassVar[bool]
    """Whether the system's rule has an item used up even if it heals nothing."""

    item: Word

    def treated_part(self) -> str | None:
        return None

    def objections(self, scene: Scene) -> Objections:
        supply(scene, self.item, self.rule)
        return ()

    def warning_for(self, scene: Scene, target: Combatant) -> str | None:
        return super().warning_for(scene, target) if scene.state.content.items[self.item].heal else None

    def perform(self, play: Play, scene: Scene) -> Frames:
        item, kind = supply(scene, self.item, self.rule)
        if kind.heal or self.uses_up_anything:
            use_up(play, scene.me.id, item)
        return (
            [ApplyHealing(kind.heal, (self.patient(scene).id,), self.treated_part(), who=scene.me.id)]
            if kind.heal
            else ()
        )

    def phrase(self, scene: Scene) -> str:
        on = f" on {scene.name(self.target)}" if self.target not in (None, scene.me.id) else ""
        return f"uses the {scene.state.content.name_of('item', self.item)}{on}"

    def intent(self, state: Encounter) -> str:
        return f"use the {state.content.name_of('item', self.item)}{state.naming(self.target, ' on')}"

    def hint(self, scene: Scene) -> Hint | None:
        heal = supply(scene, self.item, self.rule)[1].heal
        return Hint("heal", average(heal), reach=_ARMS_LENGTH, limited=True) if heal else None

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        parts = None
        for item in distinct(supplies(scene.me)):
            kind, step = scene.state.content.items[item.what], cls(item.what)
            if kind.heal:
                parts = parts or _parts_to_heal(scene)
                yield Form(step, f"Use {kind.name}", (scene.targets(helping=True), *parts))
            elif not kind.poison:
                fate = "uses it up" if cls.uses_up_anything else "only tells the GM"
                warning = f"The {kind.name} does nothing by the rules, so this {fate}."
                yield Form(step, f"Use {kind.name}", (scene.targets(helping=True),), warning)


def _parts_to_heal(scene: Scene) -> tuple[FormField, ...]:
    """In a system of body parts, a field for each patient, since each has a worst wound of their own."""
    system, state, side = scene.system, scene.state, scene.me.side
    if not system.health.parts:
        return ()
    if scene.how == "readied":
        patients = [one for one in state.fighters.values() if one.side == side]
    else:
        patients = scene.listed(scene.within(scene.targets(helping=True), _ARMS_LENGTH))
    if len(patients) == 1:
        return (part_to_heal(system, scene.me),)
    return tuple([part_to_heal(system, one, ("target", one.id), known=one.side == side) for one in patients])
