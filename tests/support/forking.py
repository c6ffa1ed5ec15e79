"""Starts Counterturn in a few milliseconds, by forking a Python that has already imported it.

A fork is a real process, with its own folder, environment, output and exit status, and it takes signals.
"""

import multiprocessing
import os
import pkgutil
import runpy
import subprocess
import sys

# What the server's libraries import only once they are used, and what multiprocessing imports in each fork.
_ALSO_IMPORTED = (
    *("anyio._backends._asyncio", "httpcore", "uvicorn.lifespan.on", "uvicorn.loops.auto", "uvloop"),
    *("multiprocessing.popen_forkserver", "pytest"),
)
_PYTHONPATH = os.environ.get("PYTHONPATH")

_context = None


def enable():
    """Only pytest calls this. Benchmarks measure processes as a host starts them."""
    import counterturn_server

    global _context
    modules = [module.name for module in pkgutil.walk_packages(counterturn_server.__path__, "counterturn_server.")]
    _context = multiprocessing.get_context("forkserver")
    _context.set_forkserver_preload([*(name for name in modules if not name.endswith("__main__")), *_ALSO_IMPORTED])


def start(command, cwd, env, stdout, stderr):
    """Starts a command that appends its output to two paths. Gives a `Popen`, or a `Fork` that acts as one.

    `python -m MODULE` and `python -P SCRIPT` are forked, unless the test has changed what Python can import.
    """
    command, env = [str(word) for word in command], dict(os.environ if env is None else env)
    is_python = command[0] == sys.executable and command[1] in ("-m", "-P")
    with stdout.open("ab") as out, stderr.open("ab") as err:
        if _context and is_python and env.get("PYTHONPATH") == _PYTHONPATH:
            return Fork(command, cwd, env, stdout, stderr)
        return subprocess.Popen(command, cwd=cwd, env=env, stdout=out, stderr=err)


class Fork:
    """The part of `Popen` that tests use."""

    def __init__(self, command, *surroundings):
        self.args = command
        self._process = _context.Process(target=_run, args=(command, *surroundings), daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()


def _run(command, cwd, env, stdout, stderr):
    multiprocessing.current_process().daemon = False  # A simulation starts processes of its own.
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for path, stream in ((stdout, sys.stdout), (stderr, sys.stderr)):
        with path.open("ab") as file:
            os.dup2(file.fileno(), stream.fileno())
    _, flag, *sys.argv = command
    if flag == "-m":
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(sys.argv[0], run_name="__main__")
