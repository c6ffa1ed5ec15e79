"""The stores that `make.py` made with a release's server, unpacked for today's server to open."""

import json
import tarfile
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from tests.support.processes import RedisServer, Server

ARCHIVES = {path.name.removesuffix(".tar.xz"): path for path in sorted(Path(__file__).parent.glob("*.tar.xz"))}


@cache
def shown(archive):
    """The links to that store's tables, and what the release's server showed of them and of the library."""
    with tarfile.open(ARCHIVES[archive]) as tar:
        return json.load(tar.extractfile("shown.json"))


@contextmanager
def unpacked(archive, folder):
    """Gives the flags that name the store. The server's own folder is `folder / "server"`."""
    with tarfile.open(ARCHIVES[archive]) as tar:
        tar.extraction_filter = getattr(tarfile, "data_filter", None)  # Python has it from 3.11.4.
        tar.extractall(folder)
    with ExitStack() as stack:
        yield ("--redis", stack.enter_context(RedisServer(folder / "redis")).url) if archive.endswith("redis") else ()


@contextmanager
def served(archive, folder):
    """Today's server on that store, with the host key that the release made."""
    with unpacked(archive, folder) as flags, Server(folder / "server", *flags, host_key=None) as server:
        yield server
