"""Counts what real pages ask of the server, beside what the load's pages ask in the same fight.

    .venv/bin/python -m benchmarks.real_pages [COMMANDS]

A GM on a laptop and five players on phones play the benchmark's fight in Chromium, by taps. The load's pages sit in the
same seats, and choose each command. Run it after changing when a page asks for something, and mend `load/page.js` until
the columns agree.
"""

import json
import re
import subprocess
import sys
from collections import Counter

from playwright.sync_api import expect

from benchmarks.browser.chromium import chromium
from benchmarks.findings import Findings
from benchmarks.rig import HERE, Figures, scratch
from benchmarks.workload.encounters import RULES, keep
from tests.browser.browsers import LAPTOP, PHONE, Browsers
from tests.browser.seat import Seat
from tests.support.processes import HOST_KEY, Server

UNCOUNTED = ("act", "ping")
"""The load's pages send no commands here, and pings go by the clock."""
STILL = {"reduced_motion": "reduce"}
COUNT_REQUESTS = """() => {
    window.requests = [];
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
        requests.push(JSON.parse(text).type);
        send.call(this, text);
    };
}"""
# A form that a tap has not sent by itself is sent with its button.
CONFIRM_UNTIL_TAKEN = """entry => {
    if (document.querySelector(".table").dataset.entry !== entry) return true;
    if (!document.querySelector(".dock[aria-busy=true]")) document.querySelector("form.draft")?.requestSubmit();
}"""


def tap_out(seat: Seat, choice: Figures) -> None:
    """Makes a choice of the tactics' as a person would: on the map if it is a move, or else from its button."""
    option, step = choice["option"], choice["step"]
    if choice["kind"] == "move":
        seat.tap(step["path"][-1])
        expect(seat.form).to_be_visible()
    else:
        label = seat.page.locator("b", has_text=re.compile(f"^{re.escape(option['label'])}$"))
        button = seat.dock.locator(f'[data-do="{step["do"]}"]', has=label).first
        if choice["browsed"] or not button.count():
            seat.button("More").click()
        button.click()
        for field in option.get("fields", ()):
            value = step.get(field["name"])
            if value and field["kind"] in ("tile", "target", "targets") and is_unfinished(seat):
                whom = value[0] if field["kind"] == "targets" else value
                seat.tap(value if field["kind"] == "tile" else choice["tokens"][whom]["at"])
    seat.page.wait_for_function(CONFIRM_UNTIL_TAKEN, arg=str(choice["entry"]), polling=50)


def is_unfinished(seat: Seat) -> bool:
    return seat.form.count() > 0 and not seat.form.locator("[type=submit]:not([aria-disabled])").count()


def count(browsers: Browsers, rules: str, commands: int) -> tuple[Counter[str], Counter[str]]:
    """The requests of each type that the real pages sent, and those that the load's did."""
    shadow = ("node", HERE / "load" / "shadow.js")
    with subprocess.Popen(shadow, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as load:

        def ask(message: object = None) -> Figures:
            print(json.dumps(message), file=load.stdin, flush=True)
            return json.loads(load.stdout.readline())

        try:
            table = ask({"ports": [browsers.server.port], "host_key": HOST_KEY, "encounters": [keep(rules)]})
            seats = []
            for secret in table["secrets"]:
                device = (PHONE if seats else LAPTOP) | STILL
                seats.append(browsers.join(f"{browsers.url}/t/{table['id']}#{secret}", device))
            for seat in seats:
                seat.page.evaluate(COUNT_REQUESTS)
            choice = ask()
            before = Counter(choice["sent"])
            for _ in range(commands):
                tap_out(seats[choice["seat"]], choice)
                choice = ask()
                for seat in seats:
                    expect(seat.page.locator(".table")).to_have_attribute("data-entry", str(choice["entry"]))
        finally:
            load.kill()
    real = Counter(type for seat in seats for type in seat.page.evaluate("requests"))
    browsers.close()
    return real, Counter(choice["sent"]) - before


def main(commands: int = 100) -> None:
    rows = [("Rules", "Request", "Real pages", "The load's")]
    with scratch() as folder, Server(folder) as server, chromium() as browser:
        for rules in RULES:
            real, load = count(Browsers(browser, server), rules, commands)
            types = sorted((real | load).keys() - UNCOUNTED)
            rows += [(f"`{rules}`", f"`{type}`", real[type], load[type]) for type in types]
    print(Findings(f"What six pages ask for in {commands} commands", rows, {}).markdown())


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
