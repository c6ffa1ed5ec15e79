"""Moving a combatant by one tile without a step of its own, and bumping into the hidden (G8, G9, G16)."""

from counterturn_domain.engine.events import Judged, Moved
from counterturn_domain.engine.events.combatants import Motion
from counterturn_domain.engine.mapless.closeness import carry_off
from counterturn_domain.engine.model.space import ARMS_LENGTH
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G9
from counterturn_domain.grid.geometry import Tile


def bump(play: Play, who: str, tile: Tile) -> bool:
    """Reveals the hidden enemies on a tile that `who` was about to enter, and says whether there were any (G8, G9)."""
    me = play[who]
    bumped = [one for one in play.state.space.standing_on(me, tile) if one.hidden and one.side != me.side]
    for one in bumped:
        play.flag(one.id, "hidden", False)
        play.emit(Judged(who, "bumped", G9.id, one.id))
    return bool(bumped)


def has_room(state: Encounter, one: Combatant, tile: Tile) -> bool:
    """Whether a combatant could be displaced to this tile."""
    return state.space.has_room(one, tile)


def displace(play: Play, who: str, tile: Tile, how: Motion) -> bool:
    """Moves a combatant one tile, if there is room, and says whether there was. It sets nothing off (G16)."""
    if not has_room(play.state, play[who], tile):
        return False
    if play.state.has_map:
        play.emit(Moved(who, tile, how))
    else:
        carry_off(play, who, how, ARMS_LENGTH if how == "push" else 0)
    return True
