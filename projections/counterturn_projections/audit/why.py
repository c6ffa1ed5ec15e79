"""Explains why a line happened, by its whole trace: the causes, answers, dice, terms and reactions."""

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.rulebook import GM
from counterturn_projections.audit.breakdowns import breakdown
from counterturn_projections.audit.citations import cite_for
from counterturn_projections.audit.history import AppliedEntry, LoggedEvent, Viewer
from counterturn_projections.audit.traces import Trace, steps_behind, trace_of
from counterturn_projections.audit.why_not import why_not
from counterturn_projections.narration.entries import PerceivedEvent
from counterturn_projections.wire.audit import Cause, Why


def why(viewer: Viewer, n: int, which: str | int) -> Why:
    """Explains a line of entry `n`. `which` is its event's name, or its number among this viewer's lines."""
    history, table = viewer.history, viewer.history.table
    entry = history[n]
    lines = [(perceived.line, perceived.event) for perceived in viewer.perceived_in(entry) if perceived.line]
    named = (pair for number, pair in enumerate(lines) if which in (number, pair[0].event))
    if (found := next(named, None)) is None:
        raise Rejected("malformed", f"Entry {n} has no such line for this seat.")
    line, event = found
    trace = trace_of(history, entry, event)
    led_to_it = list(steps_behind(history, (entry, event)))[::-1]
    breakdowns = (breakdown(viewer, *one) for one in viewer.among(trace.followed))
    return Why(
        text=line.text,
        causes=_causes(viewer, led_to_it),
        reckonings=tuple(one for one in breakdowns if one),
        reactions=tuple(why_not(viewer, trace)),
        answers=_causes(viewer, _met_with(trace)),
        event=line.event,
        undone=table.undid(n) and not line.lasting,
        contestable=n > table.first and not table.undid(n),
    )


def _met_with(trace: Trace) -> list[LoggedEvent]:
    """Its answers, and the abilities that it set off. Those have traces of their own, but may have changed this one."""
    answers = {event.id for _, event in trace.answers}
    return [
        (entry, event)
        for entry, event in trace.direct
        if event.id in answers or (isinstance(event, ev.Declared) and isinstance(event.step, Invoke))
    ]


def _causes(viewer: Viewer, steps: list[LoggedEvent]) -> tuple[Cause, ...]:
    causes = []
    for entry, perceived in viewer.among(steps):
        if line := perceived.line:
            event, time = perceived.event, entry.time.isoformat()
            declared = event if isinstance(event, ev.Declared) else None
            rule = declared.step.rule.id if declared and isinstance(declared.step, Declaration) else GM.id
            waived = declared.waived if declared and perceived.listener.trusted(declared.who) else ()
            cited = tuple(found for one in waived if (found := cite_for(perceived, one)))
            by = _by(entry, perceived)
            causes.append(Cause(entry.n, time, line.text, by, cite_for(perceived, rule), cited, line.event))
    return tuple(causes)


def _by(entry: AppliedEntry, perceived: PerceivedEvent) -> str:
    event = perceived.event
    if not isinstance(event, ev.Declared):
        return "Ruled by the GM"
    if event.how == "readied":
        return "Fired from a readied action"
    if event.how == "automatic":
        return "Set off by itself"
    if not perceived.listener.trusted(event.who):
        return "Declared by the other side"
    if event.how == "order":
        return "Answered by a standing order"
    if entry.command.bot:
        return "Chosen by the bot"
    seat = entry.before.seats[entry.command.seat]
    sender = "the GM" if seat.role == "gm" else f"the player of {perceived.listener.name(event.who)}"
    return f"{'Answered' if event.how == 'answer' else 'Declared'} by {sender}"
