"""Finding and moving what a combatant carries."""

from collections.abc import Iterable
from typing import ClassVar

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.content import Content, GearKind
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Item, Slot
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile

HANDS: tuple[Hand, ...] = ("main", "off")


def new_item(content: Content, item_id: str, kind: GearKind, what: str, slot: Slot) -> Item:
    return Item(item_id, kind, what, slot, gauges=content.weapons[what].full if kind == "weapon" else {})


def fills_both(state: Encounter, item: Item | None) -> bool:
    return item is not None and state.content.weapons[item.what].fills_both_hands


def in_hand(state: Encounter, one: Combatant, hand: Hand) -> Item | None:
    """The weapon in a hand. One that fills both is kept in the main hand, and counts as being in either."""
    main = one.held("main")
    return main if hand == "main" or fills_both(state, main) else one.held("off")


def needs_weapon(scene: Scene, hand: Hand, rule: Rule) -> Item:
    """The weapon in a hand. Raises `Impossible` if the hand is empty."""
    item = in_hand(scene.state, scene.me, hand)
    if item is None:
        raise rule.rules_out(f"{scene.me.name}'s {hand} hand is empty")
    return item


def weapons_held(one: Combatant) -> list[tuple[Hand, Item]]:
    return [(hand, item) for hand in HANDS if (item := one.held(hand))]


def carried(one: Combatant, kind: GearKind, *slots: Slot) -> list[Item]:
    """A combatant's items of one kind in these slots, in the order of `slots`."""
    return [item for slot in slots for item in one.gear if item.slot == slot and item.kind == kind]


def distinct(items: list[Item]) -> list[Item]:
    """The items without their duplicates: the first of each definition."""
    return list({item.what: item for item in reversed(items)}.values())[::-1] if len(items) > 1 else items


def pick(items: list[Item], what: str, rule: Rule, lack: str) -> Item:
    """The first item with this definition. If there is none, it raises `Impossible` with the text `lack`."""
    for item in items:
        if item.what == what:
            return item
    raise rule.rules_out(lack)


def within_reach(scene: Scene) -> list[Item]:
    """Weapons on the ground, on one's own tile or an adjacent one."""
    return [item for item in scene.state.ground if item.at and scene.state.space.within(scene.me, item.at, 5)]


def take_up(play: Play, who: str, item: Item, hand: Hand) -> None:
    """Puts a weapon in a combatant's hand."""
    play.change_item(who, item, slot="main" if fills_both(play.state, item) else hand, at=None)


def drop(play: Play, who: str, item: Item | None, at: Tile | None = None) -> None:
    if item is not None:
        play.change_item(who, item, slot="ground", at=at or play[who].at)


def set_gauge(play: Play, who: str, item: Item, gauge: str, to: int) -> None:
    if found := play.state.item(item.id):
        play.change_item(who, item, gauges={**found[0].gauges, gauge: max(0, to)})


class PutAway(Declaration):
    """The base of the declarations that empty a hand."""

    group = "Gear"
    label: ClassVar[str]

    hand: Hand = "main"

    def objections(self, scene: Scene) -> Objections:
        needs_weapon(scene, self.hand, self.rule)
        return ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        play.change_item(scene.me.id, needs_weapon(scene, self.hand, self.rule), slot="stowed")
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"{self.verb} the {scene.state.name_of(needs_weapon(scene, self.hand, self.rule))}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for hand, item in weapons_held(scene.me):
            yield Form(cls(hand), f"{cls.label} {held_name(scene.state, item)}")


def held_name(state: Encounter, item: Item) -> str:
    return state.name_of(item) + (" (off hand)" if item.slot == "off" else "")
