"""Checks a log's dice, and decides each of its commands again."""

from dataclasses import dataclass, field
from itertools import zip_longest

from msgspec.structs import asdict

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.commands.server_commands import Open, Rekey
from counterturn_domain.engine.decide import decide
from counterturn_domain.engine.dice_keys import MissingDiceKey, RevealedKeys, commitment, face
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import KeyKind
from counterturn_domain.engine.system import System
from counterturn_projections.audience import Audience
from counterturn_projections.audit.history import AppliedEntry
from counterturn_projections.narration.entries import narrate
from counterturn_server.log.export_file import FileEntry, attachments, read_entries
from counterturn_server.log.format import BadLog
from counterturn_server.log.loaded import LoadedLog


@dataclass
class Findings:
    """Findings are what `verify` counted in a log that passed."""

    stored: list[FileEntry] = field(default_factory=list)
    logs: dict[int, LoadedLog] = field(default_factory=dict)
    decided: int = 0
    rolled: int = 0
    entered: int = 0
    kept: int = 0
    rekeyings: list[int] = field(default_factory=list)
    undecided: dict[int, str | None] = field(default_factory=dict)
    """Entries made under other rules, each with how it would come out now, if differently."""


def verify(content: bytes, findings: Findings | None = None) -> Findings:
    """Checks every entry of a log file, and fills in `findings`. Raises `BadLog`, naming the first entry that fails."""
    findings, commitments, commands = findings or Findings(), set[str](), set[tuple[str, str]]()
    for stored in read_entries(content):
        findings.stored.append(stored)
        log = findings.logs[stored.log.header.first] = stored.log
        entry, command = log.latest, log.latest.command
        try:
            if (command.seat, command.id) in commands:
                raise BadLog("repeats the id of an earlier command.")
            commands.add((command.seat, command.id))
            _check_keys(entry, commitments, findings)
            _check_dice(entry, findings)
            _check_rules(log.system, entry, findings)
        except BadLog as fault:
            raise BadLog(f"Line {stored.number}: Entry {entry.n} {fault}") from None
    attachments(content)
    return findings


def _check_keys(entry: AppliedEntry, used: set[str], findings: Findings) -> None:
    step = entry.command.step
    for rotation in (event for event in entry.events if isinstance(event, ev.KeyRotated)):
        if rotation.commitment in used:
            raise BadLog("commits to a key that has been used before.")
        used.add(rotation.commitment)
        if rotation.revealed is None:
            if not isinstance(step, Open | Rekey):
                raise BadLog("swaps a dice key without revealing it.")
        elif _commitment(rotation.revealed) != entry.before.commitments.get(rotation.chain):
            raise BadLog("reveals a key that is not the one committed to.")
        elif entry.command.commitment != entry.before.commitments.get("open"):
            raise BadLog("rolls for a command that named another commitment.")
    if isinstance(step, Rekey):
        findings.rekeyings.append(entry.n)


def _commitment(key: str) -> str:
    try:
        return commitment(key)
    except ValueError:
        raise BadLog("reveals a key that is not hexadecimal.") from None


def _check_dice(entry: AppliedEntry, findings: Findings) -> None:
    """Checks each rolled face against its key. That needs no rule, so it works for every version of the rules."""
    keys, drawn = RevealedKeys(entry.events), dict[KeyKind | None, int]()
    for roll in (event for event in entry.events if isinstance(event, ev.Rolled)):
        dice = list(zip(roll.sides, roll.faces, strict=False))
        if len(roll.sides) != len(roll.faces) or not all(1 <= shown <= sides for sides, shown in dice):
            raise BadLog("has a face that its die cannot show.")
        fresh = [die for place, die in enumerate(dice) if place not in roll.kept]
        findings.kept += len(dice) - len(fresh)
        if roll.source == "entered":
            findings.entered += len(fresh)
            continue
        key, first = keys.key(roll.chain) if roll.chain else None, drawn.get(roll.chain, 0)
        if fresh and (key is None or roll.first != first):
            raise BadLog("has a roll that comes from no revealed key.")
        for number, (sides, shown) in enumerate(fresh, first):
            if shown != (true := face(key or "", entry.command.nonce, number, sides)):
                raise BadLog(f"shows {shown} on a d{sides} for {roll.who}'s {roll.purpose}, and its key gives {true}.")
        drawn[roll.chain] = first + len(fresh)
        findings.rolled += len(fresh)


def _check_rules(system: System, entry: AppliedEntry, findings: Findings) -> None:
    difference = _difference(system, entry)
    if entry.rules_version != system.rules_version:
        findings.undecided[entry.n] = difference
    elif difference is not None:
        raise BadLog(f"is not what the rules give: {difference}")
    else:
        findings.decided += 1


def _difference(system: System, entry: AppliedEntry) -> str | None:
    """How an entry differs from what the rules give now, or None if it does not.

    A forged command can hold anything, so whatever deciding it raises counts as a difference.
    """
    before, command = entry.before, entry.command
    try:
        events = decide(system, before, command, RevealedKeys(entry.events))
    except Rejected as rejected:
        return f"the command would not be taken. {rejected.text}"
    except MissingDiceKey:
        return "the rules roll a die that it has no key for."
    except Exception as error:
        return f"the command cannot be decided ({type(error).__name__})."
    if events == tuple(entry.events):
        return None
    now = [line.text for line in narrate(system, before, command, events, Audience()).lines]
    try:
        logged = [line.text for line in narrate(system, before, command, entry.events, Audience()).lines]
    except Exception:
        logged = now
    for was, would_be in zip_longest(logged, now, fillvalue="nothing more"):
        if was != would_be:
            return f'it has "{was}" where they have "{would_be}"'
    found, due = next(pair for pair in zip_longest(entry.events, events) if pair[0] != pair[1])
    return _event_difference(found, due)


def _event_difference(found: ev.Event | None, due: ev.Event | None) -> str:
    """Names the event, and the parts of it, in which two entries differ whose story reads the same."""
    if found is None or due is None or type(found) is not type(due):
        return f"it has {_kind(found)} where they have {_kind(due)}."
    logged, decided = asdict(found), asdict(due)
    parts = ", ".join(humanize(name) for name in logged if logged[name] != decided[name])
    return f"its story reads the same, but {_kind(found)} ({found.id}) differs in: {parts}."


def _kind(event: ev.Event | None) -> str:
    return "no more events" if event is None else f'the event "{humanize(str(event.__struct_config__.tag))}"'
