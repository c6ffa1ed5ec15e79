"""Tables come and go on two nodes, which are measured each minute: `python -m tests.faults.soak`."""

import asyncio
import random
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import click

from counterturn_client import Lobby
from counterturn_server.ops import limits
from tests.faults.bot_tables import EXAMPLES, sit_down
from tests.faults.rig import Rig
from tests.support.processes import HOST_KEY

AT_ONCE = 4
PACE = 0.5


async def host_tables(rig, lobby, chance, played):
    """Half are deleted, and half left to fall idle."""
    while True:
        async with AsyncExitStack() as seats:
            game = await sit_down(seats, rig.url, lobby, chance.choice(EXAMPLES), chance)
            for _ in range(chance.randint(10, 40)):
                await game.move(chatter=0.2)
                await asyncio.sleep(PACE)
        played.append(game.moves)
        if chance.random() < 0.5:
            await lobby.delete(game.gm.table)


def measures(rig):
    figures = [node.metrics() for node in rig.nodes]
    names = ("process_resident_memory_bytes", "tasks", "process_open_fds", "sockets", "tables")
    memory, *counts = (sum(one[name] for one in figures) for name in names)
    return round(memory / 2**20, 1), *map(int, counts), rig.redises[0].ask("INFO")["connected_clients"]


async def soak(minutes, folder):
    played = []

    async def note(when):
        row = (when, len(played), sum(played), *await asyncio.to_thread(measures, rig))
        click.echo("".join(f"{figure:>11}" for figure in row))

    async with Rig() as rig:
        await rig.build(folder, "redis", nodes=2)
        names = ("minute", "played", "commands", "MiB", "tasks", "files", "sockets", "tables", "to Redis")
        click.echo("".join(f"{name:>11}" for name in names))
        await note("before")
        async with Lobby(rig.url, HOST_KEY) as lobby, asyncio.TaskGroup() as group:
            hosts = [group.create_task(host_tables(rig, lobby, random.Random(i), played)) for i in range(AT_ONCE)]
            for minute in range(1, minutes + 1):
                await asyncio.sleep(60)
                await note(minute)
            for host in hosts:
                host.cancel()
        await asyncio.sleep(limits.IDLE_SECONDS * 1.25)
        await note("idle")
        return [error for node in rig.nodes for error in node.errors]


@click.command()
@click.option("--minutes", default=30)
def main(minutes):
    with tempfile.TemporaryDirectory() as folder:
        errors = asyncio.run(soak(minutes, Path(folder)))
    click.echo(f"{len(errors)} errors logged {errors or ''}")
    sys.exit(bool(errors))


if __name__ == "__main__":
    main()
