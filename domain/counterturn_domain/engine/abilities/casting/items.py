"""Using an item, which is done as an ability is, and uses it up (G23)."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.abilities.casting.release import Release
from counterturn_domain.engine.abilities.reacting.chances import AbilityKey
from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.forms import Form, FormField
from counterturn_domain.engine.mechanics.gear import distinct
from counterturn_domain.engine.mechanics.healing import part_to_heal
from counterturn_domain.engine.mechanics.supplies import supplies, supply, use_up
from counterturn_domain.engine.model.content import Supply
from counterturn_domain.engine.model.effects import Heal
from counterturn_domain.engine.model.hints import Hint, average
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Combatant, Encounter, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.values import Word


class UseItem(Invoke, tag="use"):
    """Uses an item. One that has `uses` or `recharge` is kept, and any other is used up."""

    verb = "uses an item"
    group = "Items"
    section = "items"
    lack = "has no such item"
    uses_up_anything: ClassVar[bool] = True
    """Whether the system's rule has an item used up even if it does nothing."""

    item: Word

    @property
    def key(self) -> AbilityKey:
        return self.section, self.item

    @classmethod
    def owned(cls, scene: Scene) -> list[str]:
        return [item.what for item in distinct(supplies(scene.me))]

    def treated_part(self) -> str | None:
        """The part of the body that its healing goes to, in a system where the user chooses that."""
        return None

    def usual_cost(self, item: Item, kind: Supply) -> Cost:
        """What using an item takes from the pools, unless its `pay` names one."""
        return Cost(1 if kind.actions is None else kind.actions)

    def cost(self, scene: Scene) -> Cost:
        item, kind = supply(scene, self.item, self.rule)
        named = any(gauge in kind.pay for gauge in scene.system.economy.pool_gauges)
        return super().cost(scene) if named else self.usual_cost(item, kind)

    def spend(self, play: Play, scene: Scene) -> None:
        super().spend(play, scene)
        ability = self.outline(scene).ability
        spoils = self.uses_up_anything and not scene.state.content.items[self.item].light
        if (ability.effects or spoils) and not (ability.uses or ability.recharge):
            use_up(play, scene.me.id, supply(scene, self.item, self.rule)[0])

    def release(self, system: System, state: Encounter, context: Context, *, automatic: bool = False) -> Release:
        """Others get no chance to react to an item that has no `effects`, such as a plain remedy."""
        release, part = super().release(system, state, context, automatic=automatic), self.treated_part()
        effects = [replace(it, part=it.part or part) if isinstance(it, Heal) else it for it in release.effects]
        return replace(release, effects=tuple(effects), announced=not state.content.items[self.item].effects)

    def aimed_at(self, scene: Scene, trigger: Combatant) -> Self:
        return super().aimed_at(scene, trigger) if self.is_owned(scene) and self.harms(scene) else self

    def title(self, state: Encounter) -> str:
        return f"the {super().title(state)}"

    def hint(self, scene: Scene) -> Hint | None:
        hint, kind = super().hint(scene), scene.state.content.items[self.item]
        return hint and replace(
            hint, worth=hint.worth if kind.effects else average(kind.heal), limited=not kind.recharge
        )

    def own_forms(self, scene: Scene) -> Iterable[Form]:
        kind, outline = scene.state.content.items[self.item], self.outline(scene)
        for form in super().own_forms(scene) if outline.ability.effects or not (kind.poison or kind.light) else ():
            form = replace(form, label=f"Use {kind.name}{form.label[len(kind.name) :]}")
            if not outline.ability.effects:
                fate = "uses it up" if self.uses_up_anything else "only tells the GM"
                form = replace(form, warning=f"The {kind.name} does nothing by the rules, so this {fate}.")
            elif outline.heals and self.treated_part() and [field.name for field in form.fields] == ["target"]:
                form = replace(form, fields=(*form.fields, *_parts_to_heal(scene, outline.reach)))
            yield form


def _parts_to_heal(scene: Scene, reach: int) -> tuple[FormField, ...]:
    """A field for each patient, since each has a worst wound of their own."""
    system, state, side = scene.system, scene.state, scene.me.side
    if scene.how == "readied":
        patients = [one for one in state.fighters.values() if one.side == side]
    else:
        patients = scene.listed(scene.within(scene.targets(helping=True), reach))
    if len(patients) == 1:
        return (part_to_heal(system, scene.me),)
    return tuple([part_to_heal(system, one, ("target", one.id), known=one.side == side) for one in patients])
