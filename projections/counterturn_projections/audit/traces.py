"""A blow: a declaration or ruling with its answers and all that came of it, over as many entries as it stayed open."""

from collections.abc import Iterator
from dataclasses import dataclass

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.model.table import Table
from counterturn_projections.audit.history import Annals, Happening, Logged


@dataclass(frozen=True)
class Blow:
    opening: Logged
    answers: list[Logged]
    """The defenses, other answers and passes that it met. An answer that strikes back is a blow of its own."""
    direct: list[Logged]
    """What the opening and those answers caused."""
    followed: list[Logged]
    """The same, with all of the blows that interrupted it or answered it."""


def find(annals: Annals, event_id: str) -> Logged:
    n, _, place = event_id.partition(".")
    happening = annals[int(n)]
    return happening, happening.events[int(place)]


def blow_of(annals: Annals, happening: Happening, event: ev.Event) -> Blow:
    """The blow that an event belongs to. One that nobody declared, such as an initiative roll, stands alone."""
    opening = happening, event
    while not _opens_a_blow(opening[1]) and (cause := opening[1].cause):
        opening = find(annals, cause)
    if not _opens_a_blow(opening[1]):
        return Blow(opening, [], [], [opening])
    followed = list(_following(annals, opening, happening.n))
    own, answers, direct = {opening[1].id}, [], []
    for logged in followed:
        if (one := logged[1]).cause in own:
            direct.append(logged)
            if isinstance(one, ev.Declared) and not _opens_a_blow(one):
                own.add(one.id)
                answers.append(logged)
    return Blow(opening, answers, direct, followed)


def _opens_a_blow(event: ev.Event) -> bool:
    if isinstance(event, ev.Declared) and isinstance(event.step, Declaration):
        return event.prompt is None or "attack" in event.step.purposes
    return isinstance(event, ev.Ruled)


def _following(annals: Annals, opening: Logged, through: int) -> Iterator[Logged]:
    """All that followed from an act, in the run of play that entry `through` belongs to, which may be undone by now."""
    first, act = opening
    table = _while_it_counted(annals, through)
    acts = {act.id}
    for n in range(first.n, table.n + 1):
        if table.undid(n):
            continue
        happening = annals[n]
        for event in happening.events:
            if event.cause in acts:
                acts.add(event.id)
                yield happening, event
        waiting = happening.after.encounter.waiting
        if not (waiting and any(one.id == act.id for frame in waiting.stack for one in frame.chain)):
            return


def _while_it_counted(annals: Annals, n: int) -> Table:
    """The table as it is, or if entry `n` has been undone, as it was before that."""
    table = annals.table
    while table.undid(n):
        table = annals[min(rewind for restored, rewind in table.undone if restored < n < rewind)].before
    return table
