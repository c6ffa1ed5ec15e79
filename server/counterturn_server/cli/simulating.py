"""`counterturn simulate`: bots fight an encounter many times, and the terminal charts how it went."""

import asyncio
import sys
from collections.abc import Iterator
from math import ceil
from pathlib import Path

import click
import msgspec

from counterturn_projections.wire.simulation import Estimate, Forecast
from counterturn_server.cli.terminal import BadInput, escape_controls
from counterturn_server.importers.encounter_file import UnusableFile, read_encounter
from counterturn_server.simulation import NoFight, forecast

_BAR_WIDTH = 30
_LABEL_WIDTH = 24
_MOST_ROWS = 12


def simulate(file: Path, fights: int, seed: int | None, as_json: bool) -> None:
    try:
        setup = read_encounter(file).setup
        with click.progressbar(length=fights, label="Fighting", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
            result = asyncio.run(forecast(setup, fights, seed, progress=lambda fought: bar.update(fought - bar.pos)))
    except (UnusableFile, NoFight) as fault:
        raise BadInput(f"{file}: {fault}") from None
    click.echo(msgspec.json.encode(result) if as_json else "\n".join(_charts(result)))


def _charts(result: Forecast) -> Iterator[str]:
    yield click.style(escape_controls(result.title), bold=True)
    yield f"{result.fights:,} fight{'s' * (result.fights > 1)}, seed {result.seed}. Ranges are 95% intervals."
    yield _heading("Chance to win")
    yield from (_chance(odds.side, odds.wins, "green") for odds in result.sides)
    yield _chance("(stalemate)", result.stalemate, "yellow")
    if rounds := result.rounds:
        yield _heading(f"Rounds to a win: {rounds.value:.1f} on average ({rounds.low:.1f} to {rounds.high:.1f})")
        yield from _round_histogram(result.won_in_round)
    yield _heading("Who goes down")
    yield from (_chance(f"{one.name} ({one.side})", one.falls, "red") for one in result.casualties)
    if result.cut_short:
        yield _heading("Cut short")
        yield f"  {result.cut_short} of {result.fights:,} fights grew too large to finish, and count as stalemates."
        yield "  Look for summons that multiply, or abilities that keep setting each other off."
    if result.left_to_gm:
        yield _heading("Not counted")
        yield escape_controls(f"  What these leave to the GM was skipped: {', '.join(result.left_to_gm)}.")


def _round_histogram(won_in_round: tuple[int, ...]) -> Iterator[str]:
    shortest = next(index for index, count in enumerate(won_in_round) if count)
    rounds_per_row = ceil((len(won_in_round) - shortest) / _MOST_ROWS)
    rows = {
        start + 1: sum(won_in_round[start : start + rounds_per_row])
        for start in range(shortest, len(won_in_round), rounds_per_row)
    }
    for first, count in rows.items():
        label = f"{first} to {first + rounds_per_row - 1}" if rounds_per_row > 1 else str(first)
        yield _row(label, count / max(rows.values()), "cyan", f"{count / sum(won_in_round):6.1%}")


def _heading(text: str) -> str:
    return "\n" + click.style(text, bold=True)


def _chance(label: str, estimate: Estimate, color: str) -> str:
    return _row(label, estimate.value, color, f"{estimate.value:6.1%}  ({estimate.low:.1%} to {estimate.high:.1%})")


def _row(label: str, share: float, color: str, figures: str) -> str:
    label, filled = escape_controls(label), round(share * _BAR_WIDTH)
    label = label if len(label) <= _LABEL_WIDTH else f"{label[: _LABEL_WIDTH - 1]}…"
    bar = click.style("█" * filled, fg=color) + click.style("·" * (_BAR_WIDTH - filled), dim=True)
    return f"  {label:{_LABEL_WIDTH}} {bar} {figures}"
