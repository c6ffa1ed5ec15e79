"""The referee alone, with no sockets and no store, beside Pokémon Showdown's simulator."""

import json
import subprocess
import time
from itertools import count, islice
from statistics import fmean

from benchmarks.findings import Findings, ratios
from benchmarks.rig import HERE, OURS, PATIENCE, Effort, Figures
from benchmarks.workload.encounters import ROUND
from benchmarks.workload.offline_fight import Choice, OfflineFight
from counterturn_projections.audience import audience_of
from counterturn_projections.offers.seat_offer import MenuCache, offer
from counterturn_projections.views.table import ViewBuilder

SHOWDOWN = "Pokémon Showdown"
_flaws = count(1)


def referee(effort: Effort) -> Findings:
    commands = (3 if effort.quick else 10) * ROUND
    fights = {rules: _listed(rules, commands) for rules in effort.rules}
    found = {
        case: {"cpu_ms": fmean(_cpu_ms(rules, choices, lean=lean) for rules, choices in fights.items())}
        for case, lean in ((OURS, True), (f"{OURS}, with whole menus, as bots get them", False))
    }
    if not effort.ours_only:
        found[SHOWDOWN] = _showdown(*((30, 20) if effort.quick else (150, 60)))
    rows = [("System", "CPU a command or a choice, ms"), *((case, one["cpu_ms"]) for case, one in found.items())]
    return Findings("The referee alone", rows, found, ratios(found, "cpu_ms", referee_vs_showdown=SHOWDOWN))


def _listed(rules: str, commands: int) -> list[Choice]:
    fight, choices = OfflineFight(rules), []
    for choice in islice(fight.commands(), commands):
        fight.take(*choice)
        choices.append(choice)
    return choices


def _cpu_ms(rules: str, choices: list[Choice], *, lean: bool) -> float:
    """For each command: deciding and folding it, the GM's view and the party's, and the offers of all six seats."""
    fight, menus = OfflineFight(rules, flaw=next(_flaws)), MenuCache()  # Nothing is known of this map yet.
    audiences = {audience_of(fight.table, seat) for seat in fight.table.seats.values()}
    builders = [ViewBuilder(fight.system, audience) for audience in audiences]
    began = time.process_time()
    for choice in choices:
        fight.take(*choice)
        for builder in builders:
            builder.view(fight.table)
        for seat in fight.table.seats.values():
            offer(fight.system, fight.table, seat, menus, lean=lean)
    return 1000 * (time.process_time() - began) / len(choices)


def _showdown(warm_up: int, battles: int) -> Figures:
    command = ("node", HERE / "peers" / "showdown.js", str(warm_up), str(battles))
    return json.loads(subprocess.check_output(command, timeout=PATIENCE))
