"""Fixtures that run the `counterturn` command."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support import forking
from tests.support.processes import COUNTERTURN, HOST_KEY, PATIENCE


@pytest.fixture
def counterturn(tmp_path):
    """Runs the command in the test's folder, which is also its home."""

    def run(*args, key=HOST_KEY):
        env = os.environ | {"COUNTERTURN_HOST_KEY": key, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
        with tempfile.TemporaryDirectory() as folder:
            outputs = Path(folder, "stdout"), Path(folder, "stderr")
            process = forking.start([*COUNTERTURN, *args], tmp_path, env, *outputs)
            try:
                status = process.wait(PATIENCE)
            finally:
                process.kill()
            return subprocess.CompletedProcess(process.args, status, *(it.read_text("utf-8") for it in outputs))

    return run


@pytest.fixture
def fails(counterturn):
    """Runs the command, which must fail with one line and this status. Gives the line."""

    def run(status, *args, **how):
        done = counterturn(*args, **how)
        assert (done.returncode, len(done.stderr.splitlines())) == (status, 1), done.stderr
        return done.stderr

    return run
