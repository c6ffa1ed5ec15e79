"""Builds what a view says of conditions: their stacks and durations, and the ground that zones and auras cover."""

from collections.abc import Iterable, Iterator

from counterturn_domain.engine.model.bearing import Borne, bears, condition_of
from counterturn_domain.engine.model.conditions import Condition, ConditionMark, Implied
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark, Until, Zone
from counterturn_projections.audience import Audience
from counterturn_projections.wire.view import Bearing, Strip, Tile, ZoneView

_ORIGINS = {"trait": "a trait", "gear": "from gear", "aura": "from an aura", "zone": "from the ground", "included": ""}
_INNATE = ("trait", "gear", "included")


def bearings(seen: Encounter, one: Combatant) -> tuple[Bearing, ...]:
    """Each of a combatant's conditions of which there is more to say than its name."""
    told = (_bearing(seen, one, borne) for borne in bears(seen, one))
    return tuple(it for it in told if it != Bearing(it.condition))


def _bearing(seen: Encounter, one: Combatant, borne: Borne) -> Bearing:
    lasts = dict.fromkeys(filter(None, (", ".join(_limits(seen, one, mark)) for mark in borne.marks)))
    innate = borne.secret and all(isinstance(mark, Implied) and mark.origin in _INNATE for mark in borne.marks)
    return Bearing(borne.id, borne.stacks, "; ".join(lasts), borne.secret, innate)


def has_limits(mark: Mark) -> bool:
    """Whether it is a condition whose end is told by naming somebody, or by counting turns."""
    if isinstance(mark, Condition) and (mark.holder or mark.repeat):
        return True
    return isinstance(mark, ConditionMark) and bool(mark.until or mark.limits)


def _limits(seen: Encounter, one: Combatant, mark: ConditionMark) -> Iterator[str]:
    if isinstance(mark, Implied) and _ORIGINS[mark.origin]:
        yield _ORIGINS[mark.origin]
    if mark.until:
        yield _until(seen, mark.until)
    if isinstance(mark, Condition):
        if mark.holder in seen.fighters:
            yield f"held by {seen.fighters[mark.holder].name}"
        if mark.repeat:
            yield f"until {one.name} passes a check"
    if mark.limits and mark.limits.sustained and mark.source in seen.fighters:
        yield f"sustained by {seen.fighters[mark.source].name}"


def _until(seen: Encounter, until: Until) -> str:
    if until.edge == "round_end":
        return f"until round {until.count} ends"
    counted = seen.fighters.get(until.who or "")
    if counted is None:
        return "for a while"
    ahead, edge = until.count - counted.turns, "starts" if until.edge == "turn_start" else "ends"
    if ahead > 1:
        return f"for {ahead} more of {counted.name}'s turns"
    return f"until {counted.name}'s {'next ' * (ahead == 1)}turn {edge}"


def zone_views(seen: Encounter, radiating: Iterable[Combatant], audience: Audience) -> tuple[ZoneView, ...]:
    """The zones that the audience knows of, and the auras of these combatants."""
    zones = [_zone_view(seen, zone) for zone in seen.zones if not zone.fixed]
    for one in radiating:
        names = () if one.down else dict.fromkeys([mark.name for mark in one.all(ConditionMark)])
        for aura in filter(None, [condition_of(seen.content, name).aura for name in names]):
            if condition_of(seen.content, aura.condition).secret and not audience.trusted_by(one):
                continue
            near = seen.space.tiles_within(one, aura.size)
            inside = () if seen.has_map else tuple(_in_aura(seen, one, aura.size))
            zones.append(ZoneView(aura.condition, one.side, _strips(filter(seen.board.is_floor, near)), one.id, inside))
    return tuple(zones)


def _zone_view(seen: Encounter, zone: Zone) -> ZoneView:
    if seen.has_map:
        return ZoneView(zone.condition, zone.side, _strips(zone.tiles))
    inside = tuple([who for who, one in seen.fighters.items() if zone.covers(one.tiles)])
    return ZoneView(zone.condition, zone.side, (), inside=inside)


def _in_aura(seen: Encounter, bearer: Combatant, feet: int) -> Iterable[str]:
    within = seen.space.within
    return (who for who, one in seen.fighters.items() if who != bearer.id and within(bearer, one, feet))


def _strips(tiles: Iterable[Tile]) -> tuple[Strip, ...]:
    strips: list[Strip] = []
    for y, x in sorted({(y, x) for x, y in tiles}):
        if strips and strips[-1][1] == y and strips[-1][0] + strips[-1][2] == x:
            strips[-1] = (strips[-1][0], y, strips[-1][2] + 1)
        else:
            strips.append((x, y, 1))
    return tuple(strips)
