import asyncio
import fcntl
import os
import shlex
import shutil
import signal
import socket
import sqlite3
import stat
import termios
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest

from tests.support.limited_server import with_limits
from tests.support.processes import COUNTERTURN, HOST_KEY, RedisServer, Server, eventually
from tests.support.served_table import DUEL, chat, take

SERVE = ("--port", 0, "--no-browser")


def test_a_port_in_use(fails):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in fails(1, "--port", port)


def test_a_redis_that_is_not_there_is_given_up_on(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        node = Server(tmp_path, "--redis", f"redis://:hunter2@{address}", program=with_limits(STARTING_SECONDS=0.3))
        with pytest.raises(RuntimeError, match="did not start"):
            node.start()
    assert node.terminate() == 1
    assert node.output.splitlines()[-1].startswith(f"Error: Cannot use Redis at {address}")
    assert "hunter2" not in node.output


def test_a_wrong_redis_password(fails, tmp_path):
    with RedisServer(tmp_path / "redis", "--requirepass", "right") as redis:
        line = fails(1, *SERVE, "--redis", redis.url.replace("//", "//:hunter2@"))
    assert "password" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("url", ["hunter2", "redis://:hunter2/x@127.0.0.1", "redis://:hunter2@127.0.0.1?colour=red"])
def test_what_is_no_redis_url(fails, url):
    line = fails(1, *SERVE, "--redis", url)
    assert "not a Redis URL" in line
    assert "hunter2" not in line


def test_a_data_folder_that_is_a_file(fails, tmp_path):
    (tmp_path / "notes").touch()
    assert "data folder notes" in fails(1, "serve", *SERVE, "--data", "notes")


def test_a_store_that_is_no_database(fails, tmp_path):
    (tmp_path / "tables.sqlite").write_text("my shopping list, " * 20)
    assert "tables.sqlite: file is not a database" in fails(1, *SERVE, "--data", ".")


@pytest.mark.parametrize(
    "url", ["table.test", "https://table.test/t", "https://table.test/game?a=b", "https://table.test/#a"]
)
def test_a_public_url_that_links_cannot_start_with(fails, url):
    assert "--public-url" in fails(2, *SERVE, "--public-url", url)


def test_by_default_it_listens_on_loopback_and_keeps_a_private_host_key(tmp_path):
    with Server(tmp_path, host_key=None) as server:
        made = server.host_key
        server.restart()
        server.open_table(text=DUEL)
    assert server.host_key == made
    assert len(made) >= 32
    assert server.logged[0]["host"] == "127.0.0.1"
    assert {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "kept").iterdir()} == {0o600}


async def test_ctrl_c_stops_it_quietly_with_people_at_a_table(own_server, served_table):
    await served_table.begin(own_server)
    assert own_server.interrupt() == 0
    assert "Traceback" not in own_server.output
    assert {line["level"] for line in own_server.logged} == {"info"}


def test_the_host_key_is_logged_only_when_it_is_new_and_the_log_says_how_to_get_it(tmp_path, counterturn):
    with Server(tmp_path / "node", host_key=None) as server:
        server.restart()
    assert server.output.count(server.host_key) == 1
    command = shlex.split(server.output.splitlines()[-1].partition(": counterturn ")[2])
    assert counterturn(*command, key="").stdout == f"{server.url}/#host={server.host_key}\n"


def test_a_host_key_that_was_given_is_never_logged(tmp_path, counterturn, fails):
    with Server(tmp_path / "node") as server:
        assert HOST_KEY not in server.output
    assert counterturn("link", key="a&b").stdout == "http://127.0.0.1:8000/#host=a%26b\n"
    assert "no host key" in fails(1, "link", key="")


def entries_in_a_copy(file, folder):
    """How many the file holds by itself, without its `-wal`."""
    with closing(sqlite3.connect(shutil.copy(file, folder / "copy.sqlite"))) as db, suppress(sqlite3.DatabaseError):
        return db.execute("SELECT count(*) FROM entries").fetchone()[0]


def take_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests themselves may be running under `nohup`.


async def test_a_terminal_is_shown_the_link_and_closing_it_leaves_the_sqlite_file_whole(tmp_path, served_table):
    terminal, its_end = os.openpty()
    process = await asyncio.create_subprocess_exec(
        *(*COUNTERTURN, *map(str, SERVE), "--data", tmp_path),
        stdin=its_end,
        stdout=its_end,
        stderr=its_end,
        env=os.environ | {"COUNTERTURN_HOST_KEY": HOST_KEY},
        start_new_session=True,
        preexec_fn=take_terminal,
    )
    os.close(its_end)
    with os.fdopen(terminal, encoding="utf-8") as screen:
        line = await asyncio.to_thread(next, (line for line in screen if "#host=" in line))
        url, _, key = line.split()[-1].partition("/#host=")
        await served_table.begin(SimpleNamespace(url=url, host_key=key))

    assert await process.wait() == 0
    assert entries_in_a_copy(tmp_path / "tables.sqlite", tmp_path) == 2


async def test_under_nohup_it_outlives_its_terminal(tmp_path, served_table):
    with Server(tmp_path, program=("nohup", *COUNTERTURN)) as server:
        os.kill(server.pid, signal.SIGHUP)
        await served_table.begin(server)
        assert "draining" not in server.output


async def test_the_sqlite_file_is_whole_without_a_stop_also_after_a_long_read(tmp_path, served_table):
    file = tmp_path / "kept" / "tables.sqlite"
    with Server(tmp_path) as server:
        await served_table.begin(server)
        await eventually(lambda: entries_in_a_copy(file, tmp_path) == 2)
        with closing(sqlite3.connect(file)) as reader:
            reader.executescript("BEGIN; SELECT * FROM entries;")
            for _ in range(50):
                await take(served_table.gm, "", chat("Nobody waits for that reader."))
        await eventually(lambda: entries_in_a_copy(file, tmp_path) == 52)
