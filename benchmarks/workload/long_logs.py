"""The benchmark's fight, played for a long time. That takes a minute, so the logs are kept."""

import shutil
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from itertools import islice, repeat
from multiprocessing import get_context
from pathlib import Path

import counterturn_domain
from benchmarks.workload.offline_fight import ADVISE, OfflineFight

SHORT, LONG = 1_000, 100_000
COPIES = 3
"""Of the short log, under different ids, since playing on makes it longer."""

_HERE = Path(__file__).parent
_CACHE = _HERE.parent / ".cache"
_SOURCES = (
    *sorted(_HERE.glob("*.py")),
    *(ADVISE.with_name(name) for name in ("tactics.js", "ground.js")),
    *sorted(file for file in Path(counterturn_domain.__file__).parent.rglob("*") if file.suffix in (".py", ".toml")),
)


def write_logs(systems: Sequence[str], events: int) -> None:
    """Plays those that are not kept yet, side by side. Those of other rules or tactics are deleted."""
    for folder in set(_CACHE.glob("logs-*")) - {_file(systems[0], events).parent}:
        shutil.rmtree(folder)
    missing = [rules for rules in systems if not _file(rules, events).exists()]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        list(pool.map(_write, missing, repeat(events)))


def long_log(rules: str, events: int, copy: int = 0) -> bytes:
    """The fight up to the entry that brings it to this many events."""
    return _file(rules, events, copy).read_bytes()


def rehearsal_log(rules: str) -> bytes:
    """A fight on another map, to warm a server without teaching it the positions of a measured one."""
    fight = OfflineFight(rules, seed=2, flaw=1)
    for command in islice(fight.commands(), 200):
        fight.take(*command)
    return fight.log("rehearsal")


def _file(rules: str, events: int, copy: int = 0) -> Path:
    recipe = sha256(b"".join(source.read_bytes() for source in _SOURCES)).hexdigest()[:12]
    return _CACHE / f"logs-{recipe}" / f"{rules}-{events}-{copy}.jsonl"


def _write(rules: str, longest: int) -> None:
    fight = OfflineFight(rules)
    commands, events = fight.commands(), sum(len(events) for _, events in fight.entries)
    for length, copies in ((SHORT, COPIES), (longest, 1)):
        while events < length:
            events += len(fight.take(*next(commands)))
        for copy in range(copies):
            file = _file(rules, length, copy)
            file.parent.mkdir(parents=True, exist_ok=True)
            draft = file.with_suffix(".draft")
            draft.write_bytes(fight.log(file.stem))
            draft.replace(file)
    commands.close()
