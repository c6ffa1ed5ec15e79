"""Answers a client's queries about the map: routes, areas and sight. They change nothing, and are not logged."""

from counterturn_domain.engine.abilities.for_the_bot.hazards import hazards, hazards_along
from counterturn_domain.engine.mechanics import paths
from counterturn_domain.engine.mechanics.path_warnings import PathWarnings
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.effects import Area, Shape
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.space import PLACED
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import first
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_projections.audience import Audience
from counterturn_projections.wire.options import Route
from counterturn_projections.wire.view import Tile

_PLAYERS = Audience(PARTY)


def routes(
    system: System,
    table: Table,
    seat: Seat,
    by: str,
    via: tuple[Tile, ...],
    most: int | None = None,
    to: Tile | None = None,
) -> tuple[Route, ...]:
    """The cheapest route to each tile that `by` can move to, after walking `via`.

    `most` takes the place of its allowance, up to the length of a move before round one. With `to`, it is only the
    route to that tile, which may lie past the end of the list.
    """
    state = table.encounter
    scene = Scene.of(system, state, played(table, seat, by).id, "staging" if state.phase == "staging" else "turn")
    if not state.has_map:
        return ()
    walking = scene if most is None else scene.in_manner("staging")
    if via and (objection := first(paths.path_objections(walking, via, ends=False))):
        raise Rejected("malformed", objection.text)
    if scene.me.down or any(system.movement.move_objections(scene.me)):
        return ()
    fighting, warnings, harmful = state.in_play, PathWarnings(scene), bool(hazards(scene))
    granted = most and min(most, paths.STAGING_MOVE_FEET)
    ways = paths.routes(walking, via, granted) if to is None else paths.routes_to(walking, to, via, granted)
    return tuple(
        Route(path, feet, warnings.along(path) if fighting else (), hazards_along(scene, path) if harmful else ())
        for path, feet in ways
    )


def area(
    table: Table,
    at: Tile,
    feet: int,
    shape: Shape = "burst",
    owner: Combatant | None = None,
    audience: Audience = _PLAYERS,
) -> tuple[Tile, ...]:
    """The tiles that an area covers. It goes by the map that the audience knows."""
    state = audience.knows(table.encounter)
    if not state.has_map:
        raise Rejected("malformed", "There is no map, so an area lists its targets.")
    if not state.board.is_floor(at):
        raise Rejected("malformed", "That tile is off the map, or in a wall.")
    if owner is None and shape not in PLACED:
        raise Rejected("malformed", "That area starts from a combatant, so say whose it is.")
    return tuple(filter(state.board.is_floor, state.space.tiles_of(Area(shape, feet), owner, at)))


def played(table: Table, seat: Seat, by: str) -> Combatant:
    """The combatant that a query is about, which has to be one that the seat plays."""
    if by not in table.encounter.fighters or (seat.role != "gm" and not table.plays(seat, by)):
        raise Rejected("forbidden", "This seat does not play that combatant.")
    return table.encounter.fighters[by]


def sight(table: Table, audience: Audience) -> tuple[Tile, ...]:
    """The tiles that an audience's side sees. The GM gets the party's."""
    return tuple(in_sight(table, audience))


def in_sight(table: Table, audience: Audience) -> TileSet:
    """The same tiles as a set, which is quick to compare."""
    return table.encounter.space.view_of(audience.side or PARTY)
