"""One entry, as one audience is told of it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.command import Command
from counterturn_domain.engine.fold import apply
from counterturn_domain.engine.system import System
from counterturn_domain.engine.table import Table
from counterturn_projections.audience import Audience
from counterturn_projections.sentences import Listener, sentence
from counterturn_projections.wire.story import Line, Reveal, Stride


class Told(Struct, frozen=True):
    lines: tuple[Line, ...]
    strides: tuple[Stride, ...]
    reveal: Reveal | None


def tell(system: System, before: Table, command: Command, events: Sequence[ev.Event], audience: Audience) -> Told:
    if events and isinstance(opened := events[0], ev.Opened):
        return Told((Line(before.n + 1, "note", f"The scene is set: {opened.encounter.title}."),), (), None)
    table, levels = replace(before, n=before.n + 1), _open_levels(before, audience)
    lines, strides, reveal = [], [], None
    for event in events:
        after, level = apply(table, event), levels.get(event.cause, 0)
        listener = Listener(system, audience, table.encounter, after.encounter)
        if isinstance(event, ev.Declared | ev.Ruled):
            levels[event.id] = level + (isinstance(event, ev.Declared) and audience.perceived(event))
        if audience.perceived(event):
            if line := sentence(listener, event):
                depth = level if isinstance(event, ev.Declared) else max(0, level - 1)
                lines.append(replace(line, entry=table.n, depth=depth))
            match event:
                case ev.Moved(who=who) if audience.sees(after.encounter, after.encounter.fighters[who]):
                    strides.append(Stride(who, event.to))
                case ev.Keyed(chain="open", revealed=str(key)):
                    reveal = Reveal(key, command.nonce)
                case ev.Rewound():
                    lines[-1] = replace(lines[-1], kind="rewind", undoes_after=event.to)
        table = after
    return Told(tuple(lines), tuple(strides), reveal)


def _open_levels(table: Table, audience: Audience) -> dict[str | None, int]:
    """For each act that is still open, how many of the acts down to it this audience can see."""
    state, levels = table.encounter, dict[str | None, int]()
    for frame in state.waiting.stack if state.waiting else ():
        level = 0
        for act in frame.chain:
            level += act.who in state.fighters and audience.sees(state, state.fighters[act.who])
            levels[act.id] = level
    return levels
