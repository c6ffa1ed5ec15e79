"""Defines all that the bot may look at."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from counterturn_projections.wire.options import Menu, Option, Purpose, Route
from counterturn_projections.wire.view import Door, Gauge, Map, Tile, Token, View, ZoneView


class Outlook(Protocol):
    """An outlook gives the bot parts of a seat's view, menu and routes. Each may be worked out only when asked for."""

    by: str
    prompt: str | None
    round: int
    turn: str | None
    no_map: bool

    def tokens(self) -> Mapping[str, Token]: ...

    def order(self) -> Sequence[str]: ...

    def gauges(self, who: str) -> Sequence[Gauge]:
        """The gauges of a combatant on the seat's own side."""

    def map(self) -> Map: ...

    def doors(self) -> tuple[Door, ...]: ...

    def options(self, purpose: Purpose) -> Iterable[Option]:
        """Those whose hint has this purpose, refused or not."""

    def destinations(self) -> Iterable[Tile]:
        """Where the routes end, nearest first."""

    def route(self, to: Tile) -> Route: ...

    def hazards(self) -> frozenset[Tile]:
        """The tiles that any route names as harmful."""

    def close(self) -> Iterable[tuple[str, str]]:
        """With no map, the pairs who are known to be close."""

    def fighting(self) -> Mapping[str, str]:
        """With no map, whom each combatant last attacked."""

    def zones(self) -> Iterable[ZoneView]: ...


class Sent:
    """This is the outlook made from what a client has been sent. `routes` are needed only on a turn."""

    def __init__(self, view: View, menu: Menu, routes: Iterable[Route] = ()) -> None:
        self.by, self.prompt, self.round, self.turn = menu.by, menu.prompt, view.round, view.turn
        self.no_map, self._view, self._menu = view.no_map, view, menu
        self._routes = {route.path[-1]: route for route in routes}

    def tokens(self) -> Mapping[str, Token]:
        return self._view.tokens

    def order(self) -> Sequence[str]:
        return self._view.order

    def gauges(self, who: str) -> Sequence[Gauge]:
        return self._view.vitals[who].gauges

    def map(self) -> Map:
        return self._view.map

    def doors(self) -> tuple[Door, ...]:
        return self._view.doors

    def options(self, purpose: Purpose) -> Iterable[Option]:
        return [option for option in self._menu.options if option.hint and option.hint.purpose == purpose]

    def destinations(self) -> Iterable[Tile]:
        return self._routes

    def route(self, to: Tile) -> Route:
        return self._routes[to]

    def hazards(self) -> frozenset[Tile]:
        return frozenset(at for route in self._routes.values() for at, _ in route.hazards)

    def close(self) -> Iterable[tuple[str, str]]:
        return self._view.close

    def fighting(self) -> Mapping[str, str]:
        return self._view.fighting

    def zones(self) -> Iterable[ZoneView]:
        return self._view.zones
