"""Using items, treating wounds and handling poison (C23, C38, C39)."""

from collections.abc import Iterable
from itertools import combinations

from counterturn_domain.counter_actions.pool import ActionCost, has_mastery
from counterturn_domain.counter_actions.rolls import D10, before_roll, feint_luck
from counterturn_domain.counter_actions.rulebook import C4, C23, C38, C39
from counterturn_domain.engine.abilities.casting.items import UseItem
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.events import Judged
from counterturn_domain.engine.forms import Form, FormField, text, with_warnings
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics import gear
from counterturn_domain.engine.mechanics.consequences import add_condition, remove_condition
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.mechanics.supplies import ApplyHealing, Treatment, supplies, supply, use_up
from counterturn_domain.engine.model.content import Supply
from counterturn_domain.engine.model.hints import Hint, average
from counterturn_domain.engine.model.state import Hand, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Text, Word, Words


class Use(UseItem, tag="use"):
    """Uses an item, for more actions from the pack than from the belt (C23)."""

    rule = C23
    range_rule = C23

    def usual_cost(self, item: Item, kind: Supply) -> Cost:
        return Cost((1 if item.slot == "belt" else 2) if kind.actions is None else kind.actions)


class TakeOut(Declaration, tag="take_out"):
    """Shows an item, to hand over or brandish. Using it costs the same afterwards (C23)."""

    rule = C4
    verb = "takes out an item"
    group = "Items"

    item: Word

    def cost(self, scene: Scene) -> Cost:
        return ActionCost(free=1)

    def objections(self, scene: Scene) -> Objections:
        supply(scene, self.item, C4)
        yield from ()

    def phrase(self, scene: Scene) -> str:
        return f"takes out the {scene.state.content.name_of('item', self.item)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if items := gear.distinct(supplies(scene.me)):
            choices = tuple((item.what, scene.state.name_of(item)) for item in items)
            yield Form(cls(items[0].what), "Take out an item", (FormField("item", "Item", "choice", choices),))


class Treat(Treatment, tag="treat"):
    """Treats wounds with one or more medical supplies (C38)."""

    rule = C38
    verb = "treats wounds"
    purposes = ("heal",)

    items: Words

    def _supplies(self, scene: Scene) -> list[Item]:
        """The items that it uses up, from the pack first. That leaves the belt's for a cheaper `use`."""
        left, used = supplies(scene.me)[::-1], []
        for what in self.items:
            used.append(gear.pick(left, what, C38, f"{scene.me.name} does not have those supplies"))
            left.remove(used[-1])
        return used

    def cost(self, scene: Scene) -> Cost:
        kinds = scene.state.content.items
        return Cost(3 if any(kinds[item.what].actions == 3 for item in self._supplies(scene)) else 2)

    def objections(self, scene: Scene) -> Objections:
        if not self.items:
            raise C38.rules_out("Treating takes at least one medical supply")
        for item in self._supplies(scene):
            if not scene.state.content.items[item.what].medical:
                yield C38.forbids(f"The {scene.state.name_of(item)} is no medical supply")

    def perform(self, play: Play, scene: Scene) -> Frames:
        for item in self._supplies(scene):
            use_up(play, scene.me.id, item)
        heals = (scene.state.content.items[what].heal for what in self.items)
        return [ApplyHealing(dice, (self.patient(scene).id,), who=scene.me.id) for dice in heals if dice]

    def phrase(self, scene: Scene) -> str:
        used = ", ".join(scene.state.content.name_of("item", what) for what in self.items)
        return f"treats {scene.name(self.target or scene.me.id)} with: {used}"

    def hint(self, scene: Scene) -> Hint | None:
        worth = sum(average(scene.state.content.items[what].heal) for what in self.items)
        return Hint("heal", worth, reach=5, limited=True)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        """One form for each price, with a choice among the combinations."""
        kinds = scene.state.content.items
        medical = sorted(item.what for item in supplies(scene.me) if kinds[item.what].medical)[:6]
        kits = dict.fromkeys(kit for size in range(1, len(medical) + 1) for kit in combinations(medical, size))
        for slow, label in ((False, "Treat wounds"), (True, "Treat wounds, with care")):
            chosen = [kit for kit in kits if any(kinds[what].actions == 3 for what in kit) == slow]
            if chosen:
                choices = tuple((kit, ", ".join(kinds[what].name for what in kit)) for kit in chosen)
                idle = [kit for kit in chosen if not any(kinds[what].heal for what in kit)]
                warnings: dict[object, str] = dict.fromkeys(idle, "That heals nothing, and is used up all the same.")
                kit = with_warnings(FormField("items", "With", "choice", choices), warnings)
                yield Form(cls(chosen[0]), label, (scene.targets(helping=True), kit))


class Poison(Declaration, tag="poison"):
    """Puts poison on a weapon, or on something else (C39)."""

    rule = C39
    verb = "applies poison"
    group = "Items"

    item: Word
    hand: Hand = "main"
    text: Text | None = None

    def cost(self, scene: Scene) -> Cost:
        return Cost(3)

    def objections(self, scene: Scene) -> Objections:
        if not (kind := supply(scene, self.item, C39)[1]).poison:
            raise C39.rules_out(f"The {kind.name} is no poison")
        if self.text is None:
            gear.needs_weapon(scene, self.hand, C39)
        yield from ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        item, kind = supply(scene, self.item, C39)
        use_up(play, scene.me.id, item)
        weapon = gear.needs_weapon(scene, self.hand, C39).id if self.text is None else None
        asking = () if has_mastery(scene.me, "handle_poison") else before_roll(play, scene.me.id, "check")
        return [*asking, ApplyPoison(kind.poison, weapon, who=scene.me.id)]

    def phrase(self, scene: Scene) -> str:
        coated = self.text
        if coated is None:
            coated = f"the {scene.state.name_of(gear.needs_weapon(scene, self.hand, C39))}"
        return f"puts {scene.state.content.name_of('item', self.item)} on {coated}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for item in gear.distinct(supplies(scene.me)):
            if (kind := scene.state.content.items[item.what]).poison:
                for hand, weapon in gear.weapons_held(scene.me):
                    name = gear.held_name(scene.state, weapon)
                    warning = f"The poison that is on the {name} now would be lost." if weapon.coat else None
                    yield Form(cls(item.what, hand), f"Put {kind.name} on {name}", warning=warning)
                yield Form(cls(item.what, text=""), f"Put {kind.name} on something else", (text("text", "On what?"),))


class ApplyPoison(Frame, tag="coat"):
    """Rolls for spilling the poison, and otherwise coats the weapon (C39)."""

    dice: str | None
    weapon: str | None

    def run(self, play: Play) -> Frames:
        if not has_mastery(play[self.who], "handle_poison") and self._spills(play):
            play.emit(Judged(self.who, "spilled", C39.id))
            add_condition(play, self.who, "poisoned")
        elif self.weapon and (found := play.state.item(self.weapon)):
            play.change_item(self.who, found[0], coat=self.dice)
        return ()

    def _spills(self, play: Play) -> bool:
        handling = roll(play, self.who, "handling", D10, luck=feint_luck(play[self.who]))
        remove_condition(play, self.who, "feinted")
        return handling.natural <= 2
