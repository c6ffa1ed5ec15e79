"""What a host sizes a server by: the cost of each deployment, and the memory of idle tables."""

from benchmarks.findings import Findings
from benchmarks.rig import Effort, Figures, running
from benchmarks.workload.encounters import ROUND

IDLE_TABLES, IDLE_SECONDS = 1_000, 10


def deployments(effort: Effort) -> Findings:
    count = 2 if effort.quick else 8

    def measure(**servers: object) -> Figures:
        with running(**servers) as rig:
            [figures] = rig.load(tables=count, warm_up=ROUND // 2, stretches=[effort.stretch(ROUND)])
        return figures

    found = {
        "One node, SQLite": measure(redis=False),
        "One node, Redis": measure(),
        "Two nodes, with each table's seats spread over both": measure(nodes=2),
    }
    rows = [("Deployment", "CPU a command, ms"), *((case, one["cpu_ms"]) for case, one in found.items())]
    return Findings(f"Stores and nodes, with {count} tables", rows, found)


def idle(effort: Effort) -> Findings:
    count = IDLE_TABLES // 10 if effort.quick else IDLE_TABLES
    with running() as rig:
        [one] = rig.load(tables=count, warm_up=0, stretches=[{"rest": 1 if effort.quick else IDLE_SECONDS}])
    headings = "Tables", "Sockets", "The node's resident memory, MB", "Its peak", "Redis's, MB"
    row = count, one["sockets"], one["node_mb"], one["node_peak_mb"], one["store_mb"]
    keys = {} if effort.quick else {"idle_tables_mb": one["node_mb"]}
    return Findings("Idle tables, each with a map of its own under fog", [headings, row], one | {"tables": count}, keys)
