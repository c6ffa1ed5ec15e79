"""Sums up a fight for one viewer: who won, the turning point, and each character's best moment."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from math import tanh

from counterturn_domain.engine.model.content import PARTY
from counterturn_projections.audit.feats import Action, actions_in, best_moments
from counterturn_projections.audit.fights import Change, Course, course_of, fights_in
from counterturn_projections.audit.history import AppliedEntry, Viewer
from counterturn_projections.views.combatants import icon_of
from counterturn_projections.wire.recap import Participant, Recap

_ON_HEALTH = ("harm", "heal", "fall", "rise")
_STEEPNESS = 2
"""A change in the lead counts in full while the sides are level, and for under half once one is ahead by a half."""


def recaps(viewer: Viewer, most: int | None = None) -> tuple[Recap, ...]:
    """Those of an encounter's latest fights, earliest first.

    One that the GM has not ended counts once the viewer has seen every side but one beaten.
    """
    found = (_recap(viewer, fight) for fight in reversed(list(fights_in(viewer.history))))
    return tuple(islice(filter(None, found), most))[::-1]


def _recap(viewer: Viewer, fight: Sequence[AppliedEntry]) -> Recap | None:
    course, last = course_of(viewer, fight), fight[-1].n
    winner = course.winner()
    if fight[-1].after.encounter.phase == "fighting":
        if not (winner and course.changes and len(course.standing()) == 1):
            return None
        last = course.changes[-1].entry
    told = ((one.listener.after.round, one.line) for entry in fight for one in viewer.perceived_in(entry) if one.line)
    actions = actions_in((max(round, 1), line) for round, line in told)
    sides = {who: it.one.side for who, it in course.last.items()}
    own = viewer.sees(fight[-1])[1].side or PARTY
    side = own if own in sides.values() else min(sides.values(), default=own)
    best = best_moments(actions, sides)
    participants = []
    for who, sighting in course.last.items():
        one = sighting.one
        is_character = one.side in (PARTY, side) and not sighting.summoned
        looks = one.name, one.side, icon_of(one), one.sheet.picture
        participants.append(
            Participant(who, *looks, sighting.fate, is_character, best.get(who) if is_character else None)
        )
    turned_at, turning_point = _turning_point(course, actions, winner, side)
    return Recap(
        fight=fight[0].after.encounter.fights_over + 1,
        last=last,
        rounds=_rounds(fight, actions, last),
        winner=winner,
        participants=tuple(participants),
        turning_point=turning_point.highlight() if turning_point else None,
        side=side,
        lead=tuple(round(100 * lead) for lead in course.leads(side)),
        turned_at=turned_at,
    )


def _rounds(fight: Sequence[AppliedEntry], actions: list[Action], last: int) -> int:
    """How many rounds were fought. One that the last entry only began is not counted."""
    begun = (entry.after.encounter.round for entry in fight if entry.n < last)
    return max((1, *begun, *(action.round for action in actions if action.lines[0].entry == last)))


def _turning_point(course: Course, actions: list[Action], winner: str | None, side: str) -> tuple[int, Action | None]:
    """The action that turned the fight, and how many of the course's changes had come by its end.

    If the winners were ever behind, it is the one that put them ahead for good. Otherwise it is the one that gained
    them most, short of the last. With no winner, it is the one that changed most.
    """
    leads, causes = course.leads(winner or side), _causes(course.changes, actions)
    gains: defaultdict[Action, float] = defaultdict(float)
    ends: dict[Action, int] = {}
    for place, action in enumerate(causes, 1):
        if action:
            gains[action] += tanh(_STEEPNESS * leads[place]) - tanh(_STEEPNESS * leads[place - 1])
            ends[action] = place
    if not gains:
        return 0, None
    helped = [action for action, gain in gains.items() if gain > 0]
    if not (winner and helped):
        chosen = max(gains, key=lambda action: round(abs(gains[action]), 6))
        return ends[chosen], chosen
    last_level = max((place for place, lead in enumerate(leads) if lead <= 0), default=0)
    overtaking = [action for action in helped if ends[action] > last_level] if min(leads) < 0 else []
    chosen = overtaking[0] if overtaking else max(helped[:-1] or helped, key=lambda action: round(gains[action], 6))
    return ends[chosen], chosen


def _causes(changes: list[Change], actions: list[Action]) -> list[Action | None]:
    """For each change, the action that brought it about, if the viewer was told of one."""
    felt = {(line.entry, line.who): action for action in actions for line in action.lines if line.deed in _ON_HEALTH}
    return [felt.get((change.entry, change.who)) for change in changes]
