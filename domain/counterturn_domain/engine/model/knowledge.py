"""What a side knows. Checks, options and views are given this, never the true state (G9)."""

from collections.abc import Container, Iterator

from msgspec.structs import replace

from counterturn_domain.engine.model.bodies import BodyPart
from counterturn_domain.engine.model.content import Sheet
from counterturn_domain.engine.model.state import Combatant, Encounter, Item, Zone
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.geometry import Tile

_UNKNOWN_SHEET = Sheet(id="?", side="?", at=(0, 0))
_IN_PLAIN_SIGHT = ("main", "off", "worn")


def side_sees(state: Encounter, side: str, other: Combatant) -> bool:
    """Whether a combatant is of this side, or is seen by somebody who is."""
    sees = state.space.sees
    return other.side == side or any(one.side == side and sees(one, other) for one in state.fighters.values())


def witnesses(state: Encounter, subject: Combatant) -> set[str]:
    """The sides that see a combatant, its own included."""
    sides, sees = {subject.side}, state.space.sees
    for one in state.fighters.values():
        if one.side not in sides and sees(one, subject):
            sides.add(one.side)
    return sides


def eyes(state: Encounter, side: str) -> tuple[Tile, ...]:
    """The tiles that a side looks out from."""
    return tuple([tile for one in state.fighters.values() if one.side == side and not one.down for tile in one.tiles])


def known(state: Encounter, side: str) -> Encounter:
    """The encounter without the creatures and things that nobody of this side sees, and without others' secrets."""
    seen = state.space.sight_of(side)
    outsides = _outsides(state.board)
    fighters = {
        who: one if one.side == side else _outside(one, outsides)
        for who, one in state.fighters.items()
        if one.side == side or (not one.hidden and any(map(seen, one.tiles)))
    }
    ground = tuple([_outside_of(item) for item in state.ground if item.at and seen(item.at)])
    turn = state.turn if state.turn in fighters else None
    zones = state.zones and tuple(_zones_known(state, side, fighters))
    return replace(state, fighters=fighters, ground=ground, turn=turn, passed=(), waiting=None, zones=zones)


def _zones_known(state: Encounter, side: str, fighters: Container[str]) -> Iterator[Zone]:
    """A side's own zones, and as much as it sees of the others, without their terms."""
    seen = state.space.sight_of(side)
    for zone in state.zones:
        if zone.side == side:
            yield zone
        elif not zone.secret and (tiles := tuple(filter(seen, zone.tiles))):
            yield Zone(zone.id, zone.condition, tiles, zone.source if zone.source in fighters else None)


@cached_on_board(most=1)
def _outsides(board: Board) -> dict[str, tuple[Combatant, Combatant]]:
    """The cache of `_outside`: by id, each combatant with its answer. Most commands leave most combatants alone."""
    return {}


def _outside(one: Combatant, outsides: dict[str, tuple[Combatant, Combatant]]) -> Combatant:
    """A combatant as other sides know it."""
    if (kept := outsides.get(one.id)) is None or kept[0] is not one:
        marks = tuple([mark for mark in one.marks if mark.public])
        gear = tuple([_outside_of(item) for item in one.gear if item.slot in _IN_PLAIN_SIGHT])
        outside = replace(one, sheet=_body_alone(one.sheet), gauges={}, marks=marks, gear=gear, initiative=None)
        kept = outsides[one.id] = one, outside
    return kept[1]


def _body_alone(sheet: Sheet) -> Sheet:
    """A sheet as other sides know it, which is by its body and no more (G41)."""
    if sheet.body == "person" and not sheet.parts:
        return _UNKNOWN_SHEET
    parts = {name: BodyPart(part.role) for name, part in sheet.parts.items()}
    return replace(_UNKNOWN_SHEET, body=sheet.body, parts=parts)


def _outside_of(item: Item) -> Item:
    return replace(item, gauges={}, coat=None) if item.gauges or item.coat else item
