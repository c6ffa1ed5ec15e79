"""Finds the trace that an event belongs to, by following its causes through the log."""

from collections.abc import Iterator
from dataclasses import dataclass

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.model.table import Table
from counterturn_projections.audit.history import AppliedEntry, History, LoggedEvent


@dataclass(frozen=True)
class Trace:
    """A trace is a declaration or ruling with its answers and all that came of it, over one or more entries."""

    opening: LoggedEvent
    answers: list[LoggedEvent]
    """The defenses, other answers and passes that it met. An answer that strikes back is a trace of its own."""
    direct: list[LoggedEvent]
    """What the opening and those answers caused."""
    followed: list[LoggedEvent]
    """The same, with all of the traces that interrupted it or answered it."""


def find_event(history: History, event_id: str) -> LoggedEvent:
    n, _, place = event_id.partition(".")
    entry = history[int(n)]
    return entry, entry.events[int(place)]


def steps_behind(history: History, logged: LoggedEvent) -> Iterator[LoggedEvent]:
    """The declarations and rulings that an event lies within, innermost first. A step lies within itself."""
    if isinstance(logged[1], ev.Declared | ev.Ruled):
        yield logged
    while cause := logged[1].cause:
        yield (logged := find_event(history, cause))


def trace_of(history: History, entry: AppliedEntry, event: ev.Event) -> Trace:
    """The trace that an event belongs to. One that nobody declared, such as an initiative roll, stands alone."""
    opening = entry, event
    while not _opens_a_trace(opening[1]) and (cause := opening[1].cause):
        opening = find_event(history, cause)
    if not _opens_a_trace(opening[1]):
        return Trace(opening, [], [], [opening])
    followed = list(following(history, opening, entry.n))
    own, answers, direct = {opening[1].id}, [], []
    for logged in followed:
        if (one := logged[1]).cause in own:
            direct.append(logged)
            if isinstance(one, ev.Declared) and not _opens_a_trace(one):
                own.add(one.id)
                answers.append(logged)
    return Trace(opening, answers, direct, followed)


def _opens_a_trace(event: ev.Event) -> bool:
    if isinstance(event, ev.Declared) and isinstance(event.step, Declaration):
        return event.prompt is None or "attack" in event.step.purposes
    return isinstance(event, ev.Ruled)


def following(history: History, opening: LoggedEvent, through: int) -> Iterator[LoggedEvent]:
    """All that followed from a step, in the run of play that entry `through` belongs to, which may be undone by now."""
    first, cause = opening
    table = _while_it_counted(history, through)
    causes = {cause.id}
    for n in range(first.n, table.n + 1):
        if table.undid(n):
            continue
        entry = history[n]
        for event in entry.events:
            if event.cause in causes:
                causes.add(event.id)
                yield entry, event
        waiting = entry.after.encounter.waiting
        if not (waiting and any(one.id == cause.id for frame in waiting.stack for one in frame.chain)):
            return


def _while_it_counted(history: History, n: int) -> Table:
    """The table as it is, or if entry `n` has been undone, as it was before that."""
    table = history.table
    while table.undid(n):
        table = history[min(rewind for restored, rewind in table.undone if restored < n < rewind)].before
    return table
