"""What a side knows. Checks, options and views are given this, never the true state (G9)."""

from collections.abc import Container, Iterator

from msgspec.structs import astuple, replace

from counterturn_domain.engine.model.bodies import BodyPart
from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.model.content_cache import per_encounter, per_state
from counterturn_domain.engine.model.dungeon.memory import KnownMap, known_map
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.model.fog.apparent import apparent_board
from counterturn_domain.engine.model.fog.known_encounter import KnownEncounter, Sight
from counterturn_domain.engine.model.fog.recall import fogged_sides, recalled
from counterturn_domain.engine.model.fog.secrets import known_doors, knows_the_secrets, traps_on_open_map
from counterturn_domain.engine.model.fog.things import InSight, outside_of, things_seen
from counterturn_domain.engine.model.known_lighting import darkness_known
from counterturn_domain.engine.model.loot import Searched
from counterturn_domain.engine.model.state import Combatant, Encounter, Memory, Things, Zone
from counterturn_domain.grid.board import Board

_UNKNOWN_SHEET = Sheet(id="?", side="?", at=(0, 0))
_NO_CONTENT = Content()
_NO_MEMORIES: dict[str, Memory] = {}
_IN_PLAIN_SIGHT = ("main", "off", "worn")


def side_sees(state: Encounter, side: str, other: Combatant) -> bool:
    """Whether a combatant is of this side, or is seen by somebody who is."""
    if other.side == side:
        return True
    sees = state.space.shows
    return any(one.side == side and sees(one, other) for one in state.fighters.values())


def witnesses(state: Encounter, subject: Combatant) -> set[str]:
    """The sides that see a combatant, its own included."""
    sides, sees = {subject.side}, state.space.shows
    for one in state.fighters.values():
        if one.side not in sides and sees(one, subject):
            sides.add(one.side)
    return sides


def known(state: Encounter, side: str, *, as_players: bool = False) -> Encounter:
    """The encounter without the creatures and things that nobody of this side sees, and without others' secrets.

    Under fog, a side with players has only the map that it has explored, and the things that it remembers there (G36).
    `as_players` treats any side so, since a guest who joins it later is told its past.
    """
    if isinstance(state, KnownEncounter):
        return replace(state, fighters=_fighters_known(state, side, state.space.sight_of(side)))
    fogged = state.dungeon.fog and (as_players or side in fogged_sides(state))
    native = not as_players and knows_the_secrets(state, side)
    sources = state.fighters, *astuple(replace(state, content=_NO_CONTENT))
    told = per_state(
        state.content, (side, fogged, native), sources, lambda: _known(state, side, fogged=fogged, native=native)
    )
    return replace(told, content=state.content)


def _fighters_known(state: Encounter, side: str, seen: InSight) -> dict[str, Combatant]:
    outsides = per_encounter(state.content, _outside)
    return {
        who: one if one.side == side else _outside(one, outsides)
        for who, one in state.fighters.items()
        if one.side == side or (not one.hidden and (seen(one.at) or (one.size > 1 and any(map(seen, one.tiles)))))
    }


def _known(state: Encounter, side: str, *, fogged: bool, native: bool) -> Encounter:
    """What a side knows, less the definitions, on which it is cached."""
    space = state.space
    seen = space.sight_of(side)
    fighters = _fighters_known(state, side, seen)
    memory, board = recalled(state, side) if fogged else None, state.board if native else apparent_board(state, side)
    explored, board = known_map(board, memory.map) if memory else (None, board)
    things = memory.things if memory else things_seen(state, side, Things(), seen)
    told = replace(
        state,
        content=_NO_CONTENT,
        board=board,
        fighters=fighters,
        ground=things.ground,
        turn=state.turn if state.turn in fighters else None,
        passed=(),
        waiting=None,
        zones=(state.zones or things.zones) and tuple(_zones_known(state, side, things, fighters, explored)),
        dungeon=_with_secrets(_dungeon_known(state, side, things), state, side, board, memory, native=native),
        memories=_NO_MEMORIES,
        absent=(),
        closeness=state.closeness.among(fighters),
        dormant=state.dormant and {who: group for who, group in state.dormant.items() if who in fighters},
    )
    if explored is None:
        return told
    lookers = {who: one.at for who, one in fighters.items() if one.side == side and not one.down}
    fallen = tuple([one for one in things.fallen if one.id not in fighters])
    return KnownEncounter(*astuple(told), sight=Sight(space, explored, lookers), fallen=fallen)


def seen_from_above(state: Encounter, side: str) -> Encounter:
    """What a side knows, with every creature, the whole map and its traps added. Others' sheets stay secret."""
    chests, whole = known(state, side, as_players=True).dungeon.chests, state.dungeon
    dungeon = Dungeon(fog=whole.fog, darkness=whole.darkness, lights=whole.lights, traps=whole.traps, chests=chests)
    outsides = per_encounter(state.content, _outside)
    fighters = {who: one if one.side == side else _outside(one, outsides) for who, one in state.fighters.items()}
    return replace(state, fighters=fighters, passed=(), waiting=None, dungeon=dungeon, memories=_NO_MEMORIES, absent=())


def _dungeon_known(state: Encounter, side: str, things: Things) -> Dungeon:
    """What a side knows of the dungeon's parts, which is nothing that is not named here."""
    darkness = darkness_known(state, side)
    return Dungeon(fog=state.dungeon.fog, darkness=darkness, lights=things.lights, chests=things.chests)


def _with_secrets(
    told: Dungeon, state: Encounter, side: str, board: Board, memory: Memory | None, *, native: bool
) -> Dungeon:
    """The same with the traps that a side knows of, and the doors that its keys fit."""
    if not (state.dungeon.traps or state.dungeon.doors or (memory and memory.things.traps)):
        return told
    traps = memory.things.traps if memory else traps_on_open_map(state, side, all_found=native)
    return replace(told, traps=traps, doors=known_doors(state, side, board))


def _zones_known(
    state: Encounter, side: str, things: Things, fighters: Container[str], explored: KnownMap | None
) -> Iterator[Zone]:
    """A side's own zones, and those that it sees or remembers, with their maker if both are in sight.

    Its own end where it has not explored, since their shape would show the walls there.
    """
    for zone in (zone for zone in state.zones if zone.side == side):
        yield replace(zone, tiles=tuple([at for at in zone.tiles if at in explored.tiles])) if explored else zone
    seen = state.space.sight_of(side)
    makers = {zone.id: zone.source for zone in state.zones if zone.source in fighters and any(map(seen, zone.tiles))}
    yield from (replace(zone, source=makers.get(zone.id)) for zone in things.zones)


def _outside(one: Combatant, outsides: dict[str, tuple[Combatant, Combatant]]) -> Combatant:
    """A combatant as other sides know it. `outsides` has, by id, each combatant with its last answer."""
    if (kept := outsides.get(one.id)) is None or kept[0] is not one:
        marks = tuple([mark for mark in one.marks if mark.public])
        sheet, searched = _body_alone(one.sheet), one.mark(Searched)
        gear = tuple([outside_of(it) for it in one.gear if it.slot in _IN_PLAIN_SIGHT or it.lit or searched])
        if searched:
            sheet = replace(sheet, coins=one.sheet.coins, loot=one.sheet.loot)
        outside = replace(one, sheet=sheet, gauges={}, marks=marks, gear=gear, initiative=None)
        kept = outsides[one.id] = one, outside
    return kept[1]


def _body_alone(sheet: Sheet) -> Sheet:
    """A sheet as other sides know it, which is by its body and no more (G41)."""
    if sheet.body == "person" and not sheet.parts:
        return _UNKNOWN_SHEET
    parts = {name: BodyPart(part.role) for name, part in sheet.parts.items()}
    return replace(_UNKNOWN_SHEET, body=sheet.body, parts=parts)
