"""Why a line happened: its chain of causes, each die, and each term."""

from collections.abc import Iterator
from itertools import count

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.steps import Rejected
from counterturn_projections.audit.annals import Happening, Viewer
from counterturn_projections.audit.citing import cite
from counterturn_projections.audit.why_not import why_not
from counterturn_projections.narration import Heard
from counterturn_projections.wire.audit import Addend, Cause, Cited, Die, Proof, Reckoning, Why


def why(viewer: Viewer, n: int, line: int) -> Why:
    spoken = [heard for heard in viewer.hears(viewer.annals[n]) if heard.line]
    if not 0 <= line < len(spoken):
        raise Rejected("malformed", f"Entry {n} has no such line.")
    heard = spoken[line]
    event = heard.event
    assert heard.line is not None
    is_act = isinstance(event, ev.Declared | ev.Ruled)
    act = event.id if is_act else event.cause
    if is_act:
        within = list(_within(viewer, event.id))
    elif act is None or isinstance(event, ev.Rolled):
        within = [(viewer.annals[n], event)]
    else:
        within = _leading_to(viewer, act, event)
    return Why(
        text=heard.line.text,
        causes=tuple(_causes(viewer, act))[::-1],
        reckonings=tuple(_reckonings(viewer, within)),
        reactions=tuple(why_not(heard, [one for _, one in within])),
    )


def _find(viewer: Viewer, event_id: str) -> tuple[Happening, ev.Event]:
    n, _, place = event_id.partition(".")
    happening = viewer.annals[int(n)]
    return happening, happening.events[int(place)]


def _course(viewer: Viewer, start: int, end: int) -> Iterator[Happening]:
    """The entries from `start` on, less those that had been undone by `end`."""
    table = viewer.annals[end].after
    return (happening for happening in viewer.annals.since(start) if not table.undid(happening.n))


def _within(viewer: Viewer, act: str) -> Iterator[tuple[Happening, ev.Event]]:
    """All that followed from an act, over as many entries as it stayed open."""
    acts, table, opening = {act}, viewer.annals.table, _find(viewer, act)[0].n
    undone_by = [rewind - 1 for restored, rewind in table.undone if restored < opening < rewind]
    for happening in _course(viewer, opening, min(undone_by, default=table.n)):
        for event in happening.events:
            if event.cause in acts:
                acts.add(event.id)
                yield happening, event
        waiting = happening.after.encounter.waiting
        if not (waiting and any(one.id == act for frame in waiting.stack for one in frame.chain)):
            return


def _leading_to(viewer: Viewer, act: str, outcome: ev.Event) -> list[tuple[Happening, ev.Event]]:
    """The events of the same act, up to an outcome."""
    found = []
    for happening in _course(viewer, _find(viewer, act)[0].n, _find(viewer, outcome.id)[0].n):
        for event in happening.events:
            if event.cause == act:
                found.append((happening, event))
            if event is outcome:
                return found
    return found


def _causes(viewer: Viewer, act: str | None) -> Iterator[Cause]:
    """Innermost first, less those that the viewer did not perceive."""
    while act is not None:
        happening, event = _find(viewer, act)
        heard = next((one for one in viewer.hears(happening) if one.event is event), None)
        if heard and heard.line:
            rule = (
                event.step.rule.id if isinstance(event, ev.Declared) and isinstance(event.step, Declaration) else GM.id
            )
            waived = event.waived if isinstance(event, ev.Declared) and heard.listener.trusted(event.who) else ()
            cited = tuple(found for one in waived if (found := _cite(heard, one)))
            time = happening.time.isoformat()
            yield Cause(happening.n, time, heard.line.text, _by(happening, heard), _cite(heard, rule), cited)
        act = event.cause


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
    sender = "the GM" if seat.role == "gm" else f"the player of {seat.name}"
    return f"{'Answered' if event.how == 'answer' else 'Declared'} by {sender}"


def _cite(heard: Heard, rule: str | None) -> Cited | None:
    return cite(heard.listener.system, heard.listener.before, rule)


def _reckonings(viewer: Viewer, within: list[tuple[Happening, ev.Event]]) -> Iterator[Reckoning]:
    wanted = {event.id for _, event in within}
    for happening in {happening.n: happening for happening, _ in within}.values():
        for heard in viewer.hears(happening):
            if heard.event.id in wanted and (reckoning := _reckoning(viewer, happening, heard)):
                yield reckoning


def _reckoning(viewer: Viewer, happening: Happening, heard: Heard) -> Reckoning | None:
    event, line, to = heard.event, heard.line, heard.listener
    gm = to.audience.side is None
    if line is None:
        return None
    terms: tuple[Term, ...] = ()
    match event:
        case ev.Rolled():
            return _roll(happening, heard, event, line.text)
        case ev.Judged() if gm or (event.target and to.trusted(event.target)):
            terms = event.against
        case ev.Harmed() if gm or (event.amount and to.trusted(event.who) and _saw_cause(viewer, heard)):
            terms = event.terms
        case ev.Judged() | ev.Harmed() | ev.Healed() | ev.Fizzled() | ev.Refused():
            pass
        case _:
            return None
    against = isinstance(event, ev.Judged)
    return Reckoning(happening.n, line.text, _cite(heard, line.rule), _addends(heard, terms), against=against)


def _saw_cause(viewer: Viewer, heard: Heard) -> bool:
    """A wound's terms name the power behind it."""
    cause = heard.event.cause
    return cause is None or heard.listener.audience.perceived(_find(viewer, cause)[1])


def _addends(heard: Heard, terms: tuple[Term, ...]) -> tuple[Addend, ...]:
    return tuple(Addend(term.label, term.value, _cite(heard, term.rule)) for term in terms)


def _roll(happening: Happening, heard: Heard, roll: ev.Rolled, text: str) -> Reckoning:
    provable = roll.chain == "open" or (roll.chain is not None and heard.listener.audience.side is None)
    numbers, dice = count(roll.first or 0), []
    for place, (sides, face) in enumerate(zip(roll.sides, roll.faces, strict=True)):
        kept = place in roll.kept
        dice.append(Die(sides, face, "kept" if kept else roll.source, next(numbers) if provable and not kept else None))
    keys = (event.revealed for event in happening.events if isinstance(event, ev.Keyed) and event.chain == roll.chain)
    proof = None
    if provable and roll.chain and (key := next(keys, None)):
        proof = Proof(happening.before.commitments[roll.chain], key, happening.command.nonce)
    if not heard.listener.trusted(roll.who):
        return Reckoning(happening.n, text, dice=tuple(dice), proof=proof)
    thrown = Addend(roll.dice, roll.total - sum(term.value for term in roll.terms), None)
    lucks = tuple(Term(f"{one.label} ({'lucky' if one.value > 0 else 'unlucky'})", 0, one.rule) for one in roll.lucks)
    return Reckoning(happening.n, text, None, (thrown, *_addends(heard, roll.terms + lucks)), tuple(dice), proof)
