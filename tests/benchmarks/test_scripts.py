"""The benchmarks run seldom, so a rename must not break them unnoticed."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
LOAD = """
import importlib, pkgutil, runpy, benchmarks
runpy.run_path("benchmarks/run")
for module in pkgutil.walk_packages(benchmarks.__path__, "benchmarks."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
"""


def test_the_launcher_and_every_part_can_be_imported():
    done = subprocess.run([sys.executable, "-c", LOAD], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
