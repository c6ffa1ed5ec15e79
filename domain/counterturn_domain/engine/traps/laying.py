"""Laying a trap, changing it, and a side's finding one or a secret door (G47, G48)."""

from msgspec.structs import replace

from counterturn_domain.engine.events import Affected, DoorDetailsSet, TrapSet
from counterturn_domain.engine.mechanics.zones import end_zone, lay_zone
from counterturn_domain.engine.model.dungeon.doors import DoorDetails
from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.engine.model.state import Zone
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G46


def set_trap(play: Play, trap: Trap, *, gone: bool = False) -> None:
    """Logs a trap as it now is, if that is news."""
    if gone or trap not in play.state.dungeon.traps:
        play.emit(TrapSet(trap, gone))
        keep_its_zone(play, trap, gone=gone)


def keep_its_zone(play: Play, trap: Trap, *, gone: bool = False) -> None:
    """Keeps a zone that is nobody's under an armed trap with a `condition`. It is secret, since the trap is shown."""
    key = f"trap {trap.id}"
    old = next((zone for zone in play.state.zones if zone.id == key), None)
    if trap.condition and trap.armed and not gone:
        new = Zone(key, trap.condition, trap.tiles, affects=trap.affects, secret=True, spares=trap.spares, fixed=True)
        if new != old:
            lay_zone(play, new)
    elif old:
        end_zone(play, old)


def find_trap(play: Play, who: str, trap: Trap, rule: str = G46.id) -> None:
    """Has a combatant find a trap for its side."""
    play.emit(Affected(who, f"finds a trap: {trap.name}", rule), "side")
    set_trap(play, replace(trap, found_by=(*trap.found_by, play[who].side)))


def find_door(play: Play, who: str, door: DoorDetails, rule: str = G46.id) -> None:
    """Has a combatant find a secret door for its side."""
    play.emit(Affected(who, f"finds a secret door at {list(door.at)}", rule), "side")
    play.emit(DoorDetailsSet(replace(door, found_by=(*door.found_by, play[who].side))))
