"""Builds the replay of an encounter, entry by entry and line by line, as one seat saw it."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.declarations import Aimed
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.table import Moment
from counterturn_projections.audience import Audience
from counterturn_projections.audit.history import AppliedEntry, Viewer, other_viewers
from counterturn_projections.narration.entries import PerceivedEvent, narrate
from counterturn_projections.views.open_actions import keys_of
from counterturn_projections.views.table import view
from counterturn_projections.wire.audit import EncounterRef, Outline, ReplayEntry, ReplayLine, ReplaySlice, TurnMarker
from counterturn_projections.wire.patching import diff
from counterturn_projections.wire.view import Named, Patch, View


def outline(
    viewer: Viewer, asker: Seat, encounters: tuple[EncounterRef, ...], after: int = 0, address: str = ""
) -> Outline:
    """The replay's table of contents: its range, combatants, turns and rewinds, from entry `after` on."""
    history, table = viewer.history, viewer.history.table
    later = list(history.since(max(after + 1, table.first)))
    return Outline(
        title=table.encounter.title,
        first=table.first,
        last=table.n,
        finished=table.encounter.phase == "ended",
        disclosed=table.disclosed,
        viewer=viewer.named,
        viewers=tuple(Named(seat.id, seat.name) for seat in other_viewers(history, asker)),
        combatants=_ever_seen(viewer, later),
        landmarks=tuple(_turn_markers(viewer, later)),
        rewinds=table.undone,
        volumes=encounters,
        address=address,
    )


def _ever_seen(viewer: Viewer, entries: list[AppliedEntry]) -> tuple[Named, ...]:
    names: dict[str, str] = {}
    for entry in entries:
        audience, fighters = viewer.audience(entry), entry.after.encounter.fighters
        if any(event.subject in fighters.keys() - names and audience.perceived(event) for event in entry.events):
            told_of = (
                who for perceived in viewer.perceived_in(entry) for who in _named_in(perceived) if who in fighters
            )
            names |= {who: fighters[who].name for who in told_of}
    return tuple(Named(*pair) for pair in names.items())


def _turn_markers(viewer: Viewer, entries: list[AppliedEntry]) -> Iterator[TurnMarker]:
    for entry in entries:
        if any(isinstance(event, ev.RoundBegan | ev.TurnBegan) for event in entry.events):
            for number, perceived in enumerate(perceived for perceived in viewer.perceived_in(entry) if perceived.line):
                if isinstance(event := perceived.event, ev.RoundBegan | ev.TurnBegan):
                    name = perceived.listener.name(event.subject) if event.subject else None
                    yield TurnMarker(entry.n, number, perceived.listener.after.round, name)


def settled_view(viewer: Viewer, entry: AppliedEntry) -> View:
    """What the live table showed after an entry."""
    return view(viewer.history.system, *viewer.sees(entry))


def replay_slice(viewer: Viewer, start: int, count: int, *, views: bool = True) -> ReplaySlice:
    """Up to `count` entries from `start` on, with a patch to the view for each line."""
    history = viewer.history
    first = shown = settled_view(viewer, history[max(history[start].n - 1, history.table.first)])
    entries = []
    for entry in islice(history.since(start), count):
        narrated = [perceived for perceived in viewer.perceived_in(entry) if perceived.line]
        settled = settled_view(viewer, entry) if views else shown
        lines, stepwise = [], views and viewer.watched(entry)
        for perceived, following in zip(narrated, [*narrated[1:], None], strict=False):
            assert perceived.line is not None
            now = _view_between(viewer, perceived, following, settled) if stepwise and following else settled
            lines.append(ReplayLine(perceived.line, _named_in(perceived), diff(shown, now) if views else Patch()))
            shown = now
        entries.append(_replay_entry(viewer, entry, tuple(lines), diff(shown, settled)))
        shown = settled
    return ReplaySlice(first, tuple(entries))


def _view_between(viewer: Viewer, perceived: PerceivedEvent, following: PerceivedEvent, settled: View) -> View:
    """The view between two lines of an entry. It has no prompt, since the stored one is from before the entry.

    The pieces of its picture are those of the `settled` view, so that a walk needs one set and not one for each step.
    """
    table = following.before
    unasked = Moment(table.n, replace(table.encounter, waiting=None), None)
    midway = view(viewer.history.system, replace(table, latest=unasked), perceived.listener.audience)
    pieces = settled.explored.pieces if settled.explored else ()
    explored = midway.explored and replace(midway.explored, pieces=pieces)
    chain = tuple([one.label for one in perceived.chain])
    return replace(midway, chain=chain, acts=keys_of(perceived.chain), explored=explored)


def _named_in(perceived: PerceivedEvent) -> tuple[str, ...]:
    """The combatants that an event names, leaving out any that the audience does not see."""
    event, to = perceived.event, perceived.listener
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


def _replay_entry(viewer: Viewer, entry: AppliedEntry, lines: tuple[ReplayLine, ...], patch: Patch) -> ReplayEntry:
    history, before = viewer.history, entry.before
    told = narrate(history.system, before, entry.command, entry.events, viewer.audience(entry))
    time, commitment = entry.time.isoformat(), before.commitments.get("open", "")
    return ReplayEntry(entry.n, time, entry.hash, lines, patch, told.strides, told.reveal, commitment)
