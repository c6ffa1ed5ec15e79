"""How long the server takes to seek in a log of 100,000 events.

    .venv/bin/python -m benchmarks.seeking

It plays one long fight of 20 combatants, imports it into a real server, and asks for random moments over HTTP.
"""

import asyncio
import json
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import httpx

from counterturn_client import Lobby
from counterturn_server.importers.encounter_file import parse_encounter
from tests.support.arena import Fight
from tests.support.ledger import log_of
from tests.support.processes import Server

EVENTS = 100_000
SEEKS = 200


def long_fight() -> Fight:
    """Two lines of ten trade blows and parries, with too much health ever to fall."""
    sturdy = {"template": "guard", "hp": {"torso": 10_000}, "orders": {"defense": "parry", "counter": "always"}}
    combatants = [
        sturdy | {"id": f"{side}{x}", "side": side, "at": [x, y], "initiative": x}
        for x in range(10)
        for y, side in enumerate(("party", "foes"))
    ]
    file = {"rules": "action-points", "map": "..........\n..........", "combatants": combatants}
    fight, events = Fight(parse_encounter(json.dumps(file), "json")), 0
    fight.take(fight.command("gm", {"do": "start"}))
    while events < EVENTS:
        active = fight.state.fighters[fight.turn]
        opposite = f"{'foes' if active.side == 'party' else 'party'}{active.at[0]}"
        for step in ({"do": "attack", "target": opposite}, {"do": "end_turn"}):
            events += len(fight.take(fight.command(active.id, step)))
    return fight


async def timed(http: httpx.AsyncClient, what: str, **query: str | int) -> float:
    start = time.perf_counter()
    (await http.get(what, params=query)).raise_for_status()
    return 1000 * (time.perf_counter() - start)


async def measure(server: Server, fight: Fight) -> None:
    async with Lobby(server.url, server.host_key) as lobby:
        table = (await lobby.import_log(log_of(fight))).id
    url, headers = f"{server.url}/api/tables/{table}/", {"Authorization": f"Bearer {server.host_key}"}
    async with httpx.AsyncClient(base_url=url, headers=headers, trust_env=False, timeout=120) as http:
        print(f"{fight.table.n:,} entries. Loading the table, once: {await timed(http, 'reel'):.0f} ms")
        random = Random(1)
        for what, viewer in (("reel", "gm"), ("reel", "party3"), ("why", "gm")):
            places = [random.randint(2, fight.table.n) for _ in range(SEEKS)]
            times = [await timed(http, what, at=n, **{"as": viewer}) for n in places]
            print(f"{what} as {viewer}: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")
        print(f"outline: {await timed(http, 'outline'):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as running:
        asyncio.run(measure(running, long_fight()))
