"""`counterturn play`: the GM's seat takes each step of a script, here or on a server."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import click
from msgspec.structs import replace

from counterturn_projections.views.summary import summary
from counterturn_projections.wire.messages import Invite
from counterturn_projections.wire.story import Line
from counterturn_server.cli.script_target import LocalTarget, ScriptTarget
from counterturn_server.cli.terminal import BadInput, Failure, escape_controls
from counterturn_server.importers.encounter_file import EncounterFile, ScriptStep, UnusableFile, read_encounter
from counterturn_server.log.decisions import GM, new_id

START = ScriptStep(by=GM, step={"do": "start"})


def play(file: Path, *, as_json: bool, viewer: str | None, log: Path | None, server: str | None) -> None:
    try:
        encounter = read_encounter(file)
    except UnusableFile as unusable:
        raise BadInput(f"{file}: {unusable}") from None
    guest = _guest(encounter, viewer)
    if log is not None and log.exists() and log.samefile(file):
        raise BadInput("--log names the encounter file itself.")
    with _target(encounter, guest, server) as target:
        for scripted, refused in _steps(target, encounter):
            visible_refusal = refused if guest is None or scripted.by in guest.combatants else None
            if as_json:
                click.echo(json.dumps({"refused": visible_refusal, **summary(encounter.system, target.view())}))
            else:
                _narrate(target.new_lines(), visible_refusal)
        if log is not None:
            _write(log, target.log())


def _guest(encounter: EncounterFile, viewer: str | None) -> Invite | None:
    """The seat to watch from, unless that is the GM's."""
    ids = [combatant.id for combatant in encounter.setup.combatants]
    if viewer in ids:
        return Invite(id=new_id(), combatants=(viewer,))
    if viewer == "spectator":
        return Invite(id=new_id(), role="spectator")
    if viewer not in (None, GM):
        raise BadInput(f"--as {viewer} names nobody in this file. Choose from: {', '.join([*ids, 'spectator'])}.")
    return None


def _target(encounter: EncounterFile, guest: Invite | None, server: str | None) -> AbstractContextManager[ScriptTarget]:
    if server is None:
        return nullcontext(LocalTarget(encounter, guest))
    from counterturn_server.cli.remote_script_target import remote_target

    return remote_target(server, encounter, guest)


def _steps(target: ScriptTarget, encounter: EncounterFile) -> Iterator[tuple[ScriptStep, str | None]]:
    """Takes each step, and gives it with the reason why it was refused, if it was."""
    has_entered_dice = any(scripted.dice is not None for scripted in encounter.script)
    explores = any(scripted.step.get("do") == "explore" for scripted in encounter.script[:1])
    for number, scripted in enumerate(encounter.script, 1) if explores else enumerate((START, *encounter.script)):
        refusal = target.take(replace(scripted, dice=scripted.dice or ()) if has_entered_dice else scripted)
        if refusal is not None and (number == 0 or refusal.fault in ("dice", "internal", "unknown")):
            where = f"Step {number} ({scripted.by}: {scripted.step.get('do')})" if number else "The start"
            raise (Failure if refusal.fault in ("internal", "unknown") else BadInput)(f"{where}: {refusal.text}")
        yield scripted, refusal.text if refusal else None


def _narrate(lines: tuple[Line, ...], refused: str | None) -> None:
    for line in lines:
        if line.kind == "turn":
            click.secho(f"\n{escape_controls(line.text)}", bold=True)
        elif line.kind != "refusal":
            click.secho("  " * (line.depth + 1) + escape_controls(line.text), dim=line.kind == "roll" or None)
    if refused is not None:
        click.secho(f"  Refused: {escape_controls(refused)}", fg="yellow")


def _write(path: Path, log: bytes) -> None:
    try:
        path.write_bytes(log)
    except OSError as error:
        raise BadInput(f"Cannot write the log to {path}: {error.strerror}.") from None
