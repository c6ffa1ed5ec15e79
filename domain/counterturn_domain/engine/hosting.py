"""Steps that only the server takes: opening an encounter, seating somebody, and new dice keys."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from counterturn_domain.engine.conditions import Condition, step_aside
from counterturn_domain.engine.content import MOST_COMBATANTS, PARTY, Content, Setup
from counterturn_domain.engine.enlisting import fresh, join, relied_on
from counterturn_domain.engine.events import Clocked, Keyed, Opened, Ordered, Ranked, Seated
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.keys import CHAINS
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulings.new_sheets import Proposed
from counterturn_domain.engine.state import Encounter, Fighter
from counterturn_domain.engine.steps import Rejected
from counterturn_domain.engine.table import GM_SEAT, Order, Seat, Table
from counterturn_domain.engine.table_commands import TableCommand

MOST_SEATS = 250


class Hosting(TableCommand):
    hosted = True
    stirs = False


class Rekey(Hosting, tag="rekey"):
    def carry_out(self, play: Play, seat: Seat) -> Frames:
        for chain in CHAINS:
            play.emit(Keyed(chain, play.cup.keyring.promise(chain)), "everybody" if chain == "open" else "gm")
        return ()


class Admit(Hosting, tag="admit"):
    seat: Seat

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        if len(play.table.seats) >= MOST_SEATS:
            raise Rejected("forbidden", f"A table has at most {MOST_SEATS} seats.")
        sit(play, self.seat)
        return ()


def sit(play: Play, seat: Seat) -> None:
    """A seat without a name is called after its combatants."""
    fighters = [play.state.fighters.get(who) for who in dict.fromkeys(seat.combatants)]
    if bool(fighters) != (seat.role == "player"):
        raise Rejected("malformed", "A player needs a combatant, and a spectator has none.")
    if None in fighters:
        raise Rejected("malformed", "There is no such combatant.")
    if len({one.side for one in fighters if one}) > 1:
        raise Rejected("malformed", "One seat's combatants must be of one side.")
    name = seat.name or " & ".join(one.name for one in fighters if one) or "Spectator"
    play.emit(Seated(replace(seat, name=name)), "gm")


class Open(Hosting, tag="open_encounter"):
    """The first entry of a log. It holds all that the encounter uses, so that the log stands alone."""

    setup: Setup
    veterans: tuple[Fighter, ...] = ()
    seats: tuple[Seat, ...] = ()
    orders: tuple[Order, ...] = ()
    clock: int = 0

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        setup = self.setup
        play.emit(Opened(Encounter(setup.title, setup.rules, setup.board, setup.house_rules, setup.content)))
        Rekey().carry_out(play, seat)
        for sitter in self.seats or (GM_SEAT,):
            play.emit(Seated(sitter), "gm")
        veterans = {one.id: one for one in self.veterans}
        for sheet in setup.combatants:
            veteran, serial = veterans.get(sheet.id), play.next_id
            join(play, _renumbered(veteran, serial) if veteran else fresh(play.system, setup.content, sheet, serial))
            if sheet.initiative is not None:
                play.emit(Ranked(sheet.id, sheet.initiative))
        for who in reversed(veterans):
            play.set(who, play.system.pool, play.system.full_pool(play[who]))
            step_aside(play, who)
        for order in self.orders:
            play.emit(Ordered(order))
        if self.clock:
            play.emit(Clocked(self.clock))
        return ()


def _renumbered(veteran: Fighter, serial: str) -> Fighter:
    """Ids that an earlier log gave out would collide with this one's."""
    gear = tuple(replace(item, id=f"{serial}.{i}") for i, item in enumerate(veteran.gear))
    return replace(veteran, gear=gear, placed="")


def sequel(table: Table, setup: Setup, starter: Content | None = None) -> Open:
    """The next encounter, with this one's seats and party, their wounds, gear and spent uses kept.

    A veteran starts where the file puts its id, or else in the place of one of the file's own party.
    `starter` is what the file would have defined by saying nothing.
    """
    last = table.encounter
    if last.phase != "ended":
        raise Rejected("forbidden", "End this encounter before beginning the next.")
    if setup.rules != last.rules:
        raise Rejected("malformed", f"This table plays {last.rules}, and that encounter is for {setup.rules}.")
    party = {one.id: one for one in last.fighters.values() if one.side == PARTY}
    listed = {sheet.id: sheet for sheet in setup.combatants}
    if clash := next((who for who in party if who in listed and listed[who].side != PARTY), None):
        raise Rejected("malformed", f"{clash!r} is in the party, and that encounter has it on another side.")
    stand_ins = [sheet for sheet in setup.combatants if party and sheet.side == PARTY and sheet.id not in party]
    places = [sheet.at for sheet in stand_ins or setup.combatants if sheet.side == PARTY]
    if party and not places:
        raise Rejected("malformed", "That encounter needs a combatant of the party, to show where the party starts.")
    veterans = {}
    for one in party.values():
        slot = listed.get(one.id)
        at = slot.at if slot else places.pop(0) if len(places) > 1 else places[0]
        conditions = slot.conditions if slot else ()
        sheet = replace(one.sheet, at=at, initiative=slot.initiative if slot else None, conditions=conditions)
        lasting = tuple(mark for mark in one.all(Condition) if mark.until is None and mark.name == "poisoned")
        hidden = bool(slot and slot.hidden)
        marks = (*lasting, *one.all(Proposed))
        veterans[one.id] = replace(one, sheet=sheet, at=at, marks=marks, initiative=None, hidden=hidden, turns=0)
    sheets = {sheet.id: sheet for sheet in setup.combatants if sheet not in stand_ins}
    sheets |= {one.id: one.sheet for one in veterans.values()}
    if len(sheets) > MOST_COMBATANTS:
        raise Rejected("malformed", f"An encounter has at most {MOST_COMBATANTS} combatants.")
    content = _with_party_gear(setup.content, last.content, starter or type(last.content)(), party.values())
    setup = replace(setup, content=content, combatants=tuple(sheets.values()))
    # A seat keeps only the party: the next encounter may give a foe's id to somebody else.
    seats = tuple(
        replace(seat, combatants=tuple(who for who in seat.combatants if who in party)) for seat in table.seats.values()
    )
    orders = tuple(order for order in table.orders if order.round is None and order.who in party)
    return Open(setup, tuple(veterans.values()), seats, orders, table.clock)


def _with_party_gear(new: Content, old: Content, starter: Content, party: Iterable[Fighter]) -> Content:
    """Earlier definitions stay, unless the new file gives its own. The starter set's replace none of the party's."""
    news, olds, usual = asdict(new), asdict(old), asdict(starter)
    shelves = {section: {**olds[section], **shelf} for section, shelf in news.items()}
    for section, key in (pair for one in party for pair in relied_on(one)):
        if key in olds[section] and news[section].get(key) == usual[section].get(key):
            shelves[section][key] = olds[section][key]
    return replace(new, **shelves)
