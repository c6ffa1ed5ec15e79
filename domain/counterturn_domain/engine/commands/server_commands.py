"""Steps that only the server takes: opening an encounter, seating somebody, signing a device in, and new dice keys."""

from msgspec.structs import replace

from counterturn_domain.engine.commands.seat_changes import add_device, sit, store
from counterturn_domain.engine.commands.table_commands import TableCommand
from counterturn_domain.engine.dice_keys import KEY_KINDS
from counterturn_domain.engine.dungeon.reinforcements import comes_later, hold_back
from counterturn_domain.engine.events import ClockSet, EncounterOpened, InitiativeSet, KeyRotated, OrderSet, Seated
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.combatant_setup import join, new_combatant
from counterturn_domain.engine.mechanics.consequences import step_aside
from counterturn_domain.engine.model.content import Setup
from counterturn_domain.engine.model.seats import GM_SEAT, Device, Seat
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Order
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.traps.laying import keep_its_zone

MOST_SEATS = 250
MOST_DELAYED_SEATS = 10
LONGEST_DELAY = 3_600


class ServerCommand(TableCommand):
    """The base of the commands that the server makes, and that no seat can send."""

    server_only = True
    resumes_play = False


class Rekey(ServerCommand, tag="rekey"):
    """Commits the table to new dice keys, without revealing the old ones."""

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        for chain in KEY_KINDS:
            play.emit(
                KeyRotated(chain, play.dice_source.keyring.promise(chain)), "everybody" if chain == "open" else "gm"
            )
        return ()


class Admit(ServerCommand, tag="admit"):
    """Adds a seat to the table."""

    seat: Seat
    share: bool = False
    """Whether other seats that play its combatants go on doing so."""

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        admit(play, self.seat, share=self.share)
        return ()


def admit(play: Play, seat: Seat, *, share: bool = False) -> None:
    if len(play.table.seats) >= MOST_SEATS:
        raise Rejected("forbidden", f"A table has at most {MOST_SEATS} seats.")
    if seat.delay or seat.sees_all:
        _check_delay(play, seat)
    sit(play, seat, share=share)


def _check_delay(play: Play, seat: Seat) -> None:
    if seat.role != "spectator":
        raise Rejected("malformed", "Only a spectator's link can be delayed, or see everything.")
    if not seat.delay:
        raise Rejected("malformed", "A link that sees everything needs a delay, or it would tell the players in time.")
    if not 0 < seat.delay <= LONGEST_DELAY:
        raise Rejected("malformed", f"A delay is more than 0 seconds, and at most {LONGEST_DELAY:,}.")
    if sum(bool(other.delay) for other in play.table.seats.values()) >= MOST_DELAYED_SEATS:
        raise Rejected("forbidden", f"A table has at most {MOST_DELAYED_SEATS} delayed links. Revoke one first.")


class SignIn(ServerCommand, tag="sign_in"):
    """Gives a seat a new device, in place of its others unless the GM says to `add` it."""

    seat: str
    device: Device
    add: bool = False

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        if (held := play.table.seats.get(self.seat)) is None:
            raise Rejected("stale", "That seat is not at this table.")
        add_device(play, held, self.device, alone=not self.add)
        return ()


class HostKeyChanged(ServerCommand, tag="host_key_changed"):
    """Signs out every device of the GM's, since whoever had the old key could make one."""

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        store(play, replace(seat, devices=()))
        return ()


class Open(ServerCommand, tag="open_encounter"):
    """The first entry of a log. It holds all that the encounter uses, so that the log stands alone."""

    setup: Setup
    veterans: tuple[Combatant, ...] = ()
    seats: tuple[Seat, ...] = ()
    orders: tuple[Order, ...] = ()
    clock: int = 0

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        setup = self.setup
        state = Encounter(
            setup.title,
            setup.rules,
            setup.board,
            setup.house_rules,
            setup.content,
            private=setup.private,
            dungeon=setup.dungeon,
        )
        play.emit(EncounterOpened(state))
        Rekey().carry_out(play, seat)
        for carried_over in self.seats or (GM_SEAT,):
            play.emit(Seated(carried_over), "gm")
        veterans = {one.id: one for one in self.veterans}
        for sheet in setup.combatants:
            veteran, serial = veterans.get(sheet.id), play.next_id
            one = _renumbered(veteran, serial) if veteran else new_combatant(play.system, setup.content, sheet, serial)
            if comes_later(sheet):
                hold_back(play, one)
                continue
            join(play, one)
            if sheet.initiative is not None:
                play.emit(InitiativeSet(sheet.id, sheet.initiative))
        for trap in setup.dungeon.traps:
            keep_its_zone(play, trap)
        for who in reversed([who for who in veterans if who in play.state.fighters]):
            play.system.economy.refill(play, who)
            step_aside(play, who)
        for order in self.orders:
            play.emit(OrderSet(order))
        if self.clock:
            play.emit(ClockSet(self.clock))
        return ()


def _renumbered(veteran: Combatant, serial: str) -> Combatant:
    """Ids that an earlier log gave out would collide with this one's."""
    gear = tuple(replace(item, id=f"{serial}.{i}") for i, item in enumerate(veteran.gear))
    return replace(veteran, gear=gear, placed="")
