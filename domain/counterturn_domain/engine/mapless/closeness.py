"""How closeness follows from the blows that are traded and from being moved, with no map (G58)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.events import CloseSet, Moved, SpotsSet
from counterturn_domain.engine.events.combatants import Motion
from counterturn_domain.engine.model.closeness import Listing, Spot
from counterturn_domain.engine.model.mapless_space import spot_of
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.grid.geometry import Tile


def new_spot(play: Play, further: int = 0) -> Tile:
    """A spot that nothing has had, which is named after the next event. That can name one `further` spot too."""
    return spot_of(play.table.n, 2 * len(play.events) + further)


def close_to(state: Encounter, who: str) -> list[Combatant]:
    """Those who are known to be close to a combatant."""
    return [state.fighters[other] for other in state.closeness.of(who) if other in state.fighters]


def close_enemies(state: Encounter, one: Combatant) -> list[str]:
    """The enemies that a combatant is fighting hand to hand."""
    return [other.id for other in close_to(state, one.id) if other.side != one.side and not other.down]


def supposing_close(state: Encounter, who: str, other: str) -> Encounter:
    """The encounter as it would be if two were close. On a map, that is as it is."""
    if state.has_map or who == other or other in state.closeness.of(who):
        return state
    return replace(state, closeness=state.closeness.with_close(who, (*state.closeness.of(who), other)))


def set_close(play: Play, who: str, other: str, *, close: bool = True) -> None:
    """Makes two combatants close, or parts them. It changes nobody else."""
    if (other in (near := play.state.closeness.of(who))) != close:
        set_all_close(play, who, (*near, other) if close else (one for one in near if one != other))


def set_all_close(play: Play, who: str, others: Iterable[str]) -> None:
    """Makes a combatant close to just these."""
    listed = tuple(dict.fromkeys(one for one in others if one != who and one in play.state.fighters))
    if set(listed) != set(play.state.closeness.of(who)):
        play.emit(CloseSet(who, listed))


def close_in(play: Play, who: str, other: str) -> None:
    """Makes two close. If they are enemies, each is also close to its allies who are fighting the other.

    One who is hidden brings no others together, since that would give it away (G9).
    """
    if who == other or other in play.state.closeness.of(who):
        return
    for one, foe in ((play[who], play[other]), (play[other], play[who])):
        allies = [it.id for it in close_to(play.state, foe.id) if it.side == one.side != foe.side and not foe.hidden]
        set_all_close(play, one.id, (*play.state.closeness.of(one.id), foe.id, *allies))


def carry_off(play: Play, who: str, how: Motion, feet: int = 0) -> None:
    """Moves a combatant by something other than its own steps. It is then close to nobody, and in no zone."""
    play.emit(Moved(who, new_spot(play), how, feet))
    set_all_close(play, who, ())


def tell_shove(play: Play, who: str, other: str, feet: int, *, away: bool) -> None:
    """Pushes a combatant away from another, or pulls it nearer. A pull does not part those two."""
    stays = not away and other in play.state.closeness.of(who)
    if feet:
        carry_off(play, who, "pushed" if away else "pulled", feet)
    if stays:
        set_close(play, who, other)


def trade_places(play: Play, one: str, other: str) -> None:
    """Has each of two be close to those whom the other was close to."""
    close, swapped = play.state.closeness, {one: other, other: one}
    for who, was in swapped.items():
        set_all_close(play, who, (swapped.get(it, it) for it in close.of(was)))


def note_spots(play: Play, spots: tuple[Spot, ...] = (), listings: tuple[Listing, ...] = ()) -> None:
    """Adds to those of what is in progress. With nothing in progress, it forgets the earlier ones."""
    kept = play.state.closeness
    if not play.stack and len(play.chain) <= 1:
        kept = replace(kept, spots=(), listings=())
    play.emit(SpotsSet((*kept.spots, *spots), (*kept.listings, *listings)))
