"""Says what the benchmark ran on."""

import os
import platform
import re
import subprocess
import sys
import sysconfig


def machine() -> dict[str, str | int | bool]:
    return {
        "cores": len(os.sched_getaffinity(0)),
        "processor": _found(r"Model name: +(.+)", "lscpu"),
        "python": platform.python_version(),
        "python_build": sys.version,
        "pgo": "--enable-optimizations" in (sysconfig.get_config_var("CONFIG_ARGS") or ""),
        "node": _found(r"v(\d+)", "node", "--version"),
        "redis": _found(r"v=(\d+\.\d+)", "redis-server", "--version"),
    }


def in_words(ran_on: dict[str, str | int | bool]) -> str:
    built = f"{'from conda-forge, ' * ('conda-forge' in sys.version)}built {'with' if ran_on['pgo'] else 'without'} PGO"
    words = "Measured on {cores} {processor} cores, with Python {python} ({built}), Node {node} and Redis {redis}."
    return words.format(built=built, **ran_on)


def _found(pattern: str, *command: str) -> str:
    match = re.search(pattern, subprocess.check_output(command, text=True, env=os.environ | {"LC_ALL": "C"}))
    return match[1] if match else "unknown"
