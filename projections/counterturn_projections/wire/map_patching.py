"""The part of a patch that changes the map under fog, so that a step sends only what it has brought to light."""

from typing import Any

from msgspec.structs import astuple, replace

from counterturn_projections.wire.view import MapParts, View


def growing(old: View, new: View) -> tuple[str, ...]:
    """The fields of the view that are patched member by member. The lists in them are all sorted."""
    if old.explored is None or new.explored is None or old.explored.own != new.explored.own:
        return ()
    same_frame = (old.map.width, old.map.height, old.map.picture) == (new.map.width, new.map.height, new.map.picture)
    return ("explored", "doors", "map") if new.explored.own and same_frame else ("explored",)


def missing(view: View, other: View, fields: tuple[str, ...]) -> MapParts | None:
    """What these fields have in one view and not in the other, if anything."""
    pairs = zip(astuple(_parts(view, fields)), astuple(_parts(other, fields)), strict=True)
    lists: list[Any] = [() if mine is theirs else tuple(sorted(set(mine) - set(theirs))) for mine, theirs in pairs]
    return MapParts(*lists) if any(lists) else None


def changed(view: View, removed: MapParts | None, added: MapParts | None) -> View:
    """A view less some members of its map's lists, and with others."""
    if view.explored is None or not (removed or added):
        return view
    lists = (_parts(view, ("map",)), removed or MapParts(), added or MapParts())
    now = MapParts(*map(_changed_list, *map(astuple, lists)))
    return replace(
        view,
        map=replace(view.map, solid=now.solid, difficult=now.difficult, walls=now.walls, windows=now.windows),
        doors=now.doors,
        explored=replace(view.explored, tiles=now.tiles, squares=now.squares, outlines=now.outlines, pieces=now.pieces),
    )


def _changed_list(old: tuple[Any, ...], removed: tuple[Any, ...], added: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(sorted(set(old).difference(removed).union(added))) if removed or added else old


def _parts(view: View, fields: tuple[str, ...]) -> MapParts:
    assert view.explored is not None
    known = view.explored
    parts = MapParts(tiles=known.tiles, squares=known.squares, outlines=known.outlines, pieces=known.pieces)
    if "map" not in fields:
        return parts
    plan = view.map
    return replace(
        parts, solid=plan.solid, difficult=plan.difficult, walls=plan.walls, windows=plan.windows, doors=view.doors
    )
