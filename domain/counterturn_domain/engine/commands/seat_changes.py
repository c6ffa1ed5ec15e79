"""Giving a seat its combatants, its name and its devices. Every command that changes a seat goes through here."""

from itertools import count

from msgspec.structs import replace

from counterturn_domain.engine.events import Seated
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.seats import Device, Seat
from counterturn_domain.engine.model.speakers import plays_the_party
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import Play

MOST_DEVICES = 20
"""The most devices of one seat."""
_THE_GM = ("GM", "The GM")


def sit(play: Play, seat: Seat, *, share: bool = False) -> None:
    """Stores a seat. Any other seat that plays one of its combatants loses that one, unless they are to `share`."""
    fighters = [play.state.fighters.get(who) for who in seat.combatants]
    if fighters and seat.delay:
        raise Rejected("malformed", "A delayed link can only watch. Give the player a link of their own.")
    if bool(fighters) != (seat.role == "player"):
        raise Rejected("malformed", "A player needs a combatant, and a spectator has none.")
    if None in fighters:
        raise Rejected("malformed", "There is no such combatant.")
    if len({one.side for one in fighters if one}) > 1:
        raise Rejected("malformed", "One seat's combatants must be of one side.")
    held = play.table.seats.get(seat.id)
    gained = set() if share else {*seat.combatants} - {*(held.combatants if held else ())}
    for other in play.table.seats.values():
        if gained.intersection(other.combatants):
            store(play, playing(other, tuple(who for who in other.combatants if who not in gained)))
    store(play, replace(seat, combatants=tuple(dict.fromkeys(seat.combatants))))


def playing(seat: Seat, combatants: tuple[str, ...]) -> Seat:
    """The seat with these combatants in place of its own. It is named again when it is stored."""
    return replace(seat, role="player" if combatants else "spectator", name="", combatants=combatants)


def store(play: Play, seat: Seat) -> None:
    """Stores a seat as it is. One without a name is called after its combatants, or else after its guest."""
    table, fighters = play.table, play.state.fighters
    if not seat.name:
        if seat.person or not plays_the_party(table, seat):
            seat = replace(seat, person=_unused_name(table, seat))
        names = " & ".join(fighters[who].name for who in seat.combatants if who in fighters)
        seat = replace(seat, name=names or seat.person)
    play.emit(Seated(seat), "gm")


def add_device(play: Play, seat: Seat, device: Device, *, alone: bool) -> None:
    """Lets a device in. If it is to have the seat `alone`, the others are out, but for the one that asks."""
    kept = only_the_sender(play, seat) if alone else seat.devices
    if len(kept) >= MOST_DEVICES:
        if seat.role != "gm":
            raise Rejected("forbidden", f"A seat may have {MOST_DEVICES} devices. Sign one of them out first.")
        kept = kept[1:]  # The host must always get in, and only the GM could make room.
    store(play, replace(seat, devices=(*kept, device)))


def only_the_sender(play: Play, seat: Seat) -> tuple[Device, ...]:
    """The device that sent the command, if it is one of this seat's."""
    return tuple(one for one in seat.devices if (seat.id, one.id) == (play.command.seat, play.command.device))


def _unused_name(table: Table, seat: Seat) -> str:
    """The guest's name, with a number if the table knows somebody else by it. Foes' names are not looked at."""
    others = [other for other in table.seats.values() if other.id != seat.id]
    party = [one for one in table.encounter.fighters.values() if one.side == PARTY and one.id not in seat.combatants]
    taken = {_letters(name) for name in (*_THE_GM, *(other.person for other in others), *(one.name for one in party))}
    wanted = " ".join(seat.person.split())
    if _letters(wanted) and _letters(wanted) not in taken:
        return wanted
    stem = wanted or ("Guest" if seat.combatants else "Stream" if seat.delay else "Spectator")
    return next(name for n in count(2 if wanted else 1) if _letters(name := f"{stem} {n}") not in taken)


def _letters(name: str) -> str:
    """What tells one name from another: not its case, spaces, punctuation or invisible characters."""
    return "".join(filter(str.isalnum, name.casefold()))
