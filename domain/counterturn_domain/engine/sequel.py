"""A table's next encounter, and what is carried into it from the last."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from counterturn_domain.engine.conditions import Condition
from counterturn_domain.engine.content import MOST_COMBATANTS, PARTY, Content, Setup
from counterturn_domain.engine.enlisting import relied_on
from counterturn_domain.engine.hosting import Open
from counterturn_domain.engine.rulings.new_sheets import Proposed
from counterturn_domain.engine.state import Fighter
from counterturn_domain.engine.steps import Rejected
from counterturn_domain.engine.table import Table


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
