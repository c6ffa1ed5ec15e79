"""Changes to one combatant, or to what it carries. Each records an outcome, and knows no rule."""

from typing import Literal

from msgspec.structs import replace

from counterturn_domain.engine.model.content import Sheet
from counterturn_domain.engine.model.event import SubjectEvent
from counterturn_domain.engine.model.state import Combatant, Encounter, Item, Mark
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import OneOf

Motion = str
"""How a combatant came to move: "step", "back", "aside", "placed", or a word of the system's own."""
Flag = Literal["hidden", "down", "dead", "surrendered"]


def _with(state: Encounter, who: str, one: Combatant) -> Encounter:
    fighters = state.fighters.copy()
    fighters[who] = one
    return replace(state, fighters=fighters)


class Joined(SubjectEvent, tag="joined"):
    """A combatant has entered the encounter."""

    fighter: Combatant
    after: str | None = None
    """The combatant that it is listed next after, if it is not listed last."""

    def change(self, state: Encounter) -> Encounter:
        if self.after is None:
            return _with(state, self.who, self.fighter)
        listed = list(state.fighters.items())
        listed.insert(list(state.fighters).index(self.after) + 1, (self.who, self.fighter))
        return replace(state, fighters=dict(listed))


class Left(SubjectEvent, tag="left"):
    """A combatant has left the encounter: the GM has removed it, or it was summoned and its time is up."""

    def change(self, state: Encounter) -> Encounter:
        fighters = {who: one for who, one in state.fighters.items() if who != self.who}
        dormant = {who: group for who, group in state.dormant.items() if who != self.who}
        passed = tuple(who for who in state.passed if who != self.who)
        closeness = state.closeness.among(fighters)
        return replace(state, fighters=fighters, passed=passed, dormant=dormant, closeness=closeness)


class InitiativeSet(SubjectEvent, tag="ranked"):
    """A combatant has been given its place in the turn order."""

    scope = "side"

    initiative: int
    late: bool = False
    """Its place in this round has already gone by."""
    borrowed: bool = False
    """The number is another side's, so only the GM is told."""

    def change(self, state: Encounter) -> Encounter:
        one = replace(state.fighters[self.who], initiative=self.initiative, initiative_borrowed=self.borrowed)
        state = _with(state, self.who, one)
        return replace(state, passed=(*state.passed, self.who)) if self.late else state


class Moved(SubjectEvent, tag="moved"):
    """A combatant is on another tile, by a step or in some other way."""

    to: Tile
    how: Motion = "step"
    feet: int = 0
    """With no map, how far a hand is to move the miniature, if a rule says."""

    def change(self, state: Encounter) -> Encounter:
        return _with(state, self.who, replace(state.fighters[self.who], at=self.to, placed=self.id))


class GaugeChanged(SubjectEvent, tag="changed"):
    """One of a combatant's gauges has a new value."""

    scope = "side"

    gauge: str
    to: int

    def change(self, state: Encounter) -> Encounter:
        one = state.fighters[self.who]
        return _with(state, self.who, replace(one, gauges={**one.gauges, self.gauge: self.to}))


class FlagSet(SubjectEvent, tag="flagged"):
    """A combatant has become hidden, down or dead, or has yielded, or has stopped being so."""

    flag: Flag
    to: bool

    def change(self, state: Encounter) -> Encounter:
        return _with(state, self.who, replace(state.fighters[self.who], **{self.flag: self.to}))


class SheetChanged(SubjectEvent, tag="amended"):
    """A combatant has a new sheet."""

    scope = "side"

    sheet: OneOf[Sheet]

    def change(self, state: Encounter) -> Encounter:
        sheet, one = self.sheet, state.fighters[self.who]
        one = replace(one, sheet=sheet, name=sheet.name or self.who, side=sheet.side, size=sheet.size)
        return _with(state, self.who, one)


class Resized(SubjectEvent, tag="resized"):
    """A combatant fills another square of tiles than it did, though its sheet is the same."""

    size: int
    at: Tile

    def change(self, state: Encounter) -> Encounter:
        return _with(state, self.who, replace(state.fighters[self.who], size=self.size, at=self.at, placed=self.id))


class Marked(SubjectEvent, tag="marked"):
    """A combatant has gained a mark."""

    mark: OneOf[Mark]

    def change(self, state: Encounter) -> Encounter:
        one = state.fighters[self.who]
        return _with(state, self.who, replace(one, marks=(*one.marks, self.mark)))


class Unmarked(SubjectEvent, tag="unmarked"):
    """A combatant has lost a mark."""

    mark: OneOf[Mark]

    def change(self, state: Encounter) -> Encounter:
        one = state.fighters[self.who]
        marks = list(one.marks)
        marks.remove(self.mark)
        return _with(state, self.who, replace(one, marks=tuple(marks)))


class ItemSet(SubjectEvent, tag="item_set"):
    """An item as it now is: with `who`, or on the ground if its slot says so, or `gone`."""

    item: Item
    gone: bool = False

    def change(self, state: Encounter) -> Encounter:
        one, grounded = state.fighters[self.who], self.item.slot == "ground"
        gear = self._among(one.gear, present=not grounded)
        ground = self._among(state.ground, present=grounded)
        return replace(_with(state, self.who, replace(one, gear=gear)), ground=ground)

    def _among(self, items: tuple[Item, ...], *, present: bool) -> tuple[Item, ...]:
        by_id = {item.id: item for item in items} | {self.item.id: self.item}
        return tuple(item for item in by_id.values() if item is not self.item or (present and not self.gone))
