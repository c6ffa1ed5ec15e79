"""The lights of a Universal VTT map."""

import json

from counterturn_domain.engine.model.dungeon.lights import Light
from counterturn_server.importers.encounter_file import read_encounter
from counterturn_server.importers.universal_vtt import map_from


def export(*lights):
    resolution = {"map_size": {"x": 6, "y": 3}, "map_origin": {"x": 10, "y": 0}}
    wall = [{"x": 13.3, "y": 0}, {"x": 13.3, "y": 3}]
    return {"resolution": resolution, "line_of_sight": [wall], "lights": list(lights)}


def light(x, y, tiles):
    return {"position": {"x": x, "y": y}, "range": tiles}


def test_a_light_on_a_wall_stays_on_its_own_side():
    assert map_from(export(light(13.2, 1.5, 3), light(13.4, 0.5, 2.4))).lights == (Light((2, 1), 15), Light((3, 0), 10))


def test_broken_and_outlying_lights_are_left_out_and_the_widest_on_a_tile_stays():
    broken = None, {}, light(None, 1, 2), light(11, 1, "far"), light(2, 1, 2), light(11, 1, -1)
    assert map_from(export(*broken, light(10.5, 0.5, 1e9), light(10.6, 0.5, 1))).lights == (Light((0, 0), 150),)


def test_a_map_file_brings_its_lights_and_no_darkness(tmp_path):
    (tmp_path / "cave.dd2vtt").write_text(json.dumps(export(light(11.5, 1.5, 4))))
    (tmp_path / "cave.toml").write_text('rules = "action-points"\nmap_file = "cave.dd2vtt"')
    dungeon = read_encounter(tmp_path / "cave.toml").setup.dungeon
    assert (dungeon.lights, dungeon.dark) == ((Light((1, 1), 20),), False)
