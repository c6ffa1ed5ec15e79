"""Breaks a line down into its dice and terms, as far as the viewer may know them, and says what is withheld."""

from itertools import count

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.mechanics.rolls import total
from counterturn_domain.engine.rule import Term
from counterturn_projections.audit.citations import cite_for
from counterturn_projections.audit.history import AppliedEntry, Viewer
from counterturn_projections.audit.traces import find_event
from counterturn_projections.narration.entries import PerceivedEvent
from counterturn_projections.wire.audit import Addend, Breakdown, Die, Proof
from counterturn_projections.wire.story import Line


def breakdown(viewer: Viewer, entry: AppliedEntry, perceived: PerceivedEvent) -> Breakdown | None:
    """The arithmetic behind one line, or None if it has no arithmetic and no rule behind it."""
    event, line = perceived.event, perceived.line
    if line is None:
        return None
    terms: tuple[Term, ...] = ()
    withheld = ""
    match event:
        case ev.Rolled():
            return _roll(entry, perceived, event, line)
        case ev.Judged():
            terms, withheld = _score_to_beat(perceived, event)
        case ev.Harmed():
            terms, withheld = _damage(viewer, perceived, event)
        case ev.Healed() if not perceived.listener.trusted(event.who):
            withheld = _withheld_for_side(perceived, "the amount", event.who)
        case ev.Healed() | ev.TrapSprung() | ev.Fizzled() | ev.Refused():
            pass
        case _:
            return None
    rule, against = cite_for(perceived, line.rule), isinstance(event, ev.Judged)
    addends = _addends(perceived, terms)
    return Breakdown(entry.n, line.text, rule, addends, against=against, event=line.event, withheld=withheld)


def _score_to_beat(perceived: PerceivedEvent, judged: ev.Judged) -> tuple[tuple[Term, ...], str]:
    to = perceived.listener
    if to.audience.side is None or (judged.target and to.trusted(judged.target)):
        return judged.against, ""
    against = to.sentences.outcome(judged.outcome).against
    if against == "difficulty":
        return (), _withheld_for_gm("the difficulty")
    if against is None:
        return (), ""
    return (), _withheld_for_side(perceived, "what the attack had to beat", judged.target)


def _damage(viewer: Viewer, perceived: PerceivedEvent, harmed: ev.Harmed) -> tuple[tuple[Term, ...], str]:
    """The terms of a wound, and a sentence on what is withheld.

    The terms name the power that dealt it, and those of a harmless hit would give its damage away.
    """
    to = perceived.listener
    if to.audience.side is not None:
        if not harmed.amount:
            return (), _withheld_for_gm("how far the damage fell short")
        if not to.trusted(harmed.who):
            return (), _withheld_for_side(perceived, "the damage and what reduced it", harmed.who)
        if harmed.cause is not None and not _perceived(viewer, harmed.cause):
            return (), _withheld_for_gm("what dealt the damage")
    if (added := total(harmed.terms)) < 0:
        return (*harmed.terms, Term("damage is never below 0", -added, harmed.terms[-1].rule)), ""
    return harmed.terms, ""


def _perceived(viewer: Viewer, event_id: str) -> bool:
    entry, event = find_event(viewer.history, event_id)
    return viewer.audience(entry).perceived(event)


def _roll(entry: AppliedEntry, perceived: PerceivedEvent, roll: ev.Rolled, line: Line) -> Breakdown:
    provable = roll.chain == "open" or (roll.chain is not None and perceived.listener.audience.side is None)
    numbers, dice = count(roll.first or 0), []
    for place, (sides, face) in enumerate(zip(roll.sides, roll.faces, strict=True)):
        kept = place in roll.kept
        dice.append(Die(sides, face, "kept" if kept else roll.source, next(numbers) if provable and not kept else None))
    keys = (event.revealed for event in entry.events if isinstance(event, ev.KeyRotated) and event.chain == roll.chain)
    proof = None
    if provable and roll.chain and (key := next(keys, None)):
        proof = Proof(entry.before.commitments[roll.chain], key, entry.command.nonce)
    if not perceived.listener.trusted(roll.who):
        withheld = _withheld_for_side(perceived, "the bonuses and the total", roll.who)
        return Breakdown(entry.n, line.text, dice=tuple(dice), proof=proof, event=line.event, withheld=withheld)
    thrown = Addend(roll.dice, roll.total - total(roll.terms), None)
    words, side = perceived.listener.sentences.advantage, perceived.listener.audience.side
    lucks = tuple(
        Term(f"{one.label_for(side)} ({words.better if one.value > 0 else words.worse})", 0, one.rule)
        for one in roll.lucks
    )
    addends = (thrown, *_addends(perceived, roll.terms + lucks))
    return Breakdown(entry.n, line.text, None, addends, tuple(dice), proof, event=line.event)


def _addends(perceived: PerceivedEvent, terms: tuple[Term, ...]) -> tuple[Addend, ...]:
    side = perceived.listener.audience.side
    return tuple(Addend(term.label_for(side), term.value, cite_for(perceived, term.rule)) for term in terms)


def _withheld_for_side(perceived: PerceivedEvent, what: str, who: str | None) -> str:
    return f"Withheld: {what}, known only to {perceived.listener.name(who)}'s side and the GM."


def _withheld_for_gm(what: str) -> str:
    return f"Withheld: {what}. The GM can see it."
