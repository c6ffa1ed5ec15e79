"""The things on the map that a side knows of: those that it sees, and under fog, those that it remembers (G9, G36)."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from counterturn_domain.engine.model.dungeon.fallen import Fallen, Fate
from counterturn_domain.engine.model.fog.chests import chests_seen
from counterturn_domain.engine.model.fog.secrets import traps_seen
from counterturn_domain.engine.model.icons import creature_icon
from counterturn_domain.engine.model.known_lighting import lights_seen
from counterturn_domain.engine.model.state import Encounter, Item, Things, Zone
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.grid.tile_sets import TileSet

InSight = Callable[[Tile], bool]


def things_seen(state: Encounter, side: str, old: Things, seen: InSight) -> Things:
    """The things on the tiles that are seen, as they look from outside, and the `old` ones on all other tiles."""
    return Things(
        ground=_ground(state, old, seen) if state.ground or old.ground else (),
        zones=tuple(_zones(state, side, old, seen)) if state.zones or old.zones else (),
        chests=chests_seen(state, side, old.chests, seen) if state.dungeon.chests or old.chests else (),
        traps=traps_seen(state, side, old.traps, seen) if state.dungeon.traps or old.traps else (),
        fallen=old.fallen,
        lights=lights_seen(state, side, old.lights, seen) if state.dungeon.lights or old.lights else (),
    )


def with_the_fallen(state: Encounter, side: str, things: Things, seen: InSight) -> Things:
    """The same with those in sight who are down or have yielded. One that is seen to be up, or gone, is forgotten."""
    earlier = {one.id: one for one in things.fallen}
    fallen = {who: one for who, one in earlier.items() if not any(map(seen, one.tiles))}
    for who, one in state.fighters.items():
        out = one.down or one.surrendered
        if (out or who in fallen) and (one.side == side or (not one.hidden and any(map(seen, one.tiles)))):
            fallen.pop(who, None)
            if out and one.side != side:
                fate: Fate = "dead" if one.dead else "down" if one.down else "yielded"
                icon = creature_icon(one.name, one.side, one.sheet)
                fallen[who] = Fallen(who, one.name, one.side, one.at, one.size, fate, icon)
    return things if fallen == earlier else replace(things, fallen=tuple([fallen[who] for who in sorted(fallen)]))


def things_off(things: Things, tiles: TileSet) -> Things:
    """The things that are not on these tiles."""
    zones = (replace(zone, tiles=tuple([at for at in zone.tiles if at not in tiles])) for zone in things.zones)
    traps = (replace(trap, tiles=tuple([at for at in trap.tiles if at not in tiles])) for trap in things.traps)
    return Things(
        ground=tuple([item for item in things.ground if item.at and item.at not in tiles]),
        zones=tuple([zone for zone in zones if zone.tiles]),
        chests=tuple([chest for chest in things.chests if chest.at not in tiles]),
        traps=tuple([trap for trap in traps if trap.tiles]),
        fallen=tuple([one for one in things.fallen if not any(at in tiles for at in one.tiles)]),
        lights=tuple([light for light in things.lights if light.at not in tiles]),
    )


def outside_of(item: Item) -> Item:
    """An item as it looks to those who do not carry it."""
    return replace(item, gauges={}, coat=None) if item.gauges or item.coat else item


def _ground(state: Encounter, old: Things, seen: InSight) -> tuple[Item, ...]:
    """The items keep their order as they go out of sight, so that this alone is nothing new to remember."""
    in_sight = {item.id: outside_of(item) for item in state.ground if item.at and seen(item.at)}
    kept = {item.id: item for item in old.ground if item.id in in_sight or (item.at and not seen(item.at))}
    return tuple((kept | in_sight).values())


def _zones(state: Encounter, side: str, old: Things, seen: InSight) -> Iterator[Zone]:
    """Others' zones, without their terms. One that is seen to be gone from any of its tiles is gone from all."""
    in_sight = {
        zone.id: Zone(zone.id, zone.condition, tiles)
        for zone in state.zones
        if zone.side != side and not zone.secret and (tiles := tuple(sorted(filter(seen, zone.tiles))))
    }
    for zone in old.zones:
        if now := in_sight.pop(zone.id, None):
            yield replace(now, tiles=tuple(sorted({*now.tiles, *(at for at in zone.tiles if not seen(at))})))
        elif not any(map(seen, zone.tiles)):
            yield zone
    yield from in_sight.values()
