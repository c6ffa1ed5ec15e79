"""Turns commands into sealed entries. The game's clock and randomness come in here, and nothing is stored."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from counterturn_domain.engine.commands.prompt_time_limit import Expire
from counterturn_domain.engine.commands.server_commands import Admit, Open, Rekey, ServerCommand, SignIn
from counterturn_domain.engine.decide import decide, loggable
from counterturn_domain.engine.dice_keys import Keyring, Keys
from counterturn_domain.engine.events import AnyEvent, Event, Refused
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.seats import FIRST_DEVICE, GM_SEAT, Device, Seat
from counterturn_domain.engine.model.steps import Step, read_step
from counterturn_domain.engine.rule import Objection
from counterturn_domain.engine.system import System
from counterturn_projections.wire.messages import Act, Head, Invite, Refusal, Taken
from counterturn_server.log.format import FORMAT, Entry, Header, seal
from counterturn_server.log.loaded import LoadedLog

GM = GM_SEAT.id


class CommandResult(Struct, frozen=True, omit_defaults=True):
    """A result is what came of a command. It is stored, for when the command is sent again."""

    entry: int | None
    """None if it was not logged."""
    refused: str | None = None
    rule: str | None = None
    admitted: str | None = None

    def reply(self, id: str) -> Taken | Refusal:
        if self.refused is None and self.entry is not None:
            return Taken(id, self.entry)
        return Refusal(id, "rule", self.refused or "", self.rule, self.entry)


class Decision(Struct, frozen=True):
    """A decision is an entry that is ready to store, with the log and keys as they will be once it is."""

    line: bytes
    log: LoadedLog
    keys: Keys
    result: CommandResult
    header: bytes | None = None


def new_id() -> str:
    return secrets.token_hex(8)


def on_opening(table: str, system: System, step: Open, previous: Head | None) -> Decision:
    """Begins a table's first log, or the one after `previous`."""
    first, previous_hash = (previous.n + 1, previous.hash) if previous else (1, None)
    header = msgspec.json.encode(Header(FORMAT, table, system.name, first, previous_hash))
    return replace(_decided(LoadedLog.begin(header), None, Command(GM, new_id(), GM, step)), header=header)


def on_lost_keys(log: LoadedLog, reason: str) -> Decision:
    """Decides the entry that commits a table to new dice keys. The GM is told the `reason`."""
    return _decided(log, None, Command(seat=GM, id=new_id(), by=GM, step=Rekey(), reason=reason))


def new_device(id: str, name: str) -> Device:
    return Device(id, name, datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"))


def invited_device(invite: Invite) -> str:
    """The id of the device that an `invite` makes, however often it is sent."""
    return hashlib.sha256(invite.id.encode()).hexdigest()[:16]


def on_invite(log: LoadedLog, keys: Keys, invite: Invite, sender: str = FIRST_DEVICE) -> Decision:
    device = new_device(invited_device(invite), "Link")
    step: ServerCommand
    if invite.seat is None:
        seat = Seat(new_id(), invite.role, "", invite.combatants, (device,))
        step = Admit(replace(seat, delay=invite.delay or 0, sees_all=invite.sees_all), invite.share)
    else:
        step = SignIn(invite.seat, device, invite.add)
    return on_seating(log, keys, invite.id, step, sender)


def on_seating(log: LoadedLog, keys: Keys, id: str, step: ServerCommand, sender: str = FIRST_DEVICE) -> Decision:
    decision = _decided(log, keys, Command(seat=GM, id=id, by=GM, step=step, device=sender))
    return replace(
        decision, result=replace(decision.result, admitted=step.seat.id if isinstance(step, Admit) else None)
    )


def on_behalf_of_gm(log: LoadedLog, keys: Keys, id: str, step: Step) -> Decision:
    return _decided(log, keys, _from_the_server(log, id, GM, step))


def on_bot(log: LoadedLog, keys: Keys, id: str, who: str, step: dict[str, Any]) -> Decision:
    command = _from_the_server(log, id, who, read_step(log.system, step))
    return _decided(log, keys, replace(command, bot=True))


def on_expiry(log: LoadedLog, keys: Keys, id: str, cue: int) -> Decision:
    return _decided(log, keys, replace(_from_the_server(log, id, GM, Expire()), cue=cue))


def on_act(log: LoadedLog, keys: Keys, seat: str, act: Act, device: str = FIRST_DEVICE) -> Decision | CommandResult:
    """Decides a client's command.

    A bare result is a refusal that is not logged. Raises `Rejected` for what the rules never get to judge.
    """
    command = Command(
        seat=seat,
        id=act.id,
        by=act.by,
        step=read_step(log.system, act.step),
        cue=act.cue,
        commitment=act.commitment,
        nonce=act.nonce,
        faces=act.faces,
        reason=act.reason,
        device=device,
    )
    keyring, salt = _draw_keys(keys)
    events = decide(log.system, log.table, command, keyring)
    if _refusal(events) and not loggable(log.table, command):
        return result_of(None, events)
    return _sealed(log, command, events, keyring, salt)


def _from_the_server(log: LoadedLog, id: str, by: str, step: Step) -> Command:
    table = log.table
    return Command(GM, id, by, step, table.cue, table.commitments["open"], nonce=new_id())


def _decided(log: LoadedLog, keys: Keys | None, command: Command) -> Decision:
    keyring, salt = _draw_keys(keys)
    return _sealed(log, command, decide(log.system, log.table, command, keyring), keyring, salt)


def _sealed(log: LoadedLog, command: Command, events: tuple[AnyEvent, ...], keyring: Keyring, salt: str) -> Decision:
    head, version = log.head, log.system.rules_version
    line = seal(Entry(head.n + 1, datetime.now(UTC), command.seat, command, version, events, salt), head.hash)
    # Folding the line, not the events, keeps the live table equal to a replay, and an unreadable line unstored.
    after = log.then(line)
    keys = keyring.current if keyring.current and not after.rekeyed else keyring.after(events)
    return Decision(line, after, keys, result_of(head.n + 1, events))


def result_of(entry: int | None, events: Sequence[Event]) -> CommandResult:
    objection = _refusal(events)
    return CommandResult(entry, objection.text, objection.rule) if objection else CommandResult(entry)


def _refusal(events: Sequence[Event]) -> Objection | None:
    return events[0].objection if len(events) == 1 and isinstance(events[0], Refused) else None


def _draw_keys(keys: Keys | None) -> tuple[Keyring, str]:
    """Draws the next key of each chain, and a salt, with one call to the operating system."""
    drawn = secrets.token_hex(32 + 32 + 16)
    return Keyring(keys, Keys(open=drawn[:64], secret=drawn[64:128])), drawn[128:]
