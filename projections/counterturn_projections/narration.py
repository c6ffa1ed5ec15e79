"""One entry, as one audience is told of it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.command import Command
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.fold import apply
from counterturn_domain.engine.hosting import Rekey
from counterturn_domain.engine.system import System
from counterturn_domain.engine.table import Table
from counterturn_projections.audience import Audience
from counterturn_projections.sentences import Listener, sentence
from counterturn_projections.views import link
from counterturn_projections.wire.story import Line, Reveal, Stride

Chains = dict[str | None, tuple[str, ...]]
"""For each act, the acts down to it that an audience can see."""


class Told(Struct, frozen=True):
    lines: tuple[Line, ...]
    strides: tuple[Stride, ...]
    reveal: Reveal | None


class Heard(Struct, frozen=True):
    """An event that an audience perceived."""

    event: ev.Event
    line: Line | None
    chain: tuple[str, ...]
    before: Table
    listener: Listener


def tell(system: System, before: Table, command: Command, events: Sequence[ev.Event], audience: Audience) -> Told:
    lines, strides, reveal = [], [], None
    for heard in hear(system, before, events, audience):
        if heard.line:
            lines.append(heard.line)
        match heard.event:
            case ev.Moved(who=who, to=to) if audience.sees(after := heard.listener.after, after.fighters[who]):
                strides.append(Stride(who, to))
            case ev.Keyed(chain="open", revealed=str(key)):
                reveal = Reveal(key, command.nonce)
            case ev.Keyed(chain="secret") if isinstance(command.step, Rekey) and command.reason:
                lines.append(Line(before.n + 1, "note", f"{command.reason} The dice have new keys."))
    return Told(tuple(lines), tuple(strides), reveal)


def hear(system: System, before: Table, events: Sequence[ev.Event], audience: Audience) -> Iterator[Heard]:
    table = replace(before, n=before.n + 1)
    if events and isinstance(opened := events[0], ev.Opened):
        line = Line(table.n, "note", f"The scene is set: {opened.encounter.title}.")
        yield Heard(opened, line, (), table, Listener(system, audience, opened.encounter, opened.encounter, {}))
        return
    chains = _open_chains(before, audience)
    for event in events:
        after, chain = apply(table, event), chains.get(event.cause, ())
        listener = Listener(system, audience, table.encounter, after.encounter, after.seats)
        perceived, depth = audience.perceived(event), max(0, len(chain) - 1)
        match event:
            case ev.Declared(step=Declaration() as step):
                depth = len(chain)
                if perceived and not step.secret:
                    chain = (*chain, link(listener.name(event.who), step.verb, event.how))
                chains[event.id] = chain
            case ev.Rewound():
                chains |= _open_chains(after, audience)
        if perceived:
            said = sentence(listener, event)
            yield Heard(event, said and replace(said, entry=table.n, depth=depth), chain, table, listener)
        table = after


def _open_chains(table: Table, audience: Audience) -> Chains:
    state = table.encounter
    chains: Chains = {}
    for frame in state.waiting.stack if state.waiting else ():
        chain: tuple[str, ...] = ()
        for act in frame.chain:
            if (actor := state.fighters.get(act.who)) and audience.sees(state, actor):
                chain = (*chain, link(actor.name, act.verb, act.how))
            chains[act.id] = chain
    return chains
