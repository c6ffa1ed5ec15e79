"""How smooth the page is with 100 tokens on a map of 100 by 100 tiles, on a laptop and on a phone-sized screen."""

import json
import statistics
from random import Random

from playwright.sync_api import expect

from benchmarks.browser.chromium import chromium
from benchmarks.rig import Figures, scratch
from tests.browser.browsers import Browsers
from tests.browser.seat import Seat
from tests.support.processes import Server

SIDE, TOKENS, PARTY, MOVES = 100, 100, 6, 4

# Pans the whole map, a little each frame, and gives the milliseconds between frames.
PAN = """async svg => {
    const mouse = (type, frame) => new MouseEvent(type, {
        bubbles: true, view: window, clientX: 180 + 60 * Math.sin(frame / 9), clientY: 300 + 60 * Math.cos(frame / 9),
    });
    const times = [];
    svg.dispatchEvent(mouse("mousedown", 0));
    for (let frame = 0; frame <= 240; frame++) {
        svg.dispatchEvent(mouse("mousemove", frame));
        times.push(await new Promise(requestAnimationFrame));
    }
    svg.dispatchEvent(mouse("mouseup", 240));
    return times.slice(1).map((time, frame) => time - times[frame]);
}"""
NOTE_ARRIVAL = """token => {
    window.arrival = new Promise(arrive => {
        new MutationObserver(() => arrive(Date.now())).observe(token, { attributeFilter: ["data-at"] });
    });
}"""


def crowd() -> str:
    """Pillars and rough ground all over, the party in the middle, and foes everywhere else."""
    random = Random(1)
    rows = [random.choices(".#~", (90, 4, 6), k=SIDE) for _ in range(SIDE)]
    for y in range(48, 54):
        rows[y][46:56] = "." * 10
    free = [[x, y] for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == "." and not 47 < y < 54]
    party = [
        f'name = "Hero {n}", template = "knight", at = [{48 + n}, 50], initiative = {30 - n}' for n in range(PARTY)
    ]
    foes = [f'template = "goblin", at = {at}, initiative = 1' for at in random.sample(free, TOKENS - PARTY)]
    combatants = ", ".join(f'{{ id = "c{n}", {keys} }}' for n, keys in enumerate(party + foes))
    drawing = json.dumps("\n".join(map("".join, rows)))
    return f'rules = "counter-actions"\nmap = {drawing}\ncombatants = [{combatants}]'


def time_moves(player: Seat, gm: Seat) -> list[float]:
    """From the press that sends a step until the GM's page has it."""
    waits = []
    for step in range(MOVES):
        tile = (48, 51 - step % 2)
        player.tap(tile)
        expect(player.form).to_be_visible()
        gm.token("c0").evaluate(NOTE_ARRIVAL)
        sent = player.form.evaluate("form => { form.requestSubmit(); return Date.now(); }")
        waits.append(gm.page.evaluate("arrival") - sent)
    return waits


def measure() -> Figures:
    with scratch() as folder, Server(folder) as server, chromium() as browser:
        browsers = Browsers(browser, server)
        gm = browsers.host(crowd())
        player = browsers.join(gm.invite("Hero 0"))
        gm.start()
        figures = {"step_ms": statistics.median(time_moves(player, gm))}
        gm.page.wait_for_timeout(2000)  # For the last step's fog, which is not what is measured.
        for name, seat in (("laptop", gm), ("phone", player)):
            seat.page.get_by_role("button", name="Show the whole map").click()
            seat.page.get_by_role("application").dispatch_event("wheel", {"deltaY": -250, "bubbles": True})
            figures[f"{name}_fps"] = 1000 / statistics.mean(seat.page.get_by_role("application").evaluate(PAN))
    return figures
