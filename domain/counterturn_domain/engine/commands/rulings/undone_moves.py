"""Says whose moves going back would take with it."""

from collections.abc import Iterable

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Declared, Event
from counterturn_domain.engine.model.table import Moment


def whose_moves(moments: Iterable[Moment]) -> str:
    """Who chose to do what in these entries, as in "Ada (moves, attacks) and Bram (moves)". Empty if nobody did."""
    verbs: dict[str, dict[str, None]] = {}
    for moment in moments:
        for event in moment.events:
            if (verb := _chosen(event)) and (one := moment.encounter.fighters.get(event.subject or "")):
                verbs.setdefault(one.name, {})[verb] = None
    *others, last = [f"{name} ({', '.join(done)})" for name, done in verbs.items()] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def _chosen(event: Event) -> str | None:
    if isinstance(event, Declared) and isinstance(event.step, Declaration):
        return event.step.verb if event.how in ("turn", "staging", "answer") else None
    return None
