"""`counterturn verify` and `replay`, which need no server."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.replay import settled_view
from counterturn_projections.views.summary import summary
from counterturn_projections.wire.audit import Receipts
from counterturn_server.audit import verifying
from counterturn_server.audit.receipts import check_receipts, read_receipts
from counterturn_server.cli.terminal import BadInput, Failure, escape_controls
from counterturn_server.log import export_file
from counterturn_server.log.decisions import result_of
from counterturn_server.log.format import BadLog


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(export_file.LARGEST + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > export_file.LARGEST:
        raise BadInput(f"{path} is larger than {export_file.LARGEST // 2**20} MB.")
    return content


def verify(log: Path, receipts: Path | None, *, later_encounters: bool) -> None:
    if later_encounters and not receipts:
        raise BadInput("--later-encounters goes with --receipts.")
    saved_receipts = _receipts(receipts) if receipts else None
    with _bad_log_as_failure():
        findings = verifying.verify(read_file(log))
        logs = findings.logs.values()
        vouched = check_receipts(logs, saved_receipts, later_encounters=later_encounters) if saved_receipts else None
    for loaded_log in logs:
        state = "finished" if loaded_log.table.encounter.phase == "ended" else "unfinished: it has no closing entry"
        span = f"entries {loaded_log.header.first} to {loaded_log.head.n}"
        click.echo(escape_controls(f"{loaded_log.table.encounter.title}: {span}, {state}."))
    click.echo(f"The hash chain holds, up to {loaded_log.head.hash}.")
    click.echo(
        f"Dice: {findings.rolled} follow from their keys, {findings.entered} were entered, {findings.kept} kept."
    )
    if findings.rekeyings:
        click.echo(f"The dice keys were replaced at: {', '.join(map(str, findings.rekeyings))}.")
    click.echo(f"Decided again, with the same events: {findings.decided}.")
    if findings.undecided:
        click.echo(f"Not decided again, being made under another version of the rules: {len(findings.undecided)}.")
    for n, difference in findings.undecided.items():
        if difference:
            click.echo(escape_controls(f"  Entry {n} would differ under today's rules: {difference}"))
    if vouched:
        click.echo(f"The receipts agree, in {vouched.heads} heads and {vouched.rolls} rolls.")
        if vouched.last < loaded_log.head.n:
            click.echo(f"They stop at entry {vouched.last}, so they do not vouch for the entries after it.")


def replay(log: Path, at: int | None, *, as_json: bool, viewer: str | None) -> None:
    with _bad_log_as_failure():
        logs = export_file.read_logs(read_file(log))
    n = logs[-1].head.n if at is None else at
    history = next((one.history for one in logs if one.header.first <= n <= one.head.n), None)
    if history is None:
        raise BadInput(f"--at {n}: this file has entries {logs[0].header.first} to {logs[-1].head.n}.")
    try:
        chosen_viewer = Viewer.chosen(history, GM_SEAT, viewer)
    except Rejected:
        raise BadInput(
            f"--as {viewer} names nobody. Choose from: {', '.join([*history.participants, 'spectator'])}."
        ) from None
    if as_json:
        refused = result_of(n, [perceived.event for perceived in chosen_viewer.perceived_in(history[n])]).refused
        click.echo(json.dumps({"refused": refused, **summary(history.system, settled_view(chosen_viewer, history[n]))}))
        return
    for entry in history.entries[: n - history.table.first + 1]:
        undone = history[n].after.undid(entry.n)
        for line in (perceived.line for perceived in chosen_viewer.perceived_in(entry) if perceived.line):
            struck_out = undone and not line.lasting
            text = "  " * (line.depth + (line.kind != "turn")) + escape_controls(line.text) + " (undone)" * struck_out
            click.secho(f"{entry.n:>5}  {text}", bold=line.kind == "turn" or None, dim=struck_out or None)


def _receipts(path: Path) -> Receipts:
    try:
        return read_receipts(read_file(path))
    except BadLog as fault:
        raise BadInput(f"{path}: {fault}") from None


@contextmanager
def _bad_log_as_failure() -> Iterator[None]:
    try:
        yield
    except BadLog as fault:
        raise Failure(str(fault)) from None
