"""A whole new sheet, before a fight or after it: proposed by its player, or written by the GM."""

from collections import Counter
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from counterturn_domain.engine.commands.rulings.base import TargetedRuling
from counterturn_domain.engine.commands.rulings.inventory import give_item
from counterturn_domain.engine.commands.rulings.own_definitions import adopt, new_with, things_in
from counterturn_domain.engine.commands.rulings.settings import change_sheet
from counterturn_domain.engine.commands.table_commands import TableCommand
from counterturn_domain.engine.events import ItemSet
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.combatant_setup import content_faults, sheet_faults, starting_gear
from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.model.current_sheet import carried_over, current_sheet
from counterturn_domain.engine.model.references import Reference, known_to, named_by, overlaid
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.values import OneOf

UNCHANGED = (
    "id", "side", "at", "initiative", "hidden", "conditions", "orders", "notes", "picture", "stand_in",
    "group", "reinforcement", "arrives_in_round",
)  # fmt: skip
"""What a new sheet takes from the old, whatever it says."""

Portrait = Annotated[str, Meta(pattern=r"^([0-9a-f]{64})?$")]
"""The digest of a picture that the table has, or an empty string for no picture."""


class Proposal(Mark):
    """A sheet that a player wrote, and that the GM has not taken. It stays until they replace or withdraw it."""

    sheet: OneOf[Sheet]
    base: OneOf[Sheet] | None = None
    """The sheet that it was written over."""
    definitions: OneOf[Content] | None = None
    """Its own, under the ids that the player gave them. They are no part of the encounter."""
    picture: Portrait | None = None
    """None if the portrait is to stay as it is."""

    def named(self) -> set[Reference]:
        """Each definition that the sheet or its own definitions may name."""
        return named_by(self.sheet).union(*map(named_by, things_in(self.definitions).values()))

    def brought_up_to_date(self, bearer: Combatant) -> Sheet:
        """The player's changes, on the sheet as it stands now. A potion that was drunk meanwhile stays drunk."""
        merged = carried_over(self.base or bearer.sheet, self.sheet, current_sheet(bearer))
        return _as_theirs(bearer, merged, self.picture)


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
    """Proposes a new sheet, in place of any earlier one. It may name what it brings, and what the side knows of."""

    sheet: OneOf[Sheet]
    whole_gear: bool = False
    definitions: OneOf[Content] | None = None
    picture: Portrait | None = None
    """These three are as for `new_sheet`."""

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        one = self.owner(play)
        known, sheet = known_to(play.state, one.side), _as_theirs(one, self.sheet)
        new = new_with(sheet, self.definitions, known)
        _check(play, known, new, sheet)
        base = current_sheet(one) if self.whole_gear else one.sheet
        play.clear(one.id, Returned)
        play.replace_mark(one.id, Proposed(replace(sheet, notes=""), replace(base, notes=""), new, self.picture))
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
        play.mark(self.target, Returned(**asdict(proposed), declined=declined, reason=play.command.reason))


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
    definitions: OneOf[Content] | None = None
    """For this sheet alone, they count over the encounter's. Those that it does not draw on are dropped."""
    picture: Portrait | None = None
    """A new portrait. Without one, the old one stays."""

    def enact(self, play: Play) -> Frames:
        one = play[self.target]
        known, sheet = known_to(play.state, one.side), _as_theirs(one, self.sheet, self.picture)
        new = new_with(sheet, self.definitions, known)
        _check(play, play.state.content, new, sheet)
        if proposed := one.mark(Proposed):
            theirs = _as_theirs(one, proposed.sheet, proposed.picture), proposed.brought_up_to_date(one)
            if sheet in theirs and new == new_with(sheet, proposed.definitions, known):
                play.unmark(one.id, proposed)
            else:
                self.send_back(play, proposed, declined=False)
        if new:
            sheet = adopt(play, sheet, new, known)
        _rewrite(play, one, current_sheet(one) if self.whole_gear else one.sheet, sheet)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"gives {name} a new sheet"


def _as_theirs(one: Combatant, written: Sheet, picture: str | None = None) -> Sheet:
    """The sheet with all that it cannot change. The combatant has joined, so `starts_with` has had its effect."""
    old = asdict(one.sheet) | ({} if picture is None else {"picture": picture or None})
    return replace(written, starts_with={}, **{key: old[key] for key in UNCHANGED})


def _check(play: Play, known: Content, new: Content | None, sheet: Sheet) -> None:
    if play.state.phase == "fighting":
        raise GM.rules_out("A sheet is written anew before the fight or after it")
    content = overlaid(known, new) if new else known
    fault = next(content_faults(play.system, content), None) if new else None
    # Its orders are the old sheet's, and may be for an ability that it has given up.
    if fault := fault or next(sheet_faults(play.system, content, replace(sheet, orders={})), None):
        # An encounter from before `private` marks no id as secret, and the nearest might be one.
        raise GM.rules_out(f"That sheet cannot be used: {fault.partition('; the nearest')[0]}")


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
