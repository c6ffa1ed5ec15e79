"""A small map export, and an encounter on it."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image

ENCOUNTER = """title = "The cellar"
rules = "action-points"
map_file = "maps/cellar.dd2vtt"

[[combatants]]
id = "ada"
template = "knight"
at = [2, 1]
initiative = 9
picture = "ada.png"

[[script]]
by = "ada"
do = "open"
at = [3, 1]

[[script]]
by = "ada"
do = "move"
path = [[3, 1]]
"""


def picture(kind="PNG", size=(60, 40), mode="RGB", **options):
    Image.radial_gradient("L").resize(size).convert(mode).save(saved := BytesIO(), kind, **options)
    return saved.getvalue()


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def export(**changes):
    usual = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 10},
        "line_of_sight": [line((13, 19), (13, 21)), line((13, 22), (13, 22), (13.25, 24.5)), []],
        "portals": [{"position": {"x": 0, "y": 0}, "bounds": line((13, 21), (13, 22)), "closed": True}],
        "image": b64encode(picture()).decode(),
    }
    return json.dumps(usual | changes).encode()


def cellar(folder):
    (folder / "maps").mkdir()
    (folder / "maps" / "cellar.dd2vtt").write_bytes(export())
    (folder / "ada.png").write_bytes(picture(mode="RGBA"))
    (folder / "cellar.toml").write_text(ENCOUNTER)
    return folder / "cellar.toml"


def bestiary(beasts):
    rows = (
        f'Beast {n},Large,13 (natural armor),{n} (4d8+4),"40 ft., fly 60 ft.",3,,1/4\n' for n in range(1, beasts + 1)
    )
    return "Name,Size,AC,HP,Speed,STR,Weapon,CR\n" + "".join(rows)
