"""An encounter with a picture under its map, a window, and a picture on a seen and on a hidden token."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image


def png(color, size):
    encoded = BytesIO()
    Image.new("RGB", size, color).save(encoded, "PNG")
    return b64encode(encoded.getvalue()).decode()


PICTURED = json.dumps(
    {
        "title": "The painted room",
        "rules": "action-points",
        "map": {"width": 6, "height": 4, "windows": [[3, 0, 3, 2]], "picture": {"source": "floor"}},
        "pictures": {"floor": png("olive", (600, 400)), "ada": png("orange", (64, 64)), "lurker": png("red", (64, 64))},
        "combatants": [
            {"id": "ada", "side": "party", "at": [1, 1], "initiative": 9, "picture": "ada"},
            {"id": "bram", "side": "foes", "at": [4, 1], "initiative": 5, "picture": "lurker", "hidden": True},
        ],
    }
)
