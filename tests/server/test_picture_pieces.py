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
            live = {name: (await get(table, link.secret, f"pieces/{name}")).content for name in names(ada)}
            page, embedded = await exported(table, link.secret)
            assert table.gm.view.map.picture.digest not in page + repr(ada.view)
            assert len(live) == len(embedded) == 2
            assert all(Image.open(BytesIO(webp)).getbbox() for webp in live.values())
            sent.append((ada.view.explored, live, embedded))
    assert sent[0] == sent[1]


@pytest.mark.parametrize("scale", [7, 33, 171])
def test_no_pixel_crosses_a_wall_however_the_picture_is_scaled(scale):
    picture = Backdrop("0" * 64, (0, 0, WIDTH * 1000, HEIGHT * 1000))
    squares = TileSet.of_rectangles(WIDTH, [(0, 0, 4, HEIGHT - 1)])
    slant = [((5000, y * 1000), (5300 + 450 * y, y * 1000), (5750 + 450 * y, y * 1000 + 1000)) for y in range(HEIGHT)]

    def pieces(beyond):
        whole = Image.open(BytesIO(clean_picture(painted(beyond, scale), "map").webp))
        return [cut(whole, picture.corners, mask) for mask in masks(picture, squares, slant)]

    assert pieces(1) == pieces(2) != []


async def test_a_piece_is_served_only_to_a_seat_whose_view_has_it(server, served_table):
    table = await served_table.begin(server, dungeon())
    link, ada = await seat_ada(table)
    rival = await table.gm.invite("bram")
    await ada.reach(table.gm.head.n)
    before, earlier = names(ada), ada.head.n
    await take(table.gm, "gm", REVEAL)
    await ada.reach(table.gm.head.n)
    assert before < names(ada)
    piece = f"pieces/{max(names(ada))}"

    served = await get(table, link.secret, piece)
    assert (served.status_code, served.headers["content-type"]) == (200, "image/webp")
    assert "immutable" in served.headers["cache-control"]
    assert (await get(table, "wrong", piece)).status_code == 401
    assert (await get(table, rival.secret, piece)).content == b""
    assert (await get(table, rival.secret, piece, **{"as": link.seat})).status_code == 403
    assert (await get(table, rival.secret, piece, at=ada.head.n, **{"as": link.seat})).status_code == 403
    assert (await get(table, table.hosted.secret, piece, **{"as": link.seat})).content == served.content
    assert (await get(table, link.secret, piece, at=earlier)).content == b""

    revealed = ada.head.n
    await take(table.gm, "gm", REVEAL | {"do": "cover_map"})
    await ada.reach(table.gm.head.n)
    assert names(ada) == before
    assert (await get(table, link.secret, piece)).content == b""
    assert (await get(table, link.secret, piece, at=revealed)).content == served.content
    assert b64decode((await exported(table, link.secret))[1]["3-0"]) == served.content


async def test_a_piece_is_the_same_after_a_restart(own_server, served_table):
    table = await served_table.begin(own_server, dungeon())
    link, ada = await seat_ada(table)
    piece = f"pieces/{max(names(ada))}"
    first = await get(table, link.secret, piece)
    own_server.restart()
    assert (await get(table, link.secret, piece)).content == first.content != b""
