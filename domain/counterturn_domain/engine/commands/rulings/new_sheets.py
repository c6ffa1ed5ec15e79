"""A whole new sheet, before a fight or after it: proposed by its player, or written by the GM."""

from collections import Counter

from msgspec.structs import asdict, replace

from counterturn_domain.engine.commands.rulings.base import TargetedRuling
from counterturn_domain.engine.commands.rulings.inventory import give_item
from counterturn_domain.engine.commands.rulings.settings import change_sheet
from counterturn_domain.engine.commands.table_commands import TableCommand
from counterturn_domain.engine.events import ItemSet
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.combatant_setup import sheet_faults, starting_gear
from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.model.current_sheet import carried_over, current_sheet
from counterturn_domain.engine.model.references import known_to
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.values import OneOf

UNCHANGED = ("id", "side", "at", "initiative", "hidden", "conditions", "orders", "notes", "picture", "stand_in")
"""What a new sheet takes from the old, whatever it says."""


class Proposal(Mark):
    """A sheet that a player wrote, and that the GM has not taken. It stays until they replace or withdraw it."""

    sheet: OneOf[Sheet]
    base: OneOf[Sheet] | None = None
    """The sheet that it was written over."""

    def brought_up_to_date(self, bearer: Combatant) -> Sheet:
        """The player's changes, on the sheet as it stands now. A potion that was drunk meanwhile stays drunk."""
        return _as_theirs(bearer, carried_over(self.base or bearer.sheet, self.sheet, current_sheet(bearer)))


class Proposed(Proposal, tag="proposed_sheet"):
    """A proposal that waits for the GM."""

    def describe(self, state: Encounter) -> str:
        return "a new sheet awaits the GM" + " after the fight" * (state.phase == "fighting")


class Returned(Proposal, tag="returned_sheet"):
    """A proposal that is back with its player."""

    declined: bool = True
    """Otherwise the GM saved another sheet."""
    reason: str = ""

    @property
    def why(self) -> str:
        what = "The GM declined the new sheet" if self.declined else "The GM saved a different sheet"
        return f"{what}: {self.reason}" if self.reason else f"{what}."


class OwnSheet(TableCommand):
    """A command about the sheet of the combatant that it is `by`."""

    resumes_play = False

    def permits(self, seat: Seat, by: str) -> bool:
        return by in seat.combatants

    def owner(self, play: Play) -> Combatant:
        if (one := play.state.fighters.get(play.command.by)) is None:
            raise GM.rules_out("There is nobody to have that sheet")
        return one


class ProposeSheet(OwnSheet, tag="propose_sheet"):
    """Proposes a new sheet, in place of any earlier one. It may name only definitions that the side knows of."""

    sheet: OneOf[Sheet]
    whole_gear: bool = False
    """As for `new_sheet`."""

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        one = self.owner(play)
        sheet = _checked(play, known_to(play.state, one.side), one, self.sheet)
        base = current_sheet(one) if self.whole_gear else one.sheet
        play.clear(one.id, Returned)
        play.replace_mark(one.id, Proposed(replace(sheet, notes=""), replace(base, notes="")))
        return ()


class WithdrawSheet(OwnSheet, tag="withdraw_sheet"):
    """Drops a proposal, whether it is still waiting or has come back."""

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        one = self.owner(play)
        if one.mark(Proposal) is None:
            raise GM.rules_out(f"No sheet is proposed for {one.name}")
        play.clear(one.id, Proposal)
        return ()


class SheetRuling(TargetedRuling):
    """The base of the GM's rulings on a whole sheet."""

    group = "Numbers"
    scope = "side"
    after_the_end = True

    def send_back(self, play: Play, proposed: Proposed, *, declined: bool) -> None:
        play.unmark(self.target, proposed)
        play.mark(self.target, Returned(proposed.sheet, proposed.base, declined, play.command.reason))


class DeclineSheet(SheetRuling, tag="decline_sheet"):
    """Sends a proposed sheet back to its player."""

    def enact(self, play: Play) -> Frames:
        if (proposed := play[self.target].mark(Proposed)) is None:
            raise GM.rules_out(f"No sheet is proposed for {play[self.target].name}")
        self.send_back(play, proposed, declined=True)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"declines {name}'s new sheet"


class NewSheet(SheetRuling, tag="new_sheet"):
    """Replaces a combatant's sheet. It holds the one that the GM read, whatever has been proposed since."""

    sheet: OneOf[Sheet]
    whole_gear: bool = False
    """Whether the sheet lists all the gear that is to be carried. If not, gear changes where the sheets differ."""

    def enact(self, play: Play) -> Frames:
        one = play[self.target]
        sheet = _checked(play, play.state.content, one, self.sheet)
        if proposed := one.mark(Proposed):
            if sheet in (_as_theirs(one, proposed.sheet), proposed.brought_up_to_date(one)):
                play.unmark(one.id, proposed)
            else:
                self.send_back(play, proposed, declined=False)
        _rewrite(play, one, current_sheet(one) if self.whole_gear else one.sheet, sheet)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"gives {name} a new sheet"


def _as_theirs(one: Combatant, written: Sheet) -> Sheet:
    """The sheet with all that it cannot change. The combatant has joined, so `starts_with` has had its effect."""
    old = asdict(one.sheet)
    return replace(written, starts_with={}, **{key: old[key] for key in UNCHANGED})


def _checked(play: Play, known: Content, one: Combatant, written: Sheet) -> Sheet:
    if play.state.phase == "fighting":
        raise GM.rules_out("A sheet is written anew before the fight or after it")
    sheet = _as_theirs(one, written)
    if fault := next(sheet_faults(play.system, known, sheet), None):
        # An encounter from before `private` marks no id as secret, and the nearest might be one.
        raise GM.rules_out(f"That sheet cannot be used: {fault.partition('; the nearest')[0]}")
    return sheet


def _rewrite(play: Play, one: Combatant, base: Sheet, sheet: Sheet) -> None:
    """Gear changes only where the new sheet differs from `base`."""
    old, new = (Counter(starting_gear(play.system, play.state.content, it)) for it in (base, sheet))
    for kind, what, slot in (old - new).elements():
        if copies := [item for item in play[one.id].gear if (item.kind, item.what) == (kind, what)]:
            given_up = next((item for item in copies if item.slot == slot), copies[0])
            play.emit(ItemSet(one.id, given_up, gone=True), "side")
    change_sheet(play, play[one.id], sheet)
    for piece in (new - old).elements():
        give_item(play, one.id, *piece)
