"""Rulings on what a combatant carries."""

from collections.abc import Iterable

from counterturn_domain.engine.commands.rulings.base import RulingContext, TargetedRuling
from counterturn_domain.engine.events import ItemSet
from counterturn_domain.engine.forms import Form, FormField, choice, flag
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.damage import check_health
from counterturn_domain.engine.mechanics.gear import (
    HANDS,
    MOST_GEAR,
    distinct,
    drop,
    is_natural,
    new_item,
    pick,
    wield,
)
from counterturn_domain.engine.model.content import GearKind
from counterturn_domain.engine.model.references import title_of
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Slot
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.values import Word


def give_item(play: Play, who: str, kind: GearKind, what: str, slot: Slot) -> None:
    """Gives a combatant a new item in this slot. Whatever was worn or held there is stowed."""
    if slot == "worn" and (old := play[who].held("worn")):
        play.change_item(who, old, slot="stowed")
    item = new_item(play.state.content, play.next_id, kind, what, "stowed" if slot in HANDS else slot)
    play.emit(ItemSet(who, item), "side")
    if slot == "main" or slot == "off":
        wield(play, who, item, slot)
        check_health(play, who)


def give_gear(play: Play, who: str, kind: GearKind, what: str, hand: Hand | None) -> None:
    """Gives a combatant a new item, in the slot that is usual for its kind."""
    if len(play[who].gear) >= MOST_GEAR:
        raise GM.rules_out(f"Nobody carries more than {MOST_GEAR} things")
    give_item(play, who, kind, what, (hand or "stowed") if kind == "weapon" else "belt" if kind == "item" else "worn")


class InventoryRuling(TargetedRuling):
    """The base of the rulings that give or take gear."""

    group = "Place"
    scope = "side"
    after_the_end = True

    what: Word

    def thing(self, state: Encounter) -> str:
        return state.content.name_of(state.content.kind_of(self.what) or "item", self.what)


class Give(InventoryRuling, tag="give"):
    """Gives gear. A weapon is stowed unless a `hand` is named, an item goes on the belt, and armor is worn at once."""

    for_several = True
    keywords = "item weapon gear equipment inventory"

    hand: Hand | None = None

    def enact(self, play: Play) -> Frames:
        kind = play.state.content.kind_of(self.what)
        if kind is None:
            raise GM.rules_out(f"There is no weapon, armor or item {self.what!r}")
        give_gear(play, self.target, kind, self.what, self.hand)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"gives {name}: {self.thing(state)}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        sections = context.state.content.sections()
        things = tuple((key, title_of(thing, key)) for _, definitions in sections for key, thing in definitions.items())
        hand = choice("hand", "If a weapon, into this hand", HANDS, optional=True)
        if things:
            yield Form(cls(one.id, ""), "Give gear", (FormField("what", "What", "choice", things), hand))


class Take(InventoryRuling, tag="take"):
    """Takes gear away, or with `drop`, leaves it on the ground. Of several copies, the one in use goes first."""

    for_several = True
    keywords = "item weapon gear equipment inventory disarm steal"

    drop: bool = False

    def enact(self, play: Play) -> Frames:
        one = play[self.target]
        in_use_first = sorted(one.gear, key=lambda item: item.slot not in (*HANDS, "worn"))
        item = pick(in_use_first, self.what, GM, f"{one.name} has no {self.what!r}")
        if self.drop and not is_natural(play.state, item):
            drop(play, one.id, item)
        else:
            play.emit(ItemSet(one.id, item, gone=True), "side")
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"takes from {name}: {self.thing(state)}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        if things := tuple((item.what, context.state.name_of(item)) for item in distinct(list(one.gear))):
            fields = FormField("what", "What", "choice", things), flag("drop", "Leave it on the ground")
            yield Form(cls(one.id, ""), "Take gear away", fields)
