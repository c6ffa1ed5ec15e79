"""`counterturn inspect`, and playing an encounter that has files beside it."""

import json

import pytest
from click.testing import CliRunner

from counterturn_server.cli import main
from tests.files.samples import cellar, export
from tests.support.processes import HOST_KEY


def run(*args):
    return CliRunner().invoke(main, list(map(str, args)), env={"COUNTERTURN_HOST_KEY": HOST_KEY})


@pytest.mark.parametrize("name", ["a.dd2vtt", "a.UVTT", "a.df2vtt", "a.json"])
def test_a_map_is_counted(tmp_path, name):
    (tmp_path / name).write_bytes(export())
    report = json.loads(run("inspect", tmp_path / name, "--json").stdout)
    assert [report[key] for key in ("kind", "width", "height", "doors", "closed_doors")] == ["map", 6, 4, 1, 1]


def test_a_roster_gives_combatants_and_reports_an_unknown_column(tmp_path):
    (tmp_path / "a.csv").write_text("Name;Team;HP;Mood\nAda;party;12;grim")
    done = run("inspect", tmp_path / "a.csv", "--rules", "counter-actions", "--json")
    assert json.loads(done.stdout)["combatants"] == [{"id": "ada", "name": "Ada", "side": "party", "health": 12}]
    assert (done.exit_code, "column D (Mood) is unknown" in done.stderr) == (0, True)


def test_an_encounter_is_told_in_words(tmp_path):
    told = run("inspect", cellar(tmp_path)).stdout
    for words in ("The cellar", "6 by 4 tiles", "Door at [3, 1]: closed", "Knight (ada, party): at [2, 1]"):
        assert words in told


def test_a_weapon_and_a_ruling_roll_arithmetic_on_entered_dice(tmp_path):
    (tmp_path / "a.toml").write_text("""
        rules = "counter-actions"
        map = ".."
        weapons.maul.damage = "(1d6+2)*2"
        combatants = [
            { id = "ada", side = "party", at = [0, 0], initiative = 2, main_hand = "maul" },
            { id = "ogre", side = "foes", at = [1, 0], initiative = 1, health = 50, orders.feint = "never" },
        ]
        script = [
            { by = "ada", do = "attack", target = "ogre", dice = [10, 1, 3, 4] },
            { by = "gm", do = "heal", target = "ogre", amount = "4d6dl1/2", dice = [1, 2, 3, 6] },
        ]
    """)
    played = run("play", tmp_path / "a.toml", "--json")
    assert json.loads(played.stdout.splitlines()[-1])["combatants"]["ogre"]["health"] == 50 - (3 + 4 + 2) * 2 + 5


def test_a_file_of_another_kind_is_refused_in_one_line(tmp_path):
    done = run("inspect", cellar(tmp_path).with_name("ada.png"))
    assert (done.exit_code, done.stderr.count("\n"), "it is not an encounter" in done.stderr) == (2, 1, True)


def test_an_encounter_with_a_map_file_plays_the_same_on_a_server(tmp_path, server):
    file = cellar(tmp_path)
    here, there = run("play", file, "--json"), run("play", file, "--json", "--server", server.url)
    assert json.loads(here.stdout.splitlines()[-1])["combatants"]["ada"]["at"] == [3, 1]
    assert there.stdout == here.stdout


def test_what_furnishes_a_dungeon_is_listed(tmp_path):
    things = 'dark = true\ntraps = [{ kind = "pit", tiles = [[1, 0]] }]\nchests = [{ at = [2, 0], coins = 5 }]'
    combatants = 'combatants = [{ id = "ada", side = "party", at = [0, 0] }]'
    (tmp_path / "a.toml").write_text(f'rules = "action-points"\nmap = "..."\n{things}\n{combatants}')
    told = run("inspect", tmp_path / "a.toml").stdout
    for words in ("It is dark", "kind pit", "Chest: at [2, 0], coins 5"):
        assert words in told
