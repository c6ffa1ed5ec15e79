"""Ground whose occupants bear a condition: laying it, ending it and stepping into it (G13)."""

from msgspec.structs import replace

from counterturn_domain.engine.events import Scope
from counterturn_domain.engine.events.zones import ZoneSet
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.model.bearing import bears
from counterturn_domain.engine.model.conditions import Implied
from counterturn_domain.engine.model.state import Combatant, Encounter, Zone
from counterturn_domain.engine.play import Play
from counterturn_domain.grid.geometry import Tile

MOST_ZONES = 100
"""The most zones in one encounter, besides the ground of traps. The oldest gives way to one more."""


def lay_zone(play: Play, zone: Zone) -> None:
    made = [old for old in play.state.zones if not old.fixed]
    if len(made) >= MOST_ZONES and not zone.fixed:
        end_zone(play, made[0])
    play.emit(ZoneSet(zone), _told(play.state, zone))


def end_zone(play: Play, zone: Zone) -> None:
    play.emit(ZoneSet(zone, gone=True), _told(play.state, zone))


def _told(state: Encounter, zone: Zone) -> Scope:
    return "gm" if zone.source not in state.fighters else "side" if zone.secret else "sight"


class ExpireZone(Frame, tag="expire_zone"):
    """Ends a zone whose duration is up, unless it is gone already."""

    essential = True

    zone: str

    def run(self, play: Play) -> Frames:
        for zone in play.state.zones:
            if zone.id == self.zone:
                end_zone(play, zone)
        return ()


def entered(state: Encounter, one: Combatant, start: Tile) -> list[Implied]:
    """The conditions of the zones and auras that a step from `start` has just taken a combatant into."""
    before = replace(one, at=start)
    return [mark for mark in one.all(Implied) if mark.origin in ("zone", "aura") and not _reached(state, mark, before)]


def _reached(state: Encounter, mark: Implied, one: Combatant) -> bool:
    if mark.origin == "zone":
        return any(zone.id == mark.zone and zone.covers(one.tiles) for zone in state.zones)
    carrier = state.fighters.get(mark.source or "")
    if carrier is None or carrier.id == one.id:
        return True
    auras = [borne.definition.aura for borne in bears(state, carrier)]
    return any(aura and aura.condition == mark.name and state.space.within(carrier, one, aura.size) for aura in auras)
