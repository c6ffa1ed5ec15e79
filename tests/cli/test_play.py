import json
import subprocess
import sys
import tomllib

import pytest

from counterturn_server.log.loaded import LoadedLog
from tests.support.served_table import DUEL

SCRIPT = """
script = [
  {by = "ada", do = "attack", target = "bram", part = "torso"},
  {by = "ada", do = "end_turn", dice = [4]},
  {by = "bram", do = "fly"},
  {by = "nobody", do = "pass"},
  {by = "bram", do = "parry", dice = [18, 2, 5]},
]
"""
LURKER = 'combatants = [\n  {id = "canary", side = "foes", at = [5, 1], initiative = 1, hidden = true},'


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL.replace("combatants = [", LURKER) + SCRIPT, encoding="utf-8")
    return path


def rewrite(file, old, new):
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def lines(done):
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_json_is_a_line_for_the_start_and_for_each_step_and_a_refusal_changes_nothing(counterturn, file):
    start, attack, *refusals, parry = lines(counterturn("play", file, "--json"))
    assert (start["refused"], start["round"], start["turn"], start["waiting"]) == (None, 1, "ada", None)
    assert attack["waiting"] == {"on": "bram", "for": "defense"}
    assert [line | {"refused": None} for line in refusals if line["refused"]] == [attack] * 3
    assert parry["combatants"]["bram"]["hp"]["torso"] == start["combatants"]["bram"]["hp"]["torso"] - 5


def test_as_shows_what_one_seat_is_sent(counterturn, file):
    ada = lines(counterturn("play", file, "--json", "--as", "ada"))
    assert [line["refused"] is not None for line in ada] == [False, False, True, False, False, False]
    assert {id: "ap" in seen for id, seen in ada[-1]["combatants"].items()} == {
        "ada": True,
        "cora": True,
        "bram": False,
    }
    assert "canary" not in counterturn("play", file, "--as", "spectator").stdout.lower()
    assert "canary" in lines(counterturn("play", file, "--json", "--as", "bram"))[0]["combatants"]


@pytest.mark.parametrize("flags", [(), ("--json",), ("--as", "ada"), ("--json", "--as", "spectator")], ids=" ".join)
def test_a_server_prints_the_same_and_the_table_stays(counterturn, server, file, flags):
    here = counterturn("play", file, *flags)
    there = counterturn("play", file, *flags, "--server", server.url, "--log", "log.jsonl")
    assert (there.returncode, there.stdout, there.stderr) == (0, here.stdout, "")
    log = file.with_name("log.jsonl").read_text(encoding="utf-8")
    assert counterturn("export", json.loads(log.partition("\n")[0])["table"], "--server", server.url).stdout == log


def test_a_json_file_plays_the_same_here_and_on_a_server(counterturn, server, file):
    twin = file.with_suffix(".json")
    twin.write_text(json.dumps(tomllib.loads(file.read_text(encoding="utf-8"))), encoding="utf-8")
    there = counterturn("play", twin, "--json", "--server", server.url)
    assert lines(there) == lines(counterturn("play", file, "--json"))


def test_the_log_is_a_sound_chain(counterturn, file):
    counterturn("play", file, "--log", "log.jsonl")
    header, *entries = file.with_name("log.jsonl").read_bytes().splitlines()
    log = LoadedLog.begin(header)
    for line in entries:
        log = log.then(line)
    assert log.latest.command.faces == (18, 2, 5)


def test_without_dice_they_are_rolled(counterturn, file):
    rewrite(file, ", dice = [18, 2, 5]", "")
    rewrite(file, ", dice = [4]", "")
    assert lines(counterturn("play", file, "--json", "--log", "log.jsonl"))[-1]["refused"] is None
    assert b'"source":"rolled"' in file.with_name("log.jsonl").read_bytes()


@pytest.mark.parametrize("dice", ["", ", dice = [18, 2]", ", dice = [18, 2, 5, 5]", ", dice = [21, 2, 5]"])
def test_the_wrong_dice_are_an_error_that_names_the_step(fails, file, dice):
    rewrite(file, ", dice = [18, 2, 5]", dice)
    assert "Step 5 (bram: parry)" in fails(2, "play", file)


def test_what_cannot_be_used_is_one_line_and_status_two(fails, file):
    assert "missing.toml" in fails(2, "play", "missing.toml")
    assert "names nobody" in fails(2, "play", file, "--as", "dax")
    assert "the encounter file itself" in fails(2, "play", file, "--log", file.name)
    assert "Cannot write the log" in fails(2, "play", file, "--log", "no/such/folder")
    rewrite(file, "title", "titel")
    assert "titel" in fails(2, "play", file)


def test_names_are_printed_as_text(counterturn, file):
    rewrite(file, 'id = "ada",', r'id = "ada", name = "[bold]Ada\u001b[2J",')
    printed = counterturn("play", file).stdout
    assert r"[bold]Ada\x1b[2J" in printed
    assert "\x1b" not in printed


def test_playing_here_loads_none_of_the_servers_libraries(file):
    command = [sys.executable, "-X", "importtime", "-m", "counterturn_server", "play", file]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "counterturn_server.log.format" in loaded
    assert not loaded & {"asyncio", "httpx", "redis", "rich", "starlette", "structlog", "uvicorn", "websockets"}
