"""Fixtures that run the `counterturn` command."""

import os
import subprocess

import pytest

from tests.support.processes import COUNTERTURN, HOST_KEY, PATIENCE


@pytest.fixture
def counterturn(tmp_path):
    """Runs the command in the test's folder, which is also its home."""

    def run(*args, key=HOST_KEY):
        env = os.environ | {"COUNTERTURN_HOST_KEY": key, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
        command = [*COUNTERTURN, *map(str, args)]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", timeout=PATIENCE)

    return run


@pytest.fixture
def fails(counterturn):
    """Runs the command, which must fail with one line and this status. Gives the line."""

    def run(status, *args, **how):
        done = counterturn(*args, **how)
        assert (done.returncode, len(done.stderr.splitlines())) == (status, 1), done.stderr
        return done.stderr

    return run
