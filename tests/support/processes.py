"""Real Redis and Counterturn processes on loopback, for tests to use, kill and start again."""

import asyncio
import json
import os
import re
import shutil
import signal
import socket
import sys
import time
from collections import Counter
from itertools import pairwise

import httpx
from prometheus_client.parser import text_string_to_metric_families
from redis import Redis

from tests.support import forking

HOST_KEY = "host-key-of-the-tests"
COUNTERTURN = (sys.executable, "-m", "counterturn_server")
PATIENCE = 60
"""Seconds after which something that must happen is taken to hang. No test measures time."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


_reserved = []


def reserved_port():
    """Nothing else is given this port while the process that listens on it is down."""
    if sys.platform != "linux":  # Elsewhere, a listener cannot share a port with the socket that holds it.
        return free_port()
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    _reserved.append(holder)
    return holder.getsockname()[1]


async def eventually(holds):
    """Asks, on a thread, until the answer is true. For what gives no sign when it changes."""
    async with asyncio.timeout(PATIENCE):
        while True:
            if answer := await asyncio.to_thread(holds):
                return answer
            await asyncio.sleep(0.05)


class Process:
    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self._output = folder / "output.txt"
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        """All that it has printed and logged, over every start. A line that is still being written is left out."""
        written = self._output.read_bytes() if self._output.exists() else b""
        return written[: written.rfind(b"\n") + 1].decode()

    @property
    def pid(self):
        return self._process.pid

    def kill(self):
        """As `kill -9` does."""
        self._process.kill()
        self._process.wait()

    def interrupt(self):
        """As Ctrl+C does. Gives the exit status."""
        self._process.send_signal(signal.SIGINT)
        return self._process.wait(PATIENCE)

    def terminate(self):
        """As `docker stop` does. Gives the exit status."""
        self._process.terminate()
        return self._process.wait(PATIENCE)

    def freeze(self):
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)

    def _launch(self, command, ready, env=None):
        """Starts it, and gives the match once it has printed the pattern `ready`."""
        old = len(self.output)
        self._process = forking.start(command, self.folder, env, self._output, self._output)
        deadline = time.monotonic() + PATIENCE
        while not (match := re.search(ready, self.output[old:])):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"{command[0]} did not start:\n{self.output[old:]}")
            time.sleep(0.01)
        return match


class RedisServer(Process):
    """Durable, as docker-compose.yml sets it up."""

    def __init__(self, folder, *flags):
        super().__init__(folder)
        self.port = reserved_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self._flags = flags

    def start(self):
        program = shutil.which("redis-server")
        if program is None:
            raise RuntimeError("These tests need redis-server on PATH. scripts/test installs it.")
        durable = ("--appendonly", "yes", "--appendfsync", "always", "--save", "")
        command = (program, "--bind", "127.0.0.1", "--port", str(self.port), *durable, *self._flags)
        self._launch(command, "Ready to accept connections")

    def ask(self, *command):
        with Redis.from_url(self.url, socket_timeout=PATIENCE) as redis:
            return redis.execute_command(*command)


class Server(Process):
    """`counterturn serve`, on SQLite in `folder` unless `flags` say otherwise. A restart keeps the port."""

    def __init__(self, folder, *flags, host_key=HOST_KEY, program=COUNTERTURN):
        super().__init__(folder)
        self.port = reserved_port()
        self.host_key = host_key
        self._flags = flags
        self._program = program
        self._env = os.environ | {"COUNTERTURN_HOST_KEY": host_key or ""}

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def logged(self):
        return [json.loads(line) for line in self.output.split("\n") if line.startswith("{")]

    @property
    def errors(self):
        return [line for line in self.logged if line["level"] in ("error", "critical")]

    def start(self):
        command = (*self._program, "--no-browser", "--port", str(self.port), "--data", "kept", *self._flags)
        self.port = int(self._launch(command, r'"port": ?(\d+)(?s:.*)The GM.s link.*\n', self._env)[1])
        data = [value for flag, value in pairwise(command) if flag == "--data"][-1]
        self.host_key = self._env["COUNTERTURN_HOST_KEY"] or (self.folder / data / "host-key").read_text().strip()

    def restart(self):
        self.kill()
        self.start()

    def get(self, path):
        return httpx.get(self.url + path, trust_env=False, timeout=PATIENCE)

    def metrics(self):
        """Each figure by its name, added up over its labels."""
        figures = Counter()
        for family in text_string_to_metric_families(self.get("/metrics").text):
            for sample in family.samples:
                figures[sample.name.removeprefix("counterturn_")] += sample.value
        return figures

    def open_table(self, **source):
        """Takes `example=ID` or `text=TOML`. Gives the table's `id`, `title` and GM's `secret`."""
        headers = {"Authorization": f"Bearer {self.host_key}"}
        answer = httpx.post(f"{self.url}/api/tables", json=source, headers=headers, trust_env=False, timeout=PATIENCE)
        assert answer.is_success, answer.text
        return answer.json()
