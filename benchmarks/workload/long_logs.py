"""The benchmark's fight, played for a long time. That takes a minute, so the logs are kept."""

from hashlib import sha256
from itertools import islice
from pathlib import Path

from benchmarks.workload.offline_fight import ADVISE, OfflineFight
from counterturn_server.systems import SYSTEMS

SHORT, MIDDLING, LONG = 1_000, 10_000, 100_000
COPIES = 3
"""Of each shorter log, under different ids, since playing on makes it longer."""

_HERE = Path(__file__).parent
_SOURCES = (*sorted(_HERE.glob("*.py")), ADVISE.with_name("tactics.js"), ADVISE.with_name("ground.js"))


def long_log(rules: str, events: int, copy: int = 0) -> bytes:
    """The fight up to the entry that brings it to this many events."""
    recipe = sha256(b"".join(source.read_bytes() for source in _SOURCES)).hexdigest()[:12]
    folder = _HERE.parent / ".cache" / f"logs-{rules}-{SYSTEMS[rules].rules_version}-{recipe}"
    if not (folder / f"{LONG}-0.jsonl").exists():
        _write(rules, folder)
    return (folder / f"{events}-{copy}.jsonl").read_bytes()


def rehearsal_log(rules: str) -> bytes:
    """A fight with other dice, to warm a server without teaching it the positions of a measured one."""
    fight = OfflineFight(rules, seed=2)
    for command in islice(fight.commands(), 500):
        fight.take(*command)
    return fight.log("rehearsal")


def _write(rules: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    fight = OfflineFight(rules)
    commands, events = fight.commands(), sum(len(events) for _, events in fight.entries)
    for length in (SHORT, MIDDLING, LONG):
        while events < length:
            events += len(fight.take(*next(commands)))
        for copy in range(1 if length == LONG else COPIES):
            draft = folder / "draft"
            draft.write_bytes(fight.log(f"{rules}-{length}-{copy}"))
            draft.replace(folder / f"{length}-{copy}.jsonl")
    commands.close()
