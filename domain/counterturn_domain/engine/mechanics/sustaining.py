"""What a combatant sustains, and the end of that (G13)."""

from collections.abc import Iterator

from counterturn_domain.engine.mechanics.unused_marks import lose
from counterturn_domain.engine.mechanics.zones import end_zone
from counterturn_domain.engine.model.conditions import Sourced
from counterturn_domain.engine.model.state import Encounter, Zone
from counterturn_domain.engine.play import Play


def sustained_by(state: Encounter, who: str) -> Iterator[Sourced | Zone]:
    """The marks and the zones that last only while this combatant sustains them."""
    marks = (mark for one in state.fighters.values() for mark in one.marks)
    yield from (mark for mark in marks if isinstance(mark, Sourced) and _is_sustained(mark, who))
    yield from (zone for zone in state.zones if _is_sustained(zone, who))


def sustainers(state: Encounter) -> set[str]:
    """All who sustain a mark or a zone."""
    marks = [mark for one in state.fighters.values() for mark in one.marks if isinstance(mark, Sourced)]
    things: list[Sourced | Zone] = [*marks, *state.zones]
    return {it.source for it in things if it.source and _is_sustained(it, it.source)}


def stop_sustaining(play: Play, who: str, *, but: str | None = None) -> None:
    """Ends all that a combatant sustains, except for what comes from the declaration with this id."""
    for one in play.state.fighters.values():
        for mark in one.all(Sourced):
            if _is_sustained(mark, who, but):
                lose(play, one.id, mark, "because it is no longer sustained")
    for zone in play.state.zones:
        if _is_sustained(zone, who, but):
            end_zone(play, zone)


def _is_sustained(thing: Sourced | Zone, who: str, but: str | None = None) -> bool:
    return thing.source == who and thing.limits is not None and thing.limits.sustained not in (None, but)
