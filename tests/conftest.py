import asyncio
import functools
import inspect
import ssl

import pytest

from tests.support import forking
from tests.support.cluster import RedisCluster
from tests.support.processes import PATIENCE, RedisServer, Server
from tests.support.served_table import ServedTable

pytest_plugins = ["tests.support.commands"]

STORES = ("sqlite", "redis")
SLOWEST_FOLDERS = ("properties", "packaging", "faults", "browser", "bot", "stores")


def pytest_configure():
    forking.enable()
    # Each httpx client would read all the root certificates again, even for plain HTTP.
    ssl.create_default_context = functools.cache(ssl.create_default_context)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Workers take whole files in this order. The slowest start first, so that none is left to run alone."""

    def rank(item):
        folder = item.path.parent.name
        return SLOWEST_FOLDERS.index(folder) if folder in SLOWEST_FOLDERS else len(SLOWEST_FOLDERS)

    items.sort(key=rank)


def pytest_itemcollected(item):
    """An async test that hangs fails, at the line where it waits."""
    test = getattr(item, "obj", None)
    if inspect.iscoroutinefunction(test):

        @functools.wraps(test)
        async def bounded(*args, **kwargs):
            async with asyncio.timeout(3 * PATIENCE):
                await test(*args, **kwargs)

        item.obj = bounded


@pytest.fixture(scope="module")
def shared_redis(tmp_path_factory):
    """One for each file of tests, so that what a file leaves in it cannot fail another."""
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def own_redis(tmp_path):
    """An empty Redis that the test may stop."""
    with RedisServer(tmp_path / "redis") as redis:
        yield redis


@pytest.fixture(scope="module", params=STORES)
def _running_server(request, tmp_path_factory):
    flags = ("--redis", request.getfixturevalue("shared_redis").url) if request.param == "redis" else ()
    with Server(tmp_path_factory.mktemp("server"), *flags) as server:
        yield server


@pytest.fixture
def server(_running_server):
    """A server process on each store in turn, shared between a file's tests. It must log no error."""
    known = len(_running_server.errors)
    yield _running_server
    assert _running_server.errors[known:] == []


@pytest.fixture(params=STORES)
def store_flags(request):
    return ("--redis", request.getfixturevalue("shared_redis").url) if request.param == "redis" else ()


@pytest.fixture
def own_server(store_flags, tmp_path):
    """A server process on each store in turn, which the test may kill and restart. It must log no error."""
    with Server(tmp_path / "server", *store_flags) as server:
        yield server
    assert server.errors == []


@pytest.fixture
async def served_table():
    """A table that is yet to `begin`."""
    async with ServedTable() as served_table:
        yield served_table


@pytest.fixture
async def duel(server, served_table):
    return await served_table.begin(server)
