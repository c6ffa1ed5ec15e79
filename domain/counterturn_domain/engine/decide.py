"""Turns a command into events. The server, `counterturn play` and the tests all come through here."""

from collections.abc import Sequence

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import Ruling
from counterturn_domain.engine.commands.seat_sides import keep_seats_on_their_sides
from counterturn_domain.engine.commands.server_commands import Open
from counterturn_domain.engine.commands.table_commands import TableCommand
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.dice_keys import NO_KEYS, KeySource, MissingDiceKey, RevealedKeys
from counterturn_domain.engine.events import AnyEvent, Event, Refused
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.seats import GM_SEAT, Seat
from counterturn_domain.engine.model.steps import DiceMoved, Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import Play, RaisedTrigger
from counterturn_domain.engine.resolution.declaring import take_declaration
from counterturn_domain.engine.resolution.run_stack import push, resolve
from counterturn_domain.engine.resolution.staleness import check_cue, overtaken_by_its_like
from counterturn_domain.engine.rule import Impossible
from counterturn_domain.engine.system import System
from counterturn_domain.stopping import stop_if_asked

LOGGED_REFUSALS = 20
"""The most refusals that are logged for one seat in one turn."""


def decide(system: System, table: Table, command: Command, keyring: KeySource) -> tuple[AnyEvent, ...]:
    """The events of one entry. What a rule refuses is a lone `Refused`; what never reaches a rule raises `Rejected`."""
    stop_if_asked()
    seat = _seat(table, command)
    play = Play(system, table, command, keyring)
    try:
        _carry_out(play, seat)
    except Impossible as refusal:
        return (Refused(seat.id, command.by, command.step, refusal.objection, id=f"{table.n + 1}.0"),)
    except DiceMoved:
        if overtaken_by_its_like(table, command):
            text = "Dice were rolled since this was sent. Nothing was done: look, and try again."
            raise Rejected("stale", text) from None
        raise
    play.chain = ()
    for keyed in play.dice_source.close():
        play.emit(keyed, "everybody" if keyed.chain == "open" else "gm")
    return tuple(play.events)


def foresee(system: System, table: Table, command: Command) -> tuple[tuple[AnyEvent, ...], bool]:
    """What a command would bring about, as far as its first fresh die, and whether that is all of it.

    It is given no key, so it cannot look ahead. Raises `Impossible` for what a rule refuses.
    """
    play = Play(system, table, command, NO_KEYS)
    try:
        _carry_out(play, _seat(table, command))
    except MissingDiceKey:
        return tuple(play.events), False
    return tuple(play.events), True


def triggers_raised(system: System, table: Table, command: Command, events: Sequence[Event]) -> list[RaisedTrigger]:
    """The triggers of a logged entry, found by deciding it again. There are none if the rules now decide otherwise."""
    play = Play(system, table, command, RevealedKeys(events))
    play.raised = []
    try:
        _carry_out(play, _seat(table, command))
    except (Impossible, Rejected, MissingDiceKey):
        return []
    return play.raised if play.events == list(events[: len(play.events)]) else []


def loggable(table: Table, command: Command) -> bool:
    """Whether this command's refusal goes into the log, where it can be contested."""
    logged = sum(denial.seat == command.seat for denial in table.denials)
    return isinstance(command.step, Declaration) and logged < LOGGED_REFUSALS


def _seat(table: Table, command: Command) -> Seat:
    """The seat that sent a command. Raises `Rejected` if it has no right to send it."""
    seat = GM_SEAT if isinstance(command.step, Open) else table.seats.get(command.seat)
    if seat is None:
        raise Rejected("forbidden", "This seat is no longer at the table.")
    if seat.role == "gm":
        return seat
    if command.faces is not None:
        raise Rejected("forbidden", "Only the GM sends dice with a command. Enter yours when you are asked for them.")
    if isinstance(command.step, TableCommand):
        acting = replace(seat, combatants=(command.by,)) if table.plays(seat, command.by) else seat
        if not command.step.permits(acting, command.by):
            raise Rejected("forbidden", "That is not for this seat to do.")
    elif not table.plays(seat, command.by):
        raise Rejected("forbidden", "This seat does not play that combatant.")
    return seat


def _carry_out(play: Play, seat: Seat) -> None:
    step, before = play.command.step, play.table
    if isinstance(step, TableCommand):
        frames = step.carry_out(play, seat)
        if frames or play.scheduled or (step.resumes_play and (seat.role == "gm" or not play.table.paused)):
            push(play, frames)
            resolve(play)
        if isinstance(step, Ruling):
            keep_seats_on_their_sides(play, before.encounter)
        return
    assert isinstance(step, Declaration)
    check_cue(play, seat)
    take_declaration(play, seat, play.command.by, step)
    resolve(play)
