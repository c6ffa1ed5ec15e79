"""How long the fog takes to follow a step, from the tap to the drawn pixels.

    benchmarks/run --only fog --map MAP.dd2vtt

It drives Chromium, without a GPU, against a real server. With the doors taken out, a player on a phone-sized screen
walks the map's longest way, one tile at a time. A step is done once its ground, its pieces of the picture and the
dimming of what is out of sight have all been painted.
"""

import statistics
from collections import deque
from pathlib import Path

from msgspec.structs import replace
from playwright.sync_api import expect

from benchmarks.browser.chromium import chromium
from benchmarks.rig import OURS, Figures, Rig, scratch
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.geometry import Tile, neighbors
from counterturn_server.importers.encounter_file import encounter_from
from counterturn_server.importers.encounter_writing import document_of, text_of
from counterturn_server.importers.universal_vtt import read_map
from tests.browser.browsers import Browsers
from tests.browser.seat import Seat
from tests.support.processes import Server

MOST_STEPS = 40

# Notes when the finger lifts, and the end of each frame that paints a change to the fog or the picture.
WATCH = """svg => {
    svg.addEventListener("pointerup", () => Object.assign(window, { tapped: performance.now(), grew: false }));
    new MutationObserver(changes => {
        const fog = changes.filter(({ target }) => target.closest(".explored, .pieces, .fog"));
        window.grew ||= fog.some(({ target }) => target.matches(".explored"));
        if (fog.length) requestAnimationFrame(() => setTimeout(() => { window.painted = performance.now(); }));
    }).observe(svg, { subtree: true, childList: true, attributeFilter: ["d", "href"] });
    // A picture may be ready only some frames after it was given its address.
    const loaded = () => requestAnimationFrame(() => setTimeout(() => { window.painted = performance.now(); }));
    svg.addEventListener("load", loaded, true);
}"""


def furthest(board: Board, start: Tile) -> list[Tile]:
    """The way to the tile that is the most steps from `start`."""
    ways, edge = {start: [start]}, deque([start])
    while edge:
        tile = edge.popleft()
        for onward in neighbors(tile):
            if onward not in ways and board.passable(tile, onward):
                ways[onward] = [*ways[tile], onward]
                edge.append(onward)
    return max(ways.values(), key=len)


def longest_way(board: Board) -> list[Tile]:
    """A long way through the part of the map that holds its middle."""
    width, height = board.plan.width, board.plan.height
    floor = ((x, y) for y in range(height) for x in range(width) if board.fits((x, y), 1))
    middle = min(floor, key=lambda tile: abs(2 * tile[0] - width) + abs(2 * tile[1] - height))
    return furthest(board, furthest(board, middle)[-1])[-MOST_STEPS - 1 :]


def encounter(path: Path, start: Tile) -> str:
    """The map without its doors, which a tap might work, and one combatant."""
    hero = {"id": "ada", "name": "Ada", "template": "knight", "side": "party", "at": list(start)}
    raw = document_of(
        encounter_from({"rules": "counter-actions", "map_file": path.name, "combatants": [hero]}, path.parent)
    )
    raw["map"].pop("doors", None)
    return text_of(raw, "toml")


def time_steps(player: Seat, way: list[Tile]) -> list[float]:
    """The milliseconds for each step that brought new ground to light."""
    player.page.get_by_role("application").evaluate(WATCH)
    waits = []
    for tile in way:
        player.tap(tile)
        player.page.wait_for_timeout(300)  # Before the checks, since they run in the page and would hold it up.
        expect(player.token("ada")).to_have_attribute("data-at", "{},{}".format(*tile))
        expect(player.page.locator(".pieces .loading")).to_have_count(0)
        player.page.wait_for_timeout(100)
        if wait := player.page.evaluate("grew && painted - tapped"):
            waits.append(wait)
    return waits


def walk(path: Path) -> Figures:
    start, *way = longest_way(Board(replace(read_map(path.read_bytes()).board.plan, doors=())))
    with scratch() as folder, Server(folder) as server, chromium() as browser:
        browsers = Browsers(browser, server)
        gm = browsers.host(encounter(path, start))
        player = browsers.join(gm.invite("Ada"))
        gm.choose("explore")
        expect(player.page.get_by_role("banner")).to_contain_text("Exploring")
        gm.page.close()  # A GM's page would be on another machine.
        rig = Rig(OURS, [server], [])
        before = rig.cpu_ms()
        waits = time_steps(player, way)
        cpu_ms = (rig.cpu_ms() - before) / len(way)
    times = {"median_ms": statistics.median(waits), "worst_ms": max(waits), "cpu_ms": cpu_ms}
    return {"steps": len(way), "timed": len(waits), **times}
