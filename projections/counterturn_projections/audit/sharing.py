"""Gathers one exchange to pass on. Whoever asks, it holds only what spectators were told."""

from itertools import groupby

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.seats import SPECTATOR, Seat
from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.audit.history import AppliedEntry, History, LoggedEvent, Viewer, other_viewers
from counterturn_projections.audit.replay import settled_view
from counterturn_projections.audit.traces import following, steps_behind
from counterturn_projections.wire.recap import SharedMoment
from counterturn_projections.wire.view import Named

OTHER_SIDE = "Spectators see what the party sees, so only the party's seats and the GM can share this."
_NO_PART = ("turn", "chat", "contest", "rewind")


def shared_moment(viewer: Viewer, asker: Seat, n: int, name: str) -> SharedMoment | None:
    """The whole exchange around a viewer's line of entry `n`, or None if spectators saw none of it.

    `name` is the line's `event`. A seat that was not with the party then is refused, or it would learn what they knew.
    """
    history, spectator = viewer.history, Viewer(viewer.history, SPECTATOR)
    entry = history[n]
    named = (one.event for one in viewer.perceived_in(entry) if one.line and one.line.event == name)
    if (event := next(named, None)) is None:
        raise Rejected("malformed", f"Entry {n} has no such line for this seat.")
    sees_any = bool(other_viewers(history, asker))
    events = _exchange(history, (entry, event))
    told = [(at, one, one.line) for at, one in spectator.among(events) if one.line and one.line.kind not in _NO_PART]
    if not sees_any and any(viewer.audience(at).side != PARTY for at in (entry, *(at for at, _, _ in told))):
        raise Rejected("forbidden", OTHER_SIDE)
    if not told:
        return None
    last = told[-1][0]
    names = {who: one.listener.name(who) for _, one, line in told for who in (line.who, *line.whom) if who}
    return SharedMoment(
        entry=last.n,
        round=told[0][1].listener.after.round,
        lines=tuple(line for _, _, line in told),
        names=tuple(Named(*pair) for pair in names.items()),
        view=settled_view(spectator, last),
        viewer=SPECTATOR.id if sees_any else asker.id,
        undone=history.table.undid(last.n),
        amended=any(map(_amends, {at.n: at for at, _, _ in told}.values())),
    )


def _exchange(history: History, logged: LoggedEvent) -> list[LoggedEvent]:
    """The outermost declaration around an event, or else its ruling, with all that followed from that."""
    entry, event = logged
    steps = list(steps_behind(history, logged))
    if opening := ([step for step in steps if isinstance(step[1], ev.Declared)] or steps)[-1:]:
        return [*opening, *following(history, opening[0], entry.n)]
    # What nobody declared, such as a burn as a turn begins, goes with its neighbors in that turn.
    runs = groupby(entry.events, key=lambda one: one.cause is None and not isinstance(one, ev.TurnBegan | ev.Declared))
    together = (list(run) for _, run in runs)
    return [(entry, one) for one in next(run for run in together if event in run)]


def _amends(entry: AppliedEntry) -> bool:
    return any(isinstance(event, ev.Rewound) and event.keeps_dice and not event.interjected for event in entry.events)
