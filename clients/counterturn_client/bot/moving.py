"""Where to go: into reach of an enemy, to a fallen friend, or in search of a fight."""

from collections.abc import Iterable

from counterturn_client.bot.pathfinding import FAR, DistanceField, patrol_route
from counterturn_client.bot.situation import HintedOption, Situation, Step, feet_apart
from counterturn_client.bot.targeting import APPEAL
from counterturn_projections.wire.options import Route
from counterturn_projections.wire.view import Tile, Token

_PACE = 4
"""Tiles of the patrol route a round: slow enough for anybody to keep up with."""


def close_in(now: Situation) -> Step | None:
    """Until its best attack reaches somebody, and no nearer."""
    attacks = [one.hint for one in now.means("attack") if now.can_pay(one.hint, when_full=True)] if now.enemies else []
    aimed = [hint for hint in attacks if hint.area is None] or attacks
    if not aimed:
        return None
    me, reach = now.me, max(aimed, key=lambda hint: hint.worth).reach
    if in_reach := [one for one in now.enemies if _reaches(now, me.at, one, reach)]:
        if now.has_spent() or reach <= 5:
            return None
        # It would have attacked by now, so the referee measures farther than the crow flies.
        reach = max(5, min(feet_apart(me.at, me.size, one.at, one.size) for one in in_reach) - 10)
    if not (now.affordable("move") or now.affordable("hurry") or now.affordable("open")):
        return None
    marks = sorted(now.enemies, key=lambda one: feet_apart(me.at, me.size, one.at, one.size) / APPEAL[one.health])
    if step := _into_reach(now, marks, reach):
        return step
    return _follow(now, _distances(now, (one.at for one in marks)), reach)


def go_to_the_fallen(now: Situation) -> Step | None:
    """If one safe move gets there, with enough left to heal them."""
    fallen = [one for one in now.tokens.values() if one.side == now.me.side and one.health == "down"]
    if not fallen or not now.means("heal") or not (moves := now.legal("move")):
        return None
    reach = max((one.hint.reach for one in now.legal("heal") if now.can_pay(moves[0].hint, one.hint)), default=None)
    if reach is None or any(_reaches(now, now.me.at, one, reach) for one in fallen):
        return None
    return _into_reach(now, fallen, reach, boldly=False)


def search(now: Situation) -> Step | None:
    """Looks behind the nearest closed door. When none is left, walks the patrol route, where all searchers meet."""
    if now.enemies:
        return None
    if doors := now.affordable("open"):
        return doors[0].filled()
    if not now.affordable("move"):
        return None
    distances = _distances(now, (door.at for door in now.outlook.doors() if door.closed and not door.locked))
    if distances.feet_from(now.me.at) == FAR:
        stops = patrol_route(now.terrain.layout, now.me.at)
        distances = _distances(now, [stops[now.outlook.round * _PACE % len(stops)]])
    return _advance(now, distances)


def _distances(now: Situation, goals: Iterable[Tile]) -> DistanceField:
    return DistanceField(now.terrain.layout, frozenset(goals), now.me.size)


def _reaches(now: Situation, at: Tile, other: Token, reach: int) -> bool:
    near = feet_apart(at, now.me.size, other.at, other.size) <= reach
    return near and now.terrain.in_sight(at, other.at, other.size, now.me.size)


def _into_reach(now: Situation, marks: list[Token], reach: int, *, boldly: bool = True) -> Step | None:
    """The shortest way to the first mark that can be reached safely, or `boldly`, at all."""
    risky = None
    for move in now.affordable("move"):
        for mark in marks:
            for tile in now.outlook.destinations():
                if _reaches(now, tile, mark, reach):
                    route = now.outlook.route(tile)
                    if not route.provokes:
                        return _along(move, route)
                    risky = risky or _along(move, route)
    return risky if boldly else None


def _follow(now: Situation, distances: DistanceField, reach: int) -> Step | None:
    """Opens what is in the way, walks, or buys more feet."""
    here, doors = distances.feet_from(now.me.at), now.affordable("open")
    for means in doors:
        for field in means.option.fields:
            if ahead := [door.value for door in field.choices if distances.feet_from(tuple(door.value)) < here]:
                return means.filled({field.name: ahead[0]})
    if step := _advance(now, distances):
        return step
    if doors:
        return doors[0].filled()
    if here == FAR or not any(move.hint.reach < 10 and not move.hint.needs for move in now.means("move")):
        return None
    hurries = sorted(now.affordable("hurry"), key=lambda one: one.hint.reach)
    enough = next((one for one in hurries if one.hint.reach >= here - reach), None)
    return (enough or hurries[-1]).filled() if hurries else None


def _advance(now: Situation, distances: DistanceField) -> Step | None:
    for move in now.affordable("move"):
        if tile := distances.nearest(now.outlook.destinations(), than=now.me.at):
            return _along(move, now.outlook.route(tile))
    return None


def _along(move: HintedOption, route: Route) -> Step:
    return move.filled({field.name: route.path for field in move.option.fields if field.kind == "path"})
