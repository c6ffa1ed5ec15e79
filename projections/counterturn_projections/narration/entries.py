"""Narrates one entry of the log for one audience."""

from collections.abc import Container, Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.commands.rulings.base import SharedRuling
from counterturn_domain.engine.commands.server_commands import Rekey
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events.fold import apply
from counterturn_domain.engine.mechanics.handling import Drop
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_projections.audience import Audience
from counterturn_projections.narration.facts import with_facts
from counterturn_projections.narration.listener import Listener
from counterturn_projections.narration.sentences import WORDLESS, sentence
from counterturn_projections.narration.shared_rulings import told_as_one
from counterturn_projections.views.open_actions import Chain, chain_of, extended
from counterturn_projections.wire.story import Line, Reveal, Stride

CauseChains = dict[str | None, Chain]
"""For each step, the steps down to it that an audience can see."""


class NarratedEntry(Struct, frozen=True, gc=False):
    """A narrated entry is what an audience gets of one entry: its lines, the moves it saw, and any dice key."""

    lines: tuple[Line, ...]
    strides: tuple[Stride, ...]
    reveal: Reveal | None


class PerceivedEvent(Struct, frozen=True, gc=False):
    """This is an event that an audience perceived, with its line and the interrupts that it happened within."""

    event: ev.Event
    line: Line | None
    chain: Chain
    before: Table
    listener: Listener


def narrate(
    system: System, before: Table, command: Command, events: Sequence[ev.Event], audience: Audience
) -> NarratedEntry:
    lines, moves, reveal = [], [], None
    for perceived in perceive(system, before, command, events, audience, skipping=WORDLESS):
        event = perceived.event
        if perceived.line:
            lines.append(perceived.line)
        if type(event) is ev.Moved:
            if (after := perceived.listener.after).has_map and audience.sees(after, after.fighters[event.who]):
                moves.append((event, len(lines)))
        elif type(event) is ev.KeyRotated:
            if event.chain == "open" and event.revealed is not None:
                reveal = Reveal(event.revealed, command.nonce)
            elif event.chain == "secret" and isinstance(command.step, Rekey) and command.reason:
                text = f"{command.reason} The dice have new keys."
                lines.append(Line(before.n + 1, "note", text, event=event_name(before, event), lasting=True))
    strides = tuple([Stride(move.who, move.to, len(lines) - told) for move, told in moves])
    return NarratedEntry(tuple(lines), strides, reveal)


def perceive(
    system: System,
    before: Table,
    command: Command,
    events: Sequence[ev.Event],
    audience: Audience,
    skipping: Container[type] = (),
) -> Iterable[PerceivedEvent]:
    """The events of an entry that an audience perceived, each with its line if it has one.

    A ruling on several has one line for them all.
    """
    perceived = _one_by_one(system, before, events, audience, skipping)
    if not (isinstance(step := command.step, SharedRuling) and step.also):
        return perceived
    every = list(perceived)
    lines = told_as_one(step, [(one.event, one.line, one.listener) for one in every])
    return [replace(one, line=line) for one, line in zip(every, lines, strict=True)]


def _one_by_one(
    system: System, before: Table, events: Sequence[ev.Event], audience: Audience, skipping: Container[type]
) -> Iterator[PerceivedEvent]:
    n = before.n + 1
    if events and isinstance(opened := events[0], ev.EncounterOpened):
        line = Line(n, "note", f"The scene is set: {opened.encounter.title}.", event=event_name(before, opened))
        listener = Listener(system, audience, opened.encounter, opened.encounter, before)
        yield PerceivedEvent(opened, line, (), replace(before, n=n), listener)
        return
    chains, dropping = _open_chains(before, audience), None
    for event, table, after in _tables_around(before, events):
        if type(event) in skipping or not audience.perceived(event):
            if type(event) is ev.Declared:
                chains[event.id] = chains.get(event.cause, ())
            continue
        listener = Listener(system, audience, table.encounter, after.encounter, after)
        chain = within = chains.get(event.cause, ())
        depth = len(chain) - 1 if chain else 0
        if type(event) is ev.Declared and isinstance(step := event.step, Declaration):
            depth = len(chain)
            if not step.secret:
                chain = extended(chain, event.id, table.encounter.fighters[event.who], step.verb, event.how)
            chains[event.id] = chain
            dropping = event.id if isinstance(step, Drop) else dropping
        elif type(event) is ev.Rewound:
            chains |= _open_chains(after, audience)
        told_already = type(event) is ev.ItemSet and dropping is not None and event.cause == dropping
        if said := None if told_already else sentence(listener, event):
            name, lasting = event_name(before, event), ev.lasting(event, events)
            of, act = within[-1].key if within else "", chain[-1].key if chain else ""
            said = replace(said, entry=n, depth=depth, event=name, lasting=lasting, of=of, act=act * (act != of))
            said = with_facts(said, listener, event, within)
        yield PerceivedEvent(event, said, chain, table, listener)


def event_name(before: Table, event: ev.Event) -> str:
    """What seats call an event, given the table before its entry.

    Its id would tell how many hidden events came before it. So the id is hashed with the commitment to the secret dice
    key, which only the log holds.
    """
    return sha256(f"{before.commitments.get('secret')} {event.id}".encode()).hexdigest()[:10]


def _tables_around(before: Table, events: Sequence[ev.Event]) -> list[tuple[ev.Event, Table, Table]]:
    """Each event, between the tables before and after it."""
    tables = list(accumulate(events, apply, initial=replace(before, n=before.n + 1)))
    return list(zip(events, tables, tables[1:], strict=False))


def _open_chains(table: Table, audience: Audience) -> CauseChains:
    state = table.encounter
    chains: CauseChains = {}
    seen: dict[str, Combatant] = {}
    for frame in state.waiting.stack if state.waiting else ():
        for depth, cause in enumerate(frame.chain, 1):
            if cause.id not in chains:
                if (actor := state.fighters.get(cause.who)) and audience.sees(state, actor):
                    seen[actor.id] = actor
                chains[cause.id] = chain_of(frame.chain[:depth], seen)
    return chains
