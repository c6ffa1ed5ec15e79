"""Encounters with maps and pictures, and writing any encounter as one file."""

import tomllib

import pytest

from counterturn_server.importers.encounter_file import UnusableFile, encounter_from, parse_encounter, read_encounter
from counterturn_server.importers.encounter_writing import write_encounter
from counterturn_server.importers.examples import examples
from tests.files.samples import ENCOUNTER, cellar, picture

either = pytest.mark.parametrize("syntax", ["toml", "json"])
DRAWN = {
    "width": 5,
    "height": 3,
    "solid": [[4, 2], [0, 0]],
    "difficult": [[1, 1]],
    "walls": [[2.001, -1, 2.3, 1.07]],
    "windows": [[1, 2, 2, 2]],
    "doors": [{"at": [3, 0], "state": "locked"}, {"at": [3, 2], "state": "open"}, {"span": [2.3, 1.07, 2.3, 2]}],
}


def again(encounter, syntax):
    return parse_encounter(write_encounter(encounter, syntax), syntax)


@either
@pytest.mark.parametrize("name", examples())
def test_an_example_reads_back_equal(name, syntax):
    assert again(examples()[name], syntax) == examples()[name]


@either
def test_an_imported_map_and_its_pictures_read_back_equal_with_no_other_file(tmp_path, syntax):
    encounter = read_encounter(cellar(tmp_path))
    assert set(encounter.pictures) == {encounter.setup.board.plan.picture.digest, encounter.setup.combatants[0].picture}
    assert again(encounter, syntax) == encounter


@either
def test_a_drawn_map_and_house_content_read_back_equal(tmp_path, syntax):
    (tmp_path / "art.jpg").write_bytes(picture("JPEG", (900, 600)))
    raw = {
        "rules": "action-points",
        "map": DRAWN | {"picture": {"source": "art.jpg", "corners": [-0.25, 0, 5.5, 3.125]}},
        "house_rules": {"pain_weights": {}, "diagonals": "alternating"},
        "weapons": {"sword": {"name": "", "kind": "light", "damage": "2d4"}},
        "sheets": {"big rat": {"picture": "art.jpg", "notes": 'One\r\n"two"\x1b'}},
        "combatants": [{"id": "rat", "template": "big rat", "at": [1, 1]}],
    }
    encounter = encounter_from(raw, tmp_path)
    board = encounter.setup.board
    assert (board.closed, board.locked, board.plan.picture.corners) == (
        ((3, 0), (2, 1)),
        ((3, 0),),
        (-250, 0, 5500, 3125),
    )
    assert encounter.pictures[encounter.setup.combatants[0].picture].width == 256
    assert again(encounter, syntax) == encounter


def test_only_what_differs_from_the_starter_set_is_written():
    raw = {"title": "A", "rules": "action-points", "map": "#.\n~+\n"}
    raw["weapons"] = {"club": {"damage": "9d4", "kind": "light"}}
    assert tomllib.loads(write_encounter(encounter_from(raw), "toml")) == raw


@pytest.mark.parametrize("key", ["map_file", "picture"])
def test_an_uploaded_text_has_no_file_read(tmp_path, monkeypatch, key):
    monkeypatch.chdir(cellar(tmp_path).parent)
    text = ENCOUNTER.replace('map_file = "maps/cellar.dd2vtt"', 'map = "."') if key == "picture" else ENCOUNTER
    with pytest.raises(UnusableFile, match=f"^{key} .*cannot refer to other files"):
        parse_encounter(text, "toml")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"map_file": "none.dd2vtt"}, "map_file 'none.dd2vtt': it cannot be read: No such file"),
        ({"map_file": "a.dd2vtt", "map": "."}, "`map` or `map_file`, not both"),
        ({"map": DRAWN | {"wals": []}}, "the map: unknown key 'wals'; the nearest is 'walls'"),
        ({"map": DRAWN | {"solid": [[5, 0]]}}, r"solid tile at \[5, 0\] is off the map"),
        ({"map": DRAWN | {"doors": [{"at": [1, 1]}] * 2}}, r"two doors at \[1, 1\]"),
        ({"map": DRAWN | {"doors": [{}]}}, "door 1 of the map needs `at` or `span`"),
        ({"map": DRAWN | {"picture": {"source": "a", "corners": [5, 0, 0, 3]}}}, "left, top, right and bottom"),
        ({"map": DRAWN | {"picture": {"source": "a"}}, "pictures": {"a": "AAAA"}}, "picture 'a': .*not a PNG"),
    ],
)
def test_a_slip_in_a_map_is_named(tmp_path, keys, cause):
    with pytest.raises(UnusableFile, match=cause):
        encounter_from({"rules": "action-points", **keys}, tmp_path)
