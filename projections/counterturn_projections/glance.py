"""A combatant's view, menu and routes, each part worked out only when the bot asks for it."""

from counterturn_domain.engine import paths
from counterturn_domain.engine.content import MOST_COMBATANTS, Content
from counterturn_domain.engine.hints import Purpose
from counterturn_domain.engine.state import Encounter, Fighter
from counterturn_domain.engine.system import System
from counterturn_domain.engine.table import Table
from counterturn_projections.lineup import token_view
from counterturn_projections.menus import options_for, scene_of
from counterturn_projections.views import door_views, map_view
from counterturn_projections.vitals import gauges
from counterturn_projections.wire.options import Option, Route
from counterturn_projections.wire.view import Door, Gauge, Map, Tile, Token

_tokens: dict[str, tuple[Fighter, Content, Token]] = {}
"""The latest token under each id, and what it was made from. Most entries leave most combatants as they were."""


class Glance:
    """Gives just what the combatant's seat would be sent. It must have the floor, in a fight."""

    def __init__(self, system: System, table: Table, who: str) -> None:
        self._system, self._state = system, table.encounter
        self._scene = scene_of(system, self._state, who)
        self.by, self.round, self.turn = who, self._state.round, self._scene.state.turn
        self.prompt = self._state.waiting.kind if self._state.waiting else None
        self._ways: dict[Tile, paths.Way] | None = None

    def tokens(self) -> dict[str, Token]:
        return {who: _known_token(self._system, self._state, who) for who in self._scene.state.fighters}

    def order(self) -> list[str]:
        return [one.id for one in self._state.order if one.id in self._scene.state.fighters]

    def gauges(self, who: str) -> tuple[Gauge, ...]:
        return gauges(self._scene.state, self._system, who)

    def map(self) -> Map:
        return map_view(self._state.board.plan)

    def doors(self) -> tuple[Door, ...]:
        return door_views(self._state.board)

    def options(self, purpose: Purpose) -> list[Option]:
        return options_for(self._scene, purpose)

    def destinations(self) -> dict[Tile, paths.Way]:
        if self._ways is None:
            self._ways = {way[0][-1]: way for way in paths.routes(self._scene)}
        return self._ways

    def route(self, to: Tile) -> Route:
        path, feet = self.destinations()[to]
        return Route(path, feet, self._system.provokes(self._scene, path))


def _known_token(system: System, state: Encounter, who: str) -> Token:
    one, kept = state.fighters[who], _tokens.get(who)
    if kept is None or kept[0] is not one or kept[1] is not state.content:
        if len(_tokens) > MOST_COMBATANTS:
            _tokens.clear()
        kept = _tokens[who] = one, state.content, token_view(system, state, one)
    return kept[2]
