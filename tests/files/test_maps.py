"""Universal VTT exports, and pictures."""

from hashlib import sha256
from io import BytesIO
from math import pi

import pytest
from PIL import Image

from counterturn_domain.grid.floor_plan import Backdrop, Door
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.maps import map_remarks
from counterturn_server.importers.pictures import clean_picture
from counterturn_server.importers.universal_vtt import read_map
from tests.files.samples import export, line, picture


def test_walls_stay_as_drawn_less_the_origin():
    imported = read_map(export())
    plan = imported.board.plan
    assert plan.walls == ((3000, -1000, 3000, 1000), (3000, 2000, 3250, 4500))
    assert (plan.doors, imported.board.closed) == ((Door((3, 1), (3000, 1000, 3000, 2000)),), ((3, 1),))
    assert plan.picture == Backdrop(imported.picture.digest, (0, 0, 6000, 4000))


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + export(),
        export(format="1.0", software="Arkenforge", objects_line_of_sight=None),
        export(resolution={"map_origin": {"x": "10", "y": 20.0}, "map_size": {"x": 6.0, "y": "4"}}),
        export(portals=[{"position": {"x": 13, "y": 21.5}, "rotation": pi / 2}]),
        export().replace(b'"image": "', b'"image": "data:image/png;base64,'),
    ],
    ids=["bom", "other keys", "numbers as text", "no bounds", "a data address"],
)
def test_a_map_reads_the_same_whatever_exported_it(saved):
    assert read_map(saved) == read_map(export())


@pytest.mark.parametrize(("gap", "closed"), [(0.008, True), (0.5, False)])
def test_an_outline_that_nearly_closes_is_closed(gap, closed):
    outline = line((11, 21), (12, 21), (12, 22), (11, 22), (11, 21 + gap))
    walls = read_map(export(line_of_sight=[], objects_line_of_sight=[outline])).board.plan.walls
    assert (walls[-1][2:] == walls[0][:2]) == closed


def test_a_map_with_a_broken_picture_keeps_its_walls_and_says_so():
    imported = read_map(export(image="AAAA"))
    assert (imported.picture, len(imported.board.plan.walls)) == (None, 2)
    assert "not a PNG" in imported.remarks[0]


def portal(*bounds, closed):
    return {"bounds": line(*bounds), "closed": closed}


def test_what_lies_outside_a_crop_is_dropped_however_much_it_is():
    far = [line(*((100 + n / 100, n % 2) for n in range(25_001))), line((16, 21), (17, 21))]
    kept = [line((0, 22), (30, 22)), line((10, 20), (16, 20))]
    portals = [portal((13, 21), (13, 22), closed=True), portal((40, 21), (40, 22), closed=True)]
    imported = read_map(export(line_of_sight=far + kept, portals=portals))
    assert imported.board.plan.walls == ((-10_000, 2000, 20_000, 2000), (0, 0, 6000, 0))
    assert [door.at for door in imported.board.plan.doors] == [(3, 1)]
    assert imported.remarks == ("Left out, outside the map: 25,001 wall segments and 1 portal.",)


@pytest.mark.parametrize(
    "broken", [{"x": None, "y": None}, {"x": float("nan"), "y": 1}, {"x": 1e300, "y": 1}, {"x": "?"}, {}, None, 7]
)
def test_a_broken_point_costs_only_the_wall_that_ends_there(broken):
    wall = [*line((11, 21), (12, 21)), broken]
    imported = read_map(export(line_of_sight=[wall], portals=[{"bounds": [broken, broken], "position": broken}]))
    assert (imported.board.plan.walls, imported.board.plan.doors) == (((1000, 1000, 2000, 1000),), ())
    assert imported.remarks == ("Left out, because of a broken point: 1 wall segment and 1 portal.",)


@pytest.mark.parametrize(
    "walls",
    [
        [line((12, 20), (12, 21)), line((12, 22), (12, 24))],
        [line((12, 24), (12, 20))],
        [line((12, 20), (12, 20.97)), line((12, 22.03), (12, 24))],
    ],
    ids=["cut", "not cut", "cut too wide"],
)
def test_an_open_portal_is_a_window_and_the_room_behind_it_is_named(walls):
    window = portal((12, 21.01), (12, 21.99), closed=False)
    imported = read_map(export(line_of_sight=walls, portals=[window]))
    board = imported.board
    assert (board.clear((1, 1), (2, 1)), board.clear((1, 3), (2, 3)), board.plan.doors) == (True, False, ())
    assert not any(board.can_step((1, y), (2, to)) for y in range(4) for to in range(4))
    assert "1 window" in imported.remarks[0]
    assert map_remarks(board) == ("The room at [0, 1], of 8 tiles, has no way in but a window.",)


def test_a_room_with_a_door_is_not_named_and_a_portal_listed_twice_is_one():
    door, window = portal((13, 21), (13, 22), closed=True), portal((13, 22), (13, 24), closed=False)
    board = read_map(export(line_of_sight=[line((13, 20), (13, 21))], portals=[door, window, door, window])).board
    assert (len(board.plan.doors), len(board.plan.windows), map_remarks(board)) == (1, 1, ())


def zigzag(segments):
    return [line(*((10 + n / 200, 20 + n % 2) for n in range(segments + 1)))]


def test_a_map_at_the_limits_is_taken():
    resolution = {"map_size": {"x": 200, "y": 200}}
    assert len(read_map(export(resolution=resolution, line_of_sight=zigzag(20_000))).board.plan.walls) == 20_000


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"resolution": {"map_size": {"x": 201, "y": 4}}}, "201 by 4 tiles, and a side is from 1 to 200"),
        ({"resolution": {"map_size": {"x": 0, "y": 4}}}, "0 by 4 tiles"),
        ({"resolution": {}}, r"resolution \(map size\) is missing"),
        (
            {"resolution": {"map_size": {"x": 200, "y": 200}}, "line_of_sight": zigzag(20_001)},
            "20,001 wall segments, and the most is 20,000",
        ),
        ({"line_of_sight": "none"}, "the line of sight must be a list, not 'none'"),
    ],
)
def test_an_unsound_map_says_why(changes, cause):
    with pytest.raises(UnusableFile, match=cause):
        read_map(export(**changes))


@pytest.mark.parametrize("content", [b"", b"{}", b"[1]", export()[:99], picture()], ids=range(5))
def test_what_is_no_map_says_so(content):
    with pytest.raises(UnusableFile, match="Universal VTT map"):
        read_map(content)


@pytest.mark.parametrize(
    ("kind", "mode"), [("PNG", "P"), ("PNG", "LA"), ("JPEG", "CMYK"), ("WEBP", "RGBA"), ("GIF", "L")]
)
def test_a_picture_is_scaled_and_encoded_again_with_nothing_but_its_pixels(kind, mode):
    cleaned = clean_picture(picture(kind, (1024, 512), mode) + b"<script>", "token")
    image = Image.open(BytesIO(cleaned.webp))
    assert (image.format, image.size) == ("WEBP", (256, 128))
    assert b"<script>" not in cleaned.webp


def test_a_photograph_is_turned_upright_and_loses_its_notes():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "taken at home"})
    cleaned = clean_picture(picture("JPEG", exif=exif), "map")
    assert (cleaned.width, cleaned.height) == (40, 60)
    assert b"at home" not in cleaned.webp


def test_a_picture_saved_under_its_own_digest_still_loses_what_is_not_pixels():
    laden = picture("WEBP", xmp=b"<script>")
    assert b"<script>" in laden
    assert b"<script>" not in clean_picture(laden, "map", saved_as=sha256(laden).hexdigest()).webp


def test_a_small_file_of_too_many_pixels_is_refused():
    Image.new("1", (8_000, 8_000)).save(bomb := BytesIO(), "PNG")
    with pytest.raises(UnusableFile, match="8000 by 8000 pixels, and the most is 50 million"):
        clean_picture(bomb.getvalue(), "token")


@pytest.mark.parametrize(("content", "cause"), [(b"<svg/>", "not a PNG"), (picture()[:200], "damaged")], ids=range(2))
def test_what_is_no_picture_says_why(content, cause):
    with pytest.raises(UnusableFile, match=cause):
        clean_picture(content, "map")
