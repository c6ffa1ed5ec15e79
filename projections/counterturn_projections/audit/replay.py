"""An encounter, entry by entry and line by line, as one seat saw it."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.declarations import Aimed
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.table import Moment
from counterturn_projections.audience import Audience
from counterturn_projections.audit.history import Happening, Viewer, others
from counterturn_projections.narration.entries import Heard, tell
from counterturn_projections.views.table import view
from counterturn_projections.wire.audit import Beat, Chapter, Landmark, Outline, Reel, Volume
from counterturn_projections.wire.patching import diff
from counterturn_projections.wire.view import Named, Patch, View


def outline(viewer: Viewer, asker: Seat, volumes: tuple[Volume, ...], after: int = 0, address: str = "") -> Outline:
    annals, table = viewer.annals, viewer.annals.table
    later = list(annals.since(max(after + 1, table.first)))
    return Outline(
        title=table.encounter.title,
        first=table.first,
        last=table.n,
        finished=table.encounter.phase == "ended",
        disclosed=table.disclosed,
        viewer=viewer.named,
        viewers=tuple(Named(seat.id, seat.name) for seat in others(annals, asker)),
        combatants=_ever_seen(viewer, later),
        landmarks=tuple(_landmarks(viewer, later)),
        rewinds=table.undone,
        volumes=volumes,
        address=address,
    )


def _ever_seen(viewer: Viewer, happenings: list[Happening]) -> tuple[Named, ...]:
    names: dict[str, str] = {}
    for happening in happenings:
        audience, fighters = viewer.audience(happening), happening.after.encounter.fighters
        if any(event.subject in fighters.keys() - names and audience.perceived(event) for event in happening.events):
            told_of = (who for heard in viewer.hears(happening) for who in _named_in(heard) if who in fighters)
            names |= {who: fighters[who].name for who in told_of}
    return tuple(Named(*pair) for pair in names.items())


def _landmarks(viewer: Viewer, happenings: list[Happening]) -> Iterator[Landmark]:
    for happening in happenings:
        if any(isinstance(event, ev.RoundBegan | ev.TurnBegan) for event in happening.events):
            for number, heard in enumerate(heard for heard in viewer.hears(happening) if heard.line):
                if isinstance(event := heard.event, ev.RoundBegan | ev.TurnBegan):
                    name = heard.listener.name(event.subject) if event.subject else None
                    yield Landmark(happening.n, number, heard.listener.after.round, name)


def settled_view(viewer: Viewer, happening: Happening) -> View:
    """What the live table showed after an entry."""
    return view(viewer.annals.system, *viewer.sees(happening))


def reel(viewer: Viewer, start: int, count: int, *, views: bool = True) -> Reel:
    annals = viewer.annals
    first = shown = settled_view(viewer, annals[max(annals[start].n - 1, annals.table.first)])
    chapters = []
    for happening in islice(annals.since(start), count):
        spoken = [heard for heard in viewer.hears(happening) if heard.line]
        settled = settled_view(viewer, happening) if views else shown
        beats, stepwise = [], views and viewer.watched(happening)
        for heard, following in zip(spoken, [*spoken[1:], None], strict=False):
            assert heard.line is not None
            now = _midway(viewer, heard, following) if stepwise and following else settled
            beats.append(Beat(heard.line, _named_in(heard), diff(shown, now) if views else Patch()))
            shown = now
        chapters.append(_chapter(viewer, happening, tuple(beats), diff(shown, settled)))
        shown = settled
    return Reel(first, tuple(chapters))


def _midway(viewer: Viewer, heard: Heard, following: Heard) -> View:
    """Within an entry nobody is being asked: the stored prompt is the one from before it."""
    table = following.before
    unasked = Moment(table.n, replace(table.encounter, waiting=None), None)
    midway = view(viewer.annals.system, replace(table, latest=unasked), heard.listener.audience)
    return replace(midway, chain=heard.chain)


def _named_in(heard: Heard) -> tuple[str, ...]:
    """An event can be perceived while somebody in it is not seen."""
    event, to = heard.event, heard.listener
    named = [event.subject]
    match event:
        case ev.Judged():
            named.append(event.target)
        case ev.Declared(step=Aimed(target=target)):
            named.append(target)
        case ev.Refused():
            named.append(event.who)
    present = (who for who in dict.fromkeys(named) if who)
    return tuple(who for who in present if any(_in_sight(to.audience, state, who) for state in (to.after, to.before)))


def _in_sight(audience: Audience, state: Encounter, who: str) -> bool:
    return who in state.fighters and audience.sees(state, state.fighters[who])


def _chapter(viewer: Viewer, happening: Happening, beats: tuple[Beat, ...], patch: Patch) -> Chapter:
    annals, before = viewer.annals, happening.before
    told = tell(annals.system, before, happening.command, happening.events, viewer.audience(happening))
    time, commitment = happening.time.isoformat(), before.commitments.get("open", "")
    return Chapter(happening.n, time, happening.hash, beats, patch, told.strides, told.reveal, commitment)
