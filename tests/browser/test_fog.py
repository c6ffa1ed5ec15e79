"""The fog as it is drawn: the picture's pieces, what is remembered, and the GM's brush."""

from base64 import b64encode
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.browsers import LAPTOP
from tests.browser.replay_page import Replay
from tests.browser.seat import CENTER_OF_TILE

GREEN, RED = (0, 255, 0), (255, 0, 0)


def two_rooms():
    picture, encoded = Image.new("RGB", (240, 80), GREEN), BytesIO()
    picture.paste(RED, (120, 0, 240, 80))
    picture.save(encoded, "PNG")
    return f"""
rules = "action-points"
map = {{ width = 12, height = 4, walls = [[6, 0, 6, 4]], picture = {{ source = "floor" }} }}
pictures.floor = "{b64encode(encoded.getvalue()).decode()}"
combatants = [{{ id = "ada", name = "Ada", side = "party", at = [1, 1] }}]
"""


def looks(page, tile):
    """How a tile is painted, once the picture has arrived."""
    expect(page.locator(".pieces .loading")).to_have_count(0)
    x, y = page.locator(".floor").evaluate(CENTER_OF_TILE, [tile[0] + 0.25, tile[1] + 0.25])
    red, green, _ = Image.open(BytesIO(page.screenshot())).convert("RGB").getpixel((x, y))
    return "green" if green > 200 else "red" if red > 200 else "dim red" if red > 100 > green else "dark"


def test_the_gm_reveals_a_room_and_covers_it_with_the_brush(browsers):
    gm, ada = browsers.start_with_ada(two_rooms(), LAPTOP)
    assert [looks(ada.page, tile) for tile in ((5, 2), (6, 2))] == ["green", "dark"]

    gm.page.get_by_role("button", name="Reveal or cover the map").click()
    gm.tap((8, 2))
    expect(ada.page.locator(".pieces image")).to_have_count(3)
    expect(ada.page.locator(".fog")).not_to_have_attribute("d", "")
    assert [looks(ada.page, tile) for tile in ((5, 2), (6, 2))] == ["green", "dim red"]

    replay = Replay.opened_from(ada)
    replay.page.keyboard.press("End")
    expect(replay.page.locator(".pieces image")).to_have_count(3)
    assert looks(replay.page, (5, 2)) == "green"
    replay.page.close()

    for tool in ("Cover", "Brush"):
        gm.page.get_by_role("toolbar", name="Fog").get_by_role("button", name=tool).click()
    gm.drag((9, 0), (9, 3), (11, 3), (11, 0))
    expect(ada.page.locator(".pieces image")).to_have_count(2)
    assert [looks(ada.page, tile) for tile in ((7, 2), (8, 2))] == ["dim red", "dark"]
