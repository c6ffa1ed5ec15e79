import socket
import stat

import pytest

from tests.support.cramped_server import cramped
from tests.support.evening import DUEL
from tests.support.processes import RedisServer, Server

SERVE = ("--port", 0, "--no-browser")


def test_a_port_in_use(fails):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in fails(1, "--port", port)


def test_a_redis_that_is_not_there_is_given_up_on(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        node = Server(tmp_path, "--redis", f"redis://:hunter2@{address}", program=cramped(STARTING_SECONDS=0.3))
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


@pytest.mark.parametrize("url", ["table.test", "https://table.test/game"])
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


async def test_ctrl_c_stops_it_quietly_with_people_at_a_table(own_server, evening):
    await evening.begin(own_server)
    assert own_server.interrupt() == 0
    assert "Traceback" not in own_server.output
    assert {line["level"] for line in own_server.logged} == {"info"}
