"""The bytes that a client is sent for each command, raw and compressed, beside boardgame.io's."""

from benchmarks.findings import Findings, ratios
from benchmarks.rig import BOARDGAMEIO, OURS, Effort, Figures, running
from benchmarks.workload.encounters import ROUND

TABLES = 4
DEFLATING = {
    f"{BOARDGAMEIO}, set to deflate each message alone, as {OURS} does": "--deflate=alone",
    f"{BOARDGAMEIO}, set to deflate with a context for each socket": "--deflate=context",
}


def traffic(effort: Effort) -> Findings:
    def measure(system: str, *flags: str) -> Figures:
        with running(system, *flags) as rig:
            [figures] = rig.load(tables=TABLES, warm_up=ROUND, stretches=[{"commands": 2 * ROUND}])
        return {key: figures[key] for key in ("raw_bytes", "bytes")}

    found = {system: measure(system) for system in effort.systems(BOARDGAMEIO)}
    found |= {} if effort.ours_only else {case: measure(BOARDGAMEIO, flag) for case, flag in DEFLATING.items()}
    rows = [("System", "Raw", "On the wire")]
    rows += [(case, round(one["raw_bytes"]), round(one["bytes"])) for case, one in found.items()]
    keys, remarks = ratios(found, "bytes", bytes_vs_boardgameio=BOARDGAMEIO), []
    if keys:
        raw = found[BOARDGAMEIO]["raw_bytes"] / found[OURS]["raw_bytes"]
        alone, context = (found[case]["bytes"] / found[OURS]["bytes"] for case in DEFLATING)
        remarks.append(
            "`bytes_vs_boardgameio` compares bytes on the wire with each server as it comes, and boardgame.io does not "
            f"compress. Like for like, the ratio is {raw:.2f} raw, and {alone:.2f} with each message deflated alone. "
            f"Against a context for each socket, it is {context:.2f}."
        )
    return Findings("Bytes to a client for each command", rows, found, keys, remarks)
