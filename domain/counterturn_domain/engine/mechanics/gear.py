"""Finding and moving what a combatant carries."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.content import Content, GearKind
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Item, Slot
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.rulebook import G41
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile

HANDS: tuple[Hand, ...] = ("main", "off")
MOST_GEAR = 400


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


def is_natural(state: Encounter, item: Item) -> bool:
    """Whether it is a weapon that is a part of its bearer (G41)."""
    return item.kind == "weapon" and state.content.weapons[item.what].natural


def loose(scene: Scene, item: Item) -> Item:
    """The same item. Raises `Impossible` if it is a natural weapon, which cannot be parted with."""
    if is_natural(scene.state, item):
        raise G41.rules_out(f"{scene.me.name} cannot part with a natural weapon: {scene.state.name_of(item)}")
    return item


def loose_weapons(state: Encounter, one: Combatant) -> list[tuple[Hand, Item]]:
    """The weapons that a combatant holds, and could let go of."""
    return [(hand, item) for hand, item in weapons_held(one) if not is_natural(state, item)]


def has_hand(one: Combatant, hand: Hand) -> bool:
    """Whether a combatant's body has this hand at all (G41)."""
    return one.sheet.body == "person" or any(part.role == f"{hand}_hand" for part in one.sheet.parts.values())


def hands_for(state: Encounter, item: Item, hand: Hand) -> tuple[Hand, ...]:
    """The hands that a weapon fills if it is taken up in this one."""
    return HANDS if fills_both(state, item) else (hand,)


def can_grip(scene: Scene, item: Item, hands: Iterable[Hand]) -> bool:
    return is_natural(scene.state, item) or all(has_hand(scene.me, hand) for hand in hands)


def check_grip(scene: Scene, item: Item, hands: Iterable[Hand]) -> None:
    """Raises `Impossible` if the declarer lacks the hands for a weapon."""
    if not can_grip(scene, item, hands):
        raise G41.rules_out(f"{scene.me.name} has no hand to hold the {scene.state.name_of(item)} in")


def check_hands_free(scene: Scene, item: Item, hands: tuple[Hand, ...], rule: Rule) -> None:
    """The same as `check_grip`, and also if one of the hands holds something that does not give way."""
    check_grip(scene, item, hands)
    for hand in hands:
        if (held := in_hand(scene.state, scene.me, hand)) and not is_natural(scene.state, held):
            raise rule.rules_out(f"{scene.me.name}'s {hand} hand holds the {scene.state.name_of(held)}")


def grips(scene: Scene, weapons: list[Item]) -> Iterable[tuple[Item, Hand, str]]:
    """Each way in which the declarer could hold one of these, with its name on a button."""
    for item in distinct(weapons):
        for hand in HANDS[:1] if fills_both(scene.state, item) else HANDS:
            if can_grip(scene, item, hands_for(scene.state, item, hand)):
                yield item, hand, held_name(scene.state, replace(item, slot=hand))


def in_slots(one: Combatant, *slots: Slot) -> list[Item]:
    """A combatant's things in these slots, in the order of `slots`."""
    return [item for slot in slots for item in one.gear if item.slot == slot]


def name_of(state: Encounter, what: str) -> str:
    """The name of a thing of any kind, by the id of its definition."""
    return state.content.name_of(state.content.kind_of(what) or "item", what)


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
    """The things on the ground, on one's own tile or an adjacent one."""
    return [item for item in scene.state.ground if item.at and scene.state.space.within(scene.me, item.at, 5)]


def weapons_in_reach(scene: Scene) -> list[Item]:
    return [item for item in within_reach(scene) if item.kind == "weapon"]


def wield(play: Play, who: str, item: Item, hand: Hand) -> None:
    """Puts a weapon in a combatant's hand, and stows whatever that pushes out."""
    for filled in hands_for(play.state, item, hand):
        if displaced := in_hand(play.state, play[who], filled):
            play.change_item(who, displaced, slot="stowed")
    take_up(play, who, item, hand)


def take_up(play: Play, who: str, item: Item, hand: Hand) -> None:
    """Puts a weapon in a combatant's hand."""
    play.change_item(who, item, slot="main" if fills_both(play.state, item) else hand, at=None)


def drop(play: Play, who: str, item: Item | None, at: Tile | None = None) -> None:
    """Leaves a thing on the ground, unless it is a natural weapon (G41)."""
    if item is not None and not is_natural(play.state, item):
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
        loose(scene, needs_weapon(scene, self.hand, self.rule))
        return ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        play.change_item(scene.me.id, needs_weapon(scene, self.hand, self.rule), slot="stowed")
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"{self.verb} the {scene.state.name_of(needs_weapon(scene, self.hand, self.rule))}"

    def intent(self, state: Encounter) -> str:
        return f"{self.do()} what is in the {self.hand} hand"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for hand, item in loose_weapons(scene.state, scene.me):
            yield Form(cls(hand), f"{cls.label} {held_name(scene.state, item)}")


def held_name(state: Encounter, item: Item) -> str:
    return state.name_of(item) + (" (off hand)" if item.slot == "off" else "")
