"""A whole new sheet, before a fight or after it: proposed by its player, or written by the GM."""

from collections import Counter

from msgspec.structs import asdict, replace

from counterturn_domain.engine.content import Sheet
from counterturn_domain.engine.enlisting import kit, sheet_faults
from counterturn_domain.engine.events import ItemSet
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.rulings.outfitting import outfit
from counterturn_domain.engine.rulings.ruling import Personal
from counterturn_domain.engine.rulings.settings import amend
from counterturn_domain.engine.seats import Seat
from counterturn_domain.engine.state import Encounter, Fighter, Mark
from counterturn_domain.engine.table_commands import TableCommand
from counterturn_domain.values import OneOf

UNCHANGED = ("id", "side", "at", "initiative", "hidden", "conditions", "orders", "notes", "picture")
"""What a new sheet takes from the old, whatever it says."""


class Proposed(Mark, tag="proposed_sheet"):
    sheet: OneOf[Sheet]

    def lapsed(self, state: Encounter, bearer: Fighter) -> bool:
        return state.phase == "fighting"

    def describe(self, state: Encounter) -> str:
        return "a new sheet awaits the GM"


class ProposeSheet(TableCommand, tag="propose_sheet"):
    """For the combatant that the command is `by`, in place of any earlier proposal."""

    stirs = False

    sheet: OneOf[Sheet]

    def permits(self, seat: Seat, by: str) -> bool:
        return by in seat.combatants

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        one = play.state.fighters.get(play.command.by)
        if one is None:
            raise GM.rules_out("There is nobody to have that sheet")
        play.remark(one.id, Proposed(replace(_checked(play, one, self.sheet), notes="")))
        return ()


class SheetRuling(Personal):
    group = "Numbers"
    scope = "side"
    after_the_end = True


class DeclineSheet(SheetRuling, tag="decline_sheet"):
    def enact(self, play: Play) -> Frames:
        if play[self.target].mark(Proposed) is None:
            raise GM.rules_out(f"No sheet is proposed for {play[self.target].name}")
        play.clear(self.target, Proposed)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"declines {name}'s new sheet"


class NewSheet(SheetRuling, tag="new_sheet"):
    """A level-up, or a proposal accepted. It holds the sheet that the GM read, whatever has been proposed since."""

    sheet: OneOf[Sheet]

    def enact(self, play: Play) -> Frames:
        play.clear(self.target, Proposed)
        _rewrite(play, play[self.target], self.sheet)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"gives {name} a new sheet"


def _checked(play: Play, one: Fighter, written: Sheet) -> Sheet:
    if play.state.phase == "fighting":
        raise GM.rules_out("A sheet is written anew before the fight or after it")
    old = asdict(one.sheet)
    sheet = replace(written, **{key: old[key] for key in UNCHANGED})
    if fault := next(sheet_faults(play.system, play.state.content, sheet), None):
        # The nearest id might be one that only a secret sheet uses.
        raise GM.rules_out(f"That sheet cannot be used: {fault.partition('; the nearest')[0]}")
    return sheet


def _rewrite(play: Play, one: Fighter, written: Sheet) -> None:
    """Gear changes only where the sheets differ, so a potion that was drunk stays drunk."""
    sheet = _checked(play, one, written)
    old, new = (Counter(kit(play.system, play.state.content, it)) for it in (one.sheet, sheet))
    for kind, what, slot in (old - new).elements():
        if copies := [item for item in play[one.id].gear if (item.kind, item.what) == (kind, what)]:
            given_up = next((item for item in copies if item.slot == slot), copies[0])
            play.emit(ItemSet(one.id, given_up, gone=True), "side")
    amend(play, play[one.id], sheet)
    for piece in (new - old).elements():
        outfit(play, one.id, *piece)
