"""Parses large input in a process of its own.

A parser holds Python's lock for all of a long string or list, so on a worker it would still stop every table. The
result comes back through a pipe in small pieces, between which other threads run.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar, TypeVarTuple

from counterturn_domain.stopping import stop_if_asked
from counterturn_server.ops.limits import Busy

Source = TypeVar("Source", str, bytes)
Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

LARGE = 2**21
"""No parser holds the lock for more than about 40 ms on input of this size."""
_BEAT_SECONDS = 0.1
_WORKING, _DONE = b".", b"!"


def parse_apart(parse: Callable[[Source, *Arguments], Result], source: Source, *arguments: *Arguments) -> Result:
    """Calls `parse`, in another process if the source is large. What it takes, gives and raises must pickle."""
    if len(source) <= LARGE:
        return parse(source, *arguments)
    command, pipe = (sys.executable, "-P", "-m", __name__), subprocess.PIPE
    try:
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
            assert child.stdin and child.stdout
            try:
                pickle.dump((parse, source, *arguments), child.stdin)
                child.stdin.close()
                while child.stdout.read(1) == _WORKING:
                    stop_if_asked()
                failed, outcome = pickle.load(child.stdout)
            finally:
                child.kill()
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        raise Busy("The file could not be read just now. This computer may be short of memory.") from error
    try:
        if failed:
            raise outcome
        return outcome  # type: ignore[no-any-return]
    finally:
        del outcome  # An error's traceback must not lead back to the error.


def _serve() -> None:
    """Says that it is working until it is done. That lets the parent stop it, and ends it if the parent has gone."""
    (parse, *arguments), parent = pickle.load(sys.stdin.buffer), sys.stdout.buffer
    answer = Future[tuple[bool, object]]()

    def work() -> None:
        try:
            answer.set_result((False, parse(*arguments)))
        except Exception as error:
            answer.set_result((True, error))

    Thread(target=work, daemon=True).start()
    while wait([answer], _BEAT_SECONDS).not_done:
        parent.write(_WORKING)
        parent.flush()
    parent.write(_DONE)
    pickle.dump(answer.result(), parent)
    parent.flush()


if __name__ == "__main__":
    _serve()
