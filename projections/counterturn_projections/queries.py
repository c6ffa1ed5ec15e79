"""Questions that change nothing and are never logged."""

from counterturn_domain.engine import paths
from counterturn_domain.engine.content import PARTY
from counterturn_domain.engine.declarations import Scene
from counterturn_domain.engine.play import first
from counterturn_domain.engine.space import sees_tile
from counterturn_domain.engine.steps import Rejected
from counterturn_domain.engine.system import System
from counterturn_domain.engine.table import Seat, Table
from counterturn_projections.audience import Audience
from counterturn_projections.wire.options import Route
from counterturn_projections.wire.view import Tile


def routes(system: System, table: Table, seat: Seat, by: str, via: tuple[Tile, ...]) -> tuple[Route, ...]:
    state = table.encounter
    if by not in state.fighters or (seat.role != "gm" and by not in seat.combatants):
        raise Rejected("forbidden", "This seat does not play that combatant.")
    scene = Scene.of(system, state, by, "staging" if state.phase == "staging" else "turn")
    if via and (objection := first(paths.path_objections(scene, via, ends=False))):
        raise Rejected("malformed", objection.text)
    if scene.me.down or any(system.rooted(scene.me)):
        return ()
    fighting = state.phase == "fighting"
    return tuple(
        Route(path, feet, system.provokes(scene, path) if fighting else ()) for path, feet in paths.routes(scene, via)
    )


def sight(table: Table, audience: Audience) -> tuple[Tile, ...]:
    state, plan = table.encounter, table.encounter.board.plan
    eyes = [one for one in state.fighters.values() if one.side == (audience.side or PARTY)]
    tiles = ((x, y) for y in range(plan.height) for x in range(plan.width))
    return tuple(
        tile for tile in tiles if state.board.is_floor(tile) and any(sees_tile(state, eye, tile) for eye in eyes)
    )
