"""Under fog, a side is sent only the pixels that it has explored."""

import json
import re
from base64 import b64decode, b64encode
from io import BytesIO
from random import Random

import httpx
import pytest
from PIL import Image, ImageDraw

from counterturn_domain.grid.floor_plan import Backdrop
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_projections.views.picture_pieces import masks
from counterturn_server.importers.pictures import clean_picture
from counterturn_server.repository.picture_pieces import cut
from tests.support.served_table import ServedTable, take

WIDTH, HEIGHT = 16, 4
REVEAL = {"do": "reveal_map", "room": [14, 1]}


def noise(seed, size):
    return Image.frombytes("RGB", size, Random(seed).randbytes(3 * size[0] * size[1]))


def png(image):
    encoded = BytesIO()
    image.save(encoded, "PNG", compress_level=0)
    return encoded.getvalue()


def painted(beyond, scale=20):
    """Noise, which is the same in every picture up to a slanting wall, and depends on `beyond` behind it."""
    size = WIDTH * scale, HEIGHT * scale
    behind = Image.new("1", size)
    corners = [(5.3, 0), (WIDTH, 0), (WIDTH, HEIGHT), (7.1, HEIGHT)]
    ImageDraw.Draw(behind).polygon([(x * scale, y * scale) for x, y in corners], 1)
    return png(Image.composite(noise(beyond, size), noise(0, size), behind))


def dungeon(beyond=1):
    walls = [[5.3, 0, 7.1, HEIGHT], [12, 0, 12, HEIGHT]]
    drawing = f'{{ width = {WIDTH}, height = {HEIGHT}, walls = {walls}, picture = {{ source = "floor" }} }}'
    return f"""
rules = "action-points"
map = {drawing}
pictures.floor = "{b64encode(painted(beyond)).decode()}"
combatants = [{{ id = "ada", side = "party", at = [1, 1] }}, {{ id = "bram", side = "foes", at = [9, 1] }}]
"""


async def get(table, secret, path, **query):
    async with httpx.AsyncClient(trust_env=False, headers={"Authorization": f"Bearer {secret}"}) as http:
        return await http.get(f"{table.server.url}/api/tables/{table.id}/{path}", params=query)


async def pieces(table, secret, *wanted, **query):
    """The files that one request brings, by name."""
    addresses = (await get(table, secret, f"pieces/{','.join(wanted)}", **query)).json()
    return {name: b64decode(address.removeprefix("data:image/jpeg;base64,")) for name, address in addresses.items()}


async def seat_ada(table):
    link = await table.gm.invite("ada")
    return link, await table.sit(link.secret)


async def exported(table, secret):
    page = (await get(table, secret, "replay.html")).text
    return page, json.loads(re.search('id="pictures">(.*?)</script>', page)[1])


def names(client):
    return {piece.name for piece in client.view.explored.pieces}


async def test_dungeons_that_differ_only_in_the_unexplored_give_a_player_the_same_pixels(server):
    sent = []
    for beyond in (1, 2):
        async with ServedTable() as table:
            await table.begin(server, dungeon(beyond))
            link, ada = await seat_ada(table)
            live = await pieces(table, link.secret, *names(ada))
            page, embedded = await exported(table, link.secret)
            assert table.gm.view.map.picture.digest not in page + repr(ada.view)
            assert len(live) == len(embedded) == 2
            assert all(Image.open(BytesIO(file)).getbbox() for file in live.values())
            sent.append((ada.view.explored, live, embedded))
    assert sent[0] == sent[1]


@pytest.mark.parametrize("scale", [7, 33, 171])
def test_no_pixel_crosses_a_wall_however_the_picture_is_scaled(scale):
    picture = Backdrop("0" * 64, (0, 0, WIDTH * 1000, HEIGHT * 1000))
    squares = TileSet.of_rectangles(WIDTH, [(0, 0, 4, HEIGHT - 1)])
    slant = [((5000, y * 1000), (5300 + 450 * y, y * 1000), (5750 + 450 * y, y * 1000 + 1000)) for y in range(HEIGHT)]

    def made(beyond):
        whole = Image.open(BytesIO(clean_picture(painted(beyond, scale), "map").webp))
        return [cut(whole, picture.corners, mask) for mask in masks(picture, squares, slant)]

    assert made(1) == made(2) != []


def test_a_piece_lets_through_what_its_picture_does():
    corners = 0, 0, 4000, 4000
    [mask] = masks(Backdrop("0" * 64, corners), TileSet.of_rectangles(4, [(0, 0, 1, 3)]), ())
    solid, glass = (Image.new("RGBA", (80, 80), (0, 200, 0, alpha)) for alpha in (255, 90))
    assert Image.open(BytesIO(cut(solid, corners, mask))).format == "JPEG"
    assert Image.open(BytesIO(cut(glass, corners, mask))).getpixel((10, 10))[3] == 90


async def test_a_piece_is_served_only_to_a_seat_whose_view_has_it(server, served_table):
    table = await served_table.begin(server, dungeon())
    link, ada = await seat_ada(table)
    rival = await table.gm.invite("bram")
    await ada.reach(table.gm.head.n)
    before, earlier = names(ada), ada.head.n
    await take(table.gm, "gm", REVEAL)
    await ada.reach(table.gm.head.n)
    assert before < names(ada)
    name = max(names(ada))
    path, served = f"pieces/{name}", await pieces(table, link.secret, name)

    assert served.keys() == {name}
    assert "immutable" in (await get(table, link.secret, path)).headers["cache-control"]
    assert "immutable" not in (await get(table, link.secret, f"{path},0-0.gone")).headers.get("cache-control", "")
    assert await pieces(table, link.secret, name, "0-0.gone") == served
    assert (await get(table, link.secret, f"pieces/{','.join(map(str, range(17)))}")).status_code == 400
    assert (await get(table, "wrong", path)).status_code == 401
    assert await pieces(table, rival.secret, name) == {}
    assert (await get(table, rival.secret, path, **{"as": link.seat})).status_code == 403
    assert (await get(table, rival.secret, path, at=ada.head.n, **{"as": link.seat})).status_code == 403
    assert await pieces(table, table.hosted.secret, name, **{"as": link.seat}) == served
    assert await pieces(table, link.secret, name, at=earlier) == {}

    revealed = ada.head.n
    await take(table.gm, "gm", REVEAL | {"do": "cover_map"})
    await ada.reach(table.gm.head.n)
    assert names(ada) == before
    assert await pieces(table, link.secret, name) == {}
    assert await pieces(table, link.secret, name, at=revealed) == served
    assert b64decode((await exported(table, link.secret))[1]["3-0"]) == served[name]


async def test_a_piece_is_the_same_after_a_restart(own_server, served_table):
    table = await served_table.begin(own_server, dungeon())
    link, ada = await seat_ada(table)
    first = await pieces(table, link.secret, *names(ada))
    own_server.restart()
    assert await pieces(table, link.secret, *names(ada)) == first != {}
