"""`tables` and `export`."""

import json
import socket

from tests.support.processes import Server
from tests.support.served_table import DUEL


async def test_export_prints_the_log_as_it_is_stored(duel, counterturn):
    done = counterturn("export", duel.id, "--server", duel.server.url)
    assert done.stdout.encode() == await duel.lobby.log(duel.id)


async def test_export_writes_the_same_to_a_file_and_over_another_only_when_told(duel, counterturn, fails, tmp_path):
    export, file = ("export", duel.id, "--server", duel.server.url, "--output", "fight"), tmp_path / "fight"
    file.write_text("last week's")
    assert "--overwrite" in fails(2, *export)
    assert file.read_text() == "last week's"
    assert counterturn(*export, "--overwrite").stdout == ""
    assert file.read_bytes() == await duel.lobby.log(duel.id)


def test_a_title_is_listed_as_text(server, counterturn):
    table = server.open_table(text=DUEL.replace("The duel", r"[red]Ærø\u202e\u001b[2J"))
    listed = json.loads(counterturn("tables", "--json", "--server", server.url).stdout)
    assert (table["id"], "[red]Ærø\u202e\x1b[2J") in [(it["id"], it["title"]) for it in listed]
    assert r"[red]Ærø\u202e\x1b[2J" in counterturn("tables", "--server", server.url).stdout


def test_on_the_servers_own_machine_the_kept_key_is_found(tmp_path, counterturn):
    with Server(tmp_path / "server", "--data", tmp_path / "counterturn", host_key=None) as server:
        assert counterturn("tables", "--server", server.url, key="").stdout == "There are no tables yet.\n"


def test_each_failure_is_one_line(server, fails):
    assert "host key" in fails(1, "tables", "--server", server.url, key="wrong")
    assert "COUNTERTURN_HOST_KEY" in fails(1, "tables", "--server", server.url, key="")
    assert "no such table" in fails(1, "export", "nowhere", "--server", server.url)
    assert "http://HOST:PORT" in fails(2, "tables", "--server", "8000")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "Cannot reach" in fails(1, "tables", "--server", f"http://127.0.0.1:{deaf.getsockname()[1]}")
