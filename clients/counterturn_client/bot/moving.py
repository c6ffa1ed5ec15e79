"""Chooses where the bot moves: into reach of an enemy, to an ally who is down, or in search of enemies."""

from collections.abc import Iterable

from counterturn_client.bot.pathfinding import FAR, DistanceField
from counterturn_client.bot.situation import HintedOption, Situation, Step, feet_apart
from counterturn_client.bot.targeting import TARGET_WEIGHT
from counterturn_projections.wire.options import Route
from counterturn_projections.wire.view import Tile, Token

_PATROL_PACE = 4
"""Tiles of the patrol route a round: slow enough for anybody to keep up with."""


def close_in(now: Situation) -> Step | None:
    """Moves until its best attack reaches an enemy, and no nearer."""
    attacks = (
        [one.hint for one in now.options("attack") if now.can_pay(one.hint, when_full=True)] if now.enemies else []
    )
    aimed = [hint for hint in attacks if hint.area is None] or attacks
    if not aimed:
        return None
    me, reach = now.me, max(aimed, key=lambda hint: hint.worth).reach
    if in_reach := [one for one in now.enemies if _reaches(now, me.at, one, reach)]:
        if now.has_spent() or reach <= 5:
            return None
        # It would have attacked by now, so the rules must count the distance as longer than `feet_apart` does.
        reach = max(5, min(feet_apart(me.at, me.size, one.at, one.size) for one in in_reach) - 10)
    if not (now.affordable("move") or now.affordable("hurry") or now.affordable("open")):
        return None
    targets = sorted(
        now.enemies, key=lambda one: feet_apart(me.at, me.size, one.at, one.size) / TARGET_WEIGHT[one.health]
    )
    if step := _into_reach(now, targets, reach):
        return step
    return _follow(now, _distances(now, (one.at for one in targets)), reach)


def go_to_downed_ally(now: Situation) -> Step | None:
    """Moves to an ally who is down, if one safe move gets there with enough left to heal them."""
    downed = [one for one in now.tokens.values() if one.side == now.me.side and one.health == "down"]
    if not downed or not now.options("heal") or not (moves := now.legal("move")):
        return None
    reach = max((one.hint.reach for one in now.legal("heal") if now.can_pay(moves[0].hint, one.hint)), default=None)
    if reach is None or any(_reaches(now, now.me.at, one, reach) for one in downed):
        return None
    return _into_reach(now, downed, reach, may_provoke=False)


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
        stops = now.pathfinder.patrol_route(now.me.at)
        distances = _distances(now, [stops[now.outlook.round * _PATROL_PACE % len(stops)]])
    return _advance(now, distances)


def _distances(now: Situation, goals: Iterable[Tile]) -> DistanceField:
    return now.pathfinder.distances(frozenset(goals), now.me.size)


def _reaches(now: Situation, at: Tile, other: Token, reach: int) -> bool:
    near = feet_apart(at, now.me.size, other.at, other.size) <= reach
    return near and now.terrain.in_sight(at, other.at, other.size, now.me.size)


def _into_reach(now: Situation, targets: list[Token], reach: int, *, may_provoke: bool = True) -> Step | None:
    """The shortest move into reach of the first target that it can reach safely, or with `may_provoke`, at all."""
    risky = None
    for move in now.affordable("move"):
        for target in targets:
            for tile in now.outlook.destinations():
                if _reaches(now, tile, target, reach):
                    route = now.outlook.route(tile)
                    if not route.provokes:
                        return _along(move, route)
                    risky = risky or _along(move, route)
    return risky if may_provoke else None


def _follow(now: Situation, distances: DistanceField, reach: int) -> Step | None:
    """The next step toward a goal: opening a door in the way, walking, or paying for more movement."""
    here, doors = distances.feet_from(now.me.at), now.affordable("open")
    for opening in doors:
        for field in opening.option.fields:
            if ahead := [door.value for door in field.choices if distances.feet_from(tuple(door.value)) < here]:
                return opening.filled({field.name: ahead[0]})
    if step := _advance(now, distances):
        return step
    if doors:
        return doors[0].filled()
    if here == FAR or not any(move.hint.reach < 10 and not move.hint.needs for move in now.options("move")):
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
