"""Gives the bot a combatant's view, menu and routes, and works each part out only when the bot asks for it."""

from counterturn_domain.engine.abilities.for_the_bot.hazards import hazards, hazards_along
from counterturn_domain.engine.mechanics import paths
from counterturn_domain.engine.mechanics.path_warnings import PathWarnings
from counterturn_domain.engine.model.hints import Purpose
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_projections.audience import Audience
from counterturn_projections.offers.menus import options_for, scene_of
from counterturn_projections.views.combatants import token_view
from counterturn_projections.views.conditions import zone_views
from counterturn_projections.views.table import door_views, map_view
from counterturn_projections.views.vitals import gauges
from counterturn_projections.wire.options import Option, Route
from counterturn_projections.wire.view import Door, Gauge, Map, Tile, Token, ZoneView


class LazyOutlook:
    """A lazy outlook gives the bot just what a combatant's seat would be sent.

    The fight must be on, and the combatant must be the one who may declare.
    """

    def __init__(self, system: System, table: Table, who: str) -> None:
        self._system, self._state = system, table.encounter
        self._scene = scene_of(system, self._state, who)
        self.by, self.round, self.turn = who, self._state.round, self._scene.state.turn
        self.prompt = self._state.waiting.kind if self._state.waiting else None
        self.no_map = not self._state.has_map
        self._warnings = PathWarnings(self._scene)
        self._ways: dict[Tile, paths.Way] | None = None

    def tokens(self) -> dict[str, Token]:
        return {
            who: token_view(self._system, self._state, self._state.fighters[who]) for who in self._scene.state.fighters
        }

    def order(self) -> list[str]:
        return [one.id for one in self._state.order if one.id in self._scene.state.fighters]

    def gauges(self, who: str) -> tuple[Gauge, ...]:
        return gauges(self._scene.state, self._system, who)

    def map(self) -> Map:
        return map_view(self._scene.state.board.plan)

    def doors(self) -> tuple[Door, ...]:
        return door_views(self._scene.state.board)

    def options(self, purpose: Purpose) -> list[Option]:
        return options_for(self._scene, purpose)

    def destinations(self) -> dict[Tile, paths.Way]:
        if self._ways is None:
            self._ways = {way[0][-1]: way for way in paths.routes(self._scene)}
        return self._ways

    def route(self, to: Tile) -> Route:
        path, feet = self.destinations()[to]
        return Route(path, feet, self._warnings.along(path), hazards_along(self._scene, path))

    def hazards(self) -> frozenset[Tile]:
        if not hazards(self._scene):
            return frozenset()
        return frozenset(at for path, _ in self.destinations().values() for at, _ in hazards_along(self._scene, path))

    def close(self) -> list[tuple[str, str]]:
        return [(who, other) for who, near in self._scene.state.closeness.close.items() for other in near]

    def fighting(self) -> dict[str, str]:
        return self._scene.state.closeness.fighting

    def zones(self) -> tuple[ZoneView, ...]:
        return zone_views(self._scene.state, (), Audience(self._scene.me.side))
