"""Chooses where the bot moves: into reach of an enemy, to an ally who is down, out of harm, or in search of enemies."""

from collections.abc import Iterable

from counterturn_client.bot.pathfinding import DETOUR, FAR, DistanceField
from counterturn_client.bot.situation import HintedOption, Placed, Situation, Step, best, feet_apart
from counterturn_client.bot.targeting import TARGET_WEIGHT
from counterturn_projections.wire.options import Hint, Route
from counterturn_projections.wire.view import Tile

_USUAL_MOVE = 30
_PATROL_PACE = 4
"""Tiles of the patrol route a round: slow enough for anybody to keep up with."""


def close_in(now: Situation) -> Step | None:
    """Moves until its best attack reaches an enemy, and no nearer."""
    if not (aimed := _useful_attacks(now)):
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
    if step := _into_reach(now, targets, reach, braves=any(now.can_pay(hint) for hint in aimed)):
        return step
    return _follow(now, _distances(now, (one.at for one in targets)), reach)


def favorite_attack(now: Situation) -> Hint | None:
    """The attack that it would most like to make, wherever the enemies are."""
    return max(_useful_attacks(now), key=lambda hint: hint.worth, default=None)


def _useful_attacks(now: Situation) -> list[Hint]:
    """Those that it can pay for on a fresh turn. Areas count only if it has no other."""
    options = now.options("attack") if now.enemies else []
    attacks = [one.hint for one in options if now.can_pay(one.hint, when_full=True) and not _is_wasted(now, one.hint)]
    return [hint for hint in attacks if hint.area is None] or attacks


def _is_wasted(now: Situation, hint: Hint) -> bool:
    """Whether an attack would gain nothing on the enemies that it reaches, as a condition that they all have."""
    gains = [gain for who, gain in hint.gains.items() if now.tokens[who].side != now.me.side]
    return bool(gains) and max(gains) <= 0


def step_clear(now: Situation) -> Step | None:
    """Steps out of a harmful zone before it attacks, if an enemy is in reach from outside too."""
    if now.me.at not in now.hazards or now.has_spent():
        return None
    reach = _usual_reach(now)
    tiles = now.outlook.destinations()
    return _out_of_harm(now, (at for at in tiles if any(_reaches(now, at, one, reach) for one in now.enemies)))


def leave_hazard(now: Situation) -> Step | None:
    """Steps out of a harmful zone once it has attacked, but not while it is only crossing one."""
    if now.me.at not in now.hazards:
        return None
    crossing = now.enemies and not any(_reaches(now, now.me.at, one, _usual_reach(now)) for one in now.enemies)
    return None if crossing else _out_of_harm(now, now.outlook.destinations())


def _usual_reach(now: Situation) -> int:
    aimed = (one.hint for one in now.options("attack") if one.hint.area is None)
    return max(aimed, key=lambda hint: hint.worth, default=Hint("attack", reach=5)).reach


def _out_of_harm(now: Situation, tiles: Iterable[Tile]) -> Step | None:
    """The move to the first of these tiles that is harmless, and that it can get to without provoking anybody."""
    ways = (now.outlook.route(tile) for tile in tiles if tile not in now.hazards)
    route, moves = next((one for one in ways if not one.provokes), None), now.affordable("move")
    return _along(moves[0], route) if route and moves else None


def ready(now: Situation) -> Step | None:
    """Readies its best attack, if no enemy is in reach and one may well be before its next turn."""
    nearest = min(map(now.away, now.enemies), default=None)
    if nearest is not None and nearest <= 5:
        return None
    likely = [one for one in now.affordable("ready") if nearest is None or nearest <= one.hint.reach + _USUAL_MOVE]
    return best((one.hint.worth, one.filled()) for one in likely)


def go_to_downed_ally(now: Situation) -> Step | None:
    """Moves to an ally who is down, if one safe move gets there with enough left to heal them."""
    downed = [one for one in now.tokens.values() if one.side == now.me.side and one.health == "down"]
    if not downed or not now.options("heal") or not (moves := now.legal("move")):
        return None
    remedies = [*now.legal("heal"), *(one for one in now.options("heal") if one.hint.needs == "move")]
    reach = max((one.hint.reach for one in remedies if now.can_pay(moves[0].hint, one.hint)), default=None)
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
    return now.pathfinder.distances(frozenset(goals), now.me.size, now.hazards)


def _reaches(now: Situation, at: Tile, other: Placed, reach: int) -> bool:
    near = feet_apart(at, now.me.size, other.at, other.size) <= reach
    return near and now.terrain.in_sight(at, other.at, other.size, now.me.size)


def _into_reach(
    now: Situation, targets: list[Placed], reach: int, *, may_provoke: bool = True, braves: bool = False
) -> Step | None:
    """The shortest move into reach of the first target that it can reach safely, or with `may_provoke`, at all.

    If it `braves` harmful zones, it takes a way through one where there is no good way round.
    """
    risky = None
    for move in now.affordable("move"):
        for target in targets:
            for tile in now.outlook.destinations():
                if _reaches(now, tile, target, reach):
                    route = now.outlook.route(tile)
                    harmful = _steps_in_harm(now, route)
                    if not (route.provokes or harmful):
                        return _along(move, route)
                    if not risky and (not harmful or (braves and _is_direct(now, route, _distances(now, [target.at])))):
                        risky = _along(move, route)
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
    strongest = max((one.hint.worth for one in now.options("attack") if one.hint.reach == reach), default=0)
    strikes = enough and any(
        now.can_pay(enough.hint, one.hint) for one in now.options("attack") if one.hint.worth >= strongest
    )
    if not strikes and here - reach <= _USUAL_MOVE and (step := ready(now)):
        return step
    return (enough or hurries[-1]).filled() if hurries else None


def _advance(now: Situation, distances: DistanceField) -> Step | None:
    for move in now.affordable("move"):
        routes = map(now.outlook.route, distances.nearer(now.outlook.destinations(), than=now.me.at))
        direct = (route for route in routes if _is_direct(now, route, distances))
        crossing = None
        for route in direct:
            if route.path[-1] not in now.hazards:
                return _along(move, route)
            crossing = crossing or route
        if crossing and (now.me.at in now.hazards or not now.has_spent()):
            return _along(move, crossing)
    return None


def _steps_in_harm(now: Situation, route: Route) -> int:
    return sum(at != now.me.at for at, _ in route.hazards)


def _is_direct(now: Situation, route: Route, distances: DistanceField) -> bool:
    """Whether a route takes no more steps through harmful zones than the best way to a goal does."""
    if not (steps := _steps_in_harm(now, route)):
        return True
    whole = route.feet + DETOUR * steps + distances.feet_from(route.path[-1])
    return whole < distances.feet_from(now.me.at) + DETOUR / 2


def _along(move: HintedOption, route: Route) -> Step:
    return move.filled({field.name: route.path for field in move.option.fields if field.kind == "path"})
