"""The long fault run: `python -m tests.faults --store cluster --faults 1000`."""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

import click

from tests.faults.rig import STORES
from tests.faults.storm import Plan, weather


@click.command()
@click.option("--store", type=click.Choice(STORES), default="redis")
@click.option("--faults", default=1000)
@click.option("--seed", default=1)
@click.option("--tables", default=20)
@click.option("--replicas", default=2, help="Of each primary, under Sentinel or in a replicated cluster.")
@click.option("--pace", default=1.5, help="The mean seconds between one table's commands.")
@click.option("--minutes", default=60.0, help="After this long, no more faults are begun.")
def main(**plan):
    began, folder = time.monotonic(), Path(tempfile.mkdtemp(prefix="counterturn-faults-"))
    click.echo(f"The stores and the nodes' output are in {folder}")
    report = asyncio.run(weather(Plan(**plan, long_pauses=0.03), folder))
    click.echo(f"{report.faults.total()} faults in {(time.monotonic() - began) / 60:.1f} minutes")
    for name, figure in (*sorted(report.faults.items()), *report.figures.items()):
        click.echo(f"{figure:8,} {name.replace('_', ' ')}")
    click.echo("\n".join([f"{len(report.breaches)} breaches", *report.breaches[:50]]))
    sys.exit(bool(report.breaches))


main()
