"""Why a line happened. Every line of a blow gets the whole blow: its causes, answers, dice, terms and reactions."""

from collections.abc import Iterator

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.rulebook import GM
from counterturn_projections.audit.breakdowns import reckoning
from counterturn_projections.audit.citations import cite_for
from counterturn_projections.audit.history import Happening, Logged, Viewer
from counterturn_projections.audit.traces import blow_of, find
from counterturn_projections.audit.why_not import why_not
from counterturn_projections.narration.entries import Heard
from counterturn_projections.wire.audit import Cause, Why


def why(viewer: Viewer, n: int, which: str | int) -> Why:
    """`which` is the name of the line's event, or the line's number among those that this viewer is told."""
    annals, table = viewer.annals, viewer.annals.table
    happening = annals[n]
    lines = [(heard.line, heard.event) for heard in viewer.hears(happening) if heard.line]
    named = (pair for number, pair in enumerate(lines) if which in (number, pair[0].event))
    if (found := next(named, None)) is None:
        raise Rejected("malformed", f"Entry {n} has no such line for this seat.")
    line, event = found
    blow = blow_of(annals, happening, event)
    led_to_it = list(_acts_behind(viewer, (happening, event)))[::-1]
    reckonings = (reckoning(viewer, *one) for one in viewer.among(blow.followed))
    return Why(
        text=line.text,
        causes=_causes(viewer, led_to_it),
        reckonings=tuple(one for one in reckonings if one),
        reactions=tuple(why_not(viewer, blow)),
        answers=_causes(viewer, blow.answers),
        event=line.event,
        undone=table.undid(n) and not line.lasting,
        contestable=n > table.first and not table.undid(n),
    )


def _acts_behind(viewer: Viewer, logged: Logged) -> Iterator[Logged]:
    """The declarations and rulings that an event lies within, innermost first. An act lies within itself."""
    if isinstance(logged[1], ev.Declared | ev.Ruled):
        yield logged
    while cause := logged[1].cause:
        yield (logged := find(viewer.annals, cause))


def _causes(viewer: Viewer, acts: list[Logged]) -> tuple[Cause, ...]:
    causes = []
    for happening, heard in viewer.among(acts):
        if line := heard.line:
            event, time = heard.event, happening.time.isoformat()
            declared = event if isinstance(event, ev.Declared) else None
            rule = declared.step.rule.id if declared and isinstance(declared.step, Declaration) else GM.id
            waived = declared.waived if declared and heard.listener.trusted(declared.who) else ()
            cited = tuple(found for one in waived if (found := cite_for(heard, one)))
            by = _by(happening, heard)
            causes.append(Cause(happening.n, time, line.text, by, cite_for(heard, rule), cited, line.event))
    return tuple(causes)


def _by(happening: Happening, heard: Heard) -> str:
    event = heard.event
    if not isinstance(event, ev.Declared):
        return "Ruled by the GM"
    if event.how == "readied":
        return "Fired from a readied action"
    if not heard.listener.trusted(event.who):
        return "Declared by the other side"
    if event.how == "order":
        return "Answered by a standing order"
    if happening.command.bot:
        return "Chosen by the bot"
    seat = happening.before.seats[happening.command.seat]
    sender = "the GM" if seat.role == "gm" else f"the player of {heard.listener.name(event.who)}"
    return f"{'Answered' if event.how == 'answer' else 'Declared'} by {sender}"
