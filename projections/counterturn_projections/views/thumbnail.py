"""Makes the lobby's small picture of an encounter. Its size does not grow with the map's."""

from msgspec.structs import replace

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.icons import creature_icon
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_projections.views.table import door_views, map_view
from counterturn_projections.wire.lobby import SmallPawn, Thumbnail

NARROWEST, WIDEST = 8, 16
"""The limits of the picture's width, in tiles. It is as high as five eighths of its width, or a little more."""
MOST_PAWNS = 24
MOST_WALLS = 400


def thumbnail(state: Encounter) -> Thumbnail:
    """It is for the host, who may have the players looking on. So it leaves out foes who hide, or who wait."""
    fighters = [one for one in state.fighters.values() if one.side == PARTY or not _is_secret(state, one)]
    fighters.sort(key=lambda one: one.side != PARTY)
    if not state.has_map:
        return Thumbnail(tuple(_pawn(one) for one in fighters[:MOST_PAWNS]), _status(state))
    whole = map_view(state.board.plan)
    left, top, width, height = window = _window(fighters, whole.width, whole.height)

    def touches(x1: float, y1: float, x2: float, y2: float) -> bool:
        across = max(x1, x2) >= left - 1 and min(x1, x2) <= left + width + 1
        return across and max(y1, y2) >= top - 1 and min(y1, y2) <= top + height + 1

    solid, difficult = (tuple(at for at in tiles if touches(*at, *at)) for tiles in (whole.solid, whole.difficult))
    walls, windows = (
        tuple([ends for ends in segments if touches(*(at / whole.unit for at in ends))][:MOST_WALLS])
        for segments in (whole.walls, whole.windows)
    )
    pawns = [replace(_pawn(one), at=one.at) for one in fighters if touches(*one.at, *one.at)]
    doors = tuple(door for door in door_views(state.board) if touches(*door.at, *door.at))
    part = replace(whole, solid=solid, difficult=difficult, walls=walls, windows=windows)
    return Thumbnail(tuple(pawns[:MOST_PAWNS]), _status(state), part, doors, window)


def _is_secret(state: Encounter, one: Combatant) -> bool:
    return one.hidden or one.id in state.dormant


def _pawn(one: Combatant) -> SmallPawn:
    return SmallPawn(one.name, one.side, creature_icon(one.name, one.side, one.sheet), size=one.size, out=one.down)


def _status(state: Encounter) -> str:
    words = {"staging": "Not begun", "exploring": "Exploring", "ended": "Over"}
    return words.get(state.phase, f"Round {state.round}")


def _window(fighters: list[Combatant], columns: int, rows: int) -> tuple[int, int, int, int]:
    """The least window that holds as many of these, in their order, as the widest can."""
    tiles = list(fighters[0].tiles) if fighters else [(columns // 2, rows // 2)]
    for one in fighters:
        if _width_for([*tiles, *one.tiles]) <= WIDEST:
            tiles += one.tiles
    width = max(NARROWEST, _width_for(tiles))
    height = -(-width * 5 // 8)
    xs, ys = zip(*tiles, strict=True)
    width, height = min(width, columns), min(height, rows)
    left = max(0, min((min(xs) + max(xs) + 1 - width) // 2, columns - width))
    top = max(0, min((min(ys) + max(ys) + 1 - height) // 2, rows - height))
    return left, top, width, height


def _width_for(tiles: list[tuple[int, int]]) -> int:
    """The width of a window that holds these tiles, with one to spare on each side."""
    xs, ys = [x for x, _ in tiles], [y for _, y in tiles]
    return max(max(xs) - min(xs) + 3, (max(ys) - min(ys) + 3) * 8 // 5)
