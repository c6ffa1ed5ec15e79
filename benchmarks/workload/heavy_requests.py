"""The heaviest things that one table can ask of a node. Each has fog and abilities in play, where it has a table."""

import asyncio
import json
from base64 import b64encode
from contextlib import closing, suppress
from io import BytesIO
from itertools import islice, product
from random import Random

import httpx
from PIL import Image

from benchmarks.workload.offline_fight import OfflineFight
from counterturn_projections.wire.lobby import Source
from counterturn_server.importers.documents import LARGEST
from counterturn_server.ops.input_shape import MOST_VALUES
from tests.support.served_table import ServedTable, take

SIDE = 200
DEFINITIONS = {
    "spells": {
        "meteor": {
            "range": 500,
            "area": {"shape": "burst", "size": 100},
            "effects": [{"do": "damage", "amount": "1d4"}],
        }
    },
    "abilities": {
        "thorns": {
            "when": "hit",
            "automatic": True,
            "if": {"subject": {"is": "me"}},
            "effects": [{"do": "damage", "amount": "1"}],
        }
    },
}


def encounter(*, speed: int = 30, foes: int = 3, walls: int = 0, side: int = SIDE) -> str:
    """A caster in the middle of a map under fog, some goblins near it, and short walls that close nothing off."""
    middle = side // 2
    hero = {"id": "ada", "template": "mage", "side": "party", "at": [middle, middle], "initiative": 99}
    hero |= {"speed": speed, "health": 10_000, "spells": ["meteor"], "abilities": ["thorns"]}
    places = islice(product(range(middle + 4, side), range(middle - 7, middle + 8)), foes)
    goblins = [
        {"id": f"goblin_{n}", "template": "goblin", "side": "foes", "at": at, "initiative": 1, "abilities": ["thorns"]}
        for n, at in enumerate(places)
    ]
    stubs = ((x + 0.1, y + 0.1, x + 0.2, y + 0.1) for x, y in product(range(side), range(0, side, 2)))
    plan = {"width": side, "height": side, "walls": list(islice(stubs, walls))}
    file = {"title": "Heavy", "rules": "counter-actions", "fog": True, "map": plan, "combatants": [hero, *goblins]}
    return json.dumps(file | DEFINITIONS)


class HeavyTable(ServedTable):
    """This is a table on the measured node, with the host's HTTP client."""

    def __init__(self, server, http: httpx.AsyncClient) -> None:
        super().__init__()
        self.server, self.http = server, http

    async def open(self, **how: int) -> None:
        await self.begin(self.server, encounter(**how), syntax="json")
        self.ada = await self.player("ada")

    async def pace(self, steps: int, side: int = SIDE) -> None:
        for n in range(steps):
            await take(self.ada, "ada", {"do": "move", "path": [[side // 2 - 1 + n % 2, side // 2]]})

    async def refused(self, text: str, syntax: str) -> None:
        assert (await self.http.post("tables", json={"text": text, "format": syntax})).status_code == 400

    async def abandon(self, verb: str, path: str, **request: object) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                (await self.http.request(verb, path, **request)).raise_for_status()


async def routes(table: HeavyTable) -> None:
    """Routes at speed 2,000 on an open map"""
    await table.open(speed=2_000)
    assert await table.ada.routes("ada")


async def bot(table: HeavyTable) -> None:
    """The bot plays three goblins among 20,000 walls"""
    await table.open(walls=20_000)
    await take(table.gm, "gm", {"do": "bot", "side": "foes"})
    await take(table.ada, "ada", {"do": "end_turn"})
    await table.gm.reach(table.ada.head.n + 3)


async def dice(table: HeavyTable) -> None:
    """Damage of 3,000 spaces and an `x`"""
    await table.refused(json.dumps(json.loads(encounter()) | {"weapons": {"w": {"damage": " " * 3_000 + "x"}}}), "json")


async def dotted_key(table: HeavyTable) -> None:
    """A TOML key of 20,000 parts"""
    await table.refused(".".join("a" * 20_000) + " = 1", "toml")


async def sight(table: HeavyTable) -> None:
    """A spectator's sight, and an area of 2,000 ft, among 20,000 walls"""
    await table.open(walls=20_000)
    assert await (await table.spectator()).sight()
    assert await table.gm.area((SIDE // 2 + 1, SIDE // 2), 2_000)


async def abandoned(table: HeavyTable) -> None:
    """Six replays and a forecast, all abandoned"""
    await table.open(walls=2_000)
    await table.pace(6)
    await asyncio.gather(*(table.abandon("GET", f"tables/{table.id}/replay.html") for _ in range(6)))
    draft = (await table.http.post("preparing/upload?name=heavy.json", content=encounter())).json()["encounter"]
    await table.abandon("POST", "preparing/forecast?fights=100000", json=draft)


async def crowd(table: HeavyTable) -> None:
    """200 combatants, and a spell of 500 ft range and 100 ft area"""
    await table.open(foes=199)
    await table.pace(2)
    await take(table.ada, "ada", {"do": "cast", "spell": "meteor", "at": [SIDE // 2 + 21, SIDE // 2]})


async def many_maps(table: HeavyTable) -> None:
    """84 large maps, opened and deleted"""
    for n in range(84):
        async with HeavyTable(table.server, table.http) as one:
            await one.open(side=SIDE - n, speed=120)
            await one.ada.routes("ada")
            await one.lobby.delete(one.id)


async def picture(table: HeavyTable) -> None:
    """A PNG of 11,000 by 11,000"""
    await asyncio.to_thread(Image.new("RGB", (11_000, 11_000), "teal").save, png := BytesIO(), "PNG")
    (await table.http.post("preparing/upload?name=map.png", content=png.getvalue())).raise_for_status()


async def largest_files(table: HeavyTable) -> None:
    """JSON and TOML of 64 MB, and of 2 million values"""
    filler, many = LARGEST - 2**20, MOST_VALUES - 1_000
    noise = await asyncio.to_thread(lambda: Image.frombytes("RGB", (3_900, 3_900), Random(1).randbytes(3 * 3_900**2)))
    await asyncio.to_thread(noise.save, png := BytesIO(), "PNG", compress_level=0)
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 39, "y": 39}, "pixels_per_grid": 100}
    drawn = {"format": 0.3, "resolution": resolution, "line_of_sight": [], "portals": []}
    files = {
        "picture.dd2vtt": json.dumps(drawn | {"image": b64encode(png.getvalue()).decode()}),
        "lists.json": '{"map": {"width": 9, "height": 9, "solid": [' + "[1,1]," * (many // 3) + "[1,1]]}}",
        "numbers.json": '{"title": [' + "1.5," * many + "1]}",
        "text.json": '{"title": "' + "x" * filler + '"}',
        "text.toml": "title = '" + "x" * filler + "'",
        "spaces.toml": "title = ?" + " " * filler,
    }
    for name, text in files.items():
        uploaded = await table.http.post(f"preparing/upload?name={name}", content=text)
        assert uploaded.status_code == (200 if name == "picture.dd2vtt" else 400), uploaded.text
        if not uploaded.is_success:
            await table.refused(text, name.partition(".")[2])
    draft = '{"title": "", "rules": "action-points", "house_rules": {}, "definitions": {}, "combatants": [], '
    draft += files["lists.json"][1:]
    assert (await table.http.post("preparing/review", content=draft)).status_code < 500


def _long_log() -> bytes:
    fight = OfflineFight("counter-actions")
    with closing(fight.commands()) as commands:
        for command in islice(commands, 5_000):
            fight.take(*command)
    return fight.log("long-replay")


async def long_replay(table: HeavyTable) -> str:
    """The GM's `replay.html` of 5,000 entries of the keep's fight"""
    hosted = (await table.http.post("import", content=await asyncio.to_thread(_long_log))).raise_for_status().json()
    page = (await table.http.get(f"tables/{hosted['id']}/replay.html?as=gm")).raise_for_status().content
    return f"{len(page) / 1e6:.1f} MB"


async def deletion(table: HeavyTable) -> str:
    """Deleting ten tables of 20,000 walls, on SQLite"""

    def stored() -> float:
        return sum(file.stat().st_size for file in (table.server.folder / "kept").iterdir()) / 1e6

    await table.open()
    hosted = [await table.lobby.open_table(Source(text=encounter(walls=20_000), format="json")) for _ in range(10)]
    before = stored()
    for one in hosted:
        await table.lobby.delete(one.id)
    return f"{before:.1f} MB on disk, then {stored():.1f}"


CASES = (
    routes,
    bot,
    dice,
    dotted_key,
    sight,
    abandoned,
    crowd,
    many_maps,
    picture,
    largest_files,
    long_replay,
    deletion,
)
