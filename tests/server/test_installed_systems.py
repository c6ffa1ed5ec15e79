"""A game's package that is missing or broken stops only what needs it."""

import json
import shutil
import subprocess

import httpx
import pytest

from counterturn_client import Lobby, Refused, ServerError
from counterturn_projections.wire.lobby import Source
from tests.support.extending import printed, write_game
from tests.support.processes import COUNTERTURN, Server
from tests.support.served_table import ATTACK, ServedTable, take

TAVERN = printed("tavern.toml")


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder on the path of every process that the test starts, which holds the game as an installer leaves it."""
    site = tmp_path / "site"
    write_game(site)
    (info := site / "brawl-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: brawl\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[counterturn.systems]\nbrawl = brawl:Brawl\naction-points = brawl:Brawl\n")
    monkeypatch.setenv("PYTHONPATH", str(site))
    return site


def python(code):
    return subprocess.run([COUNTERTURN[0], "-c", code], check=True, capture_output=True, text=True).stdout


async def test_a_table_waits_for_its_broken_package_and_the_others_play_on(site, tmp_path, served_table):
    with Server(tmp_path / "server") as server:
        await served_table.begin(server, TAVERN)
        (site / "brawl" / "typo.py").write_text("import nowhere_to_be_found")
        server.restart()

        assert "No module named 'nowhere_to_be_found'" in server.output
        with pytest.raises(Refused, match="This table needs the rules 'brawl'"):
            await served_table.sit(served_table.hosted.secret)
        async with ServedTable() as other:
            await other.begin(server)
            await take(other.gm, "ada", ATTACK)
            assert len(await other.lobby.tables()) == 2
            with pytest.raises(ServerError, match="their package cannot be loaded"):
                await other.lobby.open_table(Source(text=TAVERN))

        (site / "brawl" / "typo.py").unlink()
        server.restart()
        await take(await served_table.sit(served_table.hosted.secret), "ada", {"do": "punch", "target": "thug"})


async def test_a_broken_starter_set_is_named_and_its_rules_are_not_offered(site, tmp_path):
    (site / "brawl" / "starter.toml").write_text("[sheets.thug]\nsped = 25")
    with Server(tmp_path / "server") as server:
        async with Lobby(server.url, server.host_key) as lobby:
            with pytest.raises(ServerError, match=r"the starter set of the rules 'brawl' is broken: .*sped"):
                await lobby.open_table(Source(text=TAVERN))
        key = {"Authorization": f"Bearer {server.host_key}"}
        async with httpx.AsyncClient(trust_env=False, headers=key) as http:
            catalogs = (await http.get(f"{server.url}/api/preparing/catalogs")).json()
        assert [catalog["rules"] for catalog in catalogs] == ["action-points", "counter-actions", "srd5"]


def test_the_log_of_a_game_that_is_not_installed_says_so(site, tmp_path):
    (tmp_path / "tavern.toml").write_text(TAVERN)
    subprocess.run([*COUNTERTURN, "play", "tavern.toml", "--log", "log"], cwd=tmp_path, check=True, capture_output=True)
    shutil.rmtree(site)
    verified = subprocess.run([*COUNTERTURN, "verify", "log"], cwd=tmp_path, capture_output=True, text=True)
    assert "the rules 'brawl' are not installed here" in verified.stdout + verified.stderr


def test_a_change_to_one_game_leaves_the_others_versions_and_checkpoints_alone(site):
    asking = """
import json
from counterturn_server.log.checkpoint import STAMPS, SYSTEMS
print(json.dumps({name: [system.rules_version, STAMPS[name].hex()] for name, system in SYSTEMS.items()}))"""
    before = json.loads(python(asking))
    with (site / "brawl" / "__init__.py").open("a") as module:
        module.write("Brawl.revision = 1\n")
    after = json.loads(python(asking))

    (version, stamp), (next_version, next_stamp) = before.pop("brawl"), after.pop("brawl")
    assert (next_version, next_stamp != stamp) == (version + 1, True)
    assert list(before) == ["action-points", "counter-actions", "srd5"]
    assert after == before
