"""Runs the stack until it is empty, or somebody must be asked."""

from msgspec.structs import replace

from counterturn_domain.engine.conditions import step_aside
from counterturn_domain.engine.events import Prompted, Rolled, Settled
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.losses import lose_lapsed_marks
from counterturn_domain.engine.play import Play, Suspended
from counterturn_domain.engine.prompts import without_the_absent
from counterturn_domain.engine.space import standing_on
from counterturn_domain.engine.state import Waiting
from counterturn_domain.engine.turns import move_on


def push(play: Play, frames: Frames) -> None:
    play.stack[:0] = [replace(frame, chain=play.chain, kept=()) for frame in frames]


def resolve(play: Play) -> None:
    answered = play.reply is not None
    play.stack = without_the_absent(play.stack, {"gm", *play.state.fighters})
    lose_lapsed_marks(play)
    while play.stack:
        if waiting := _run(play, play.stack.pop(0)):
            play.stack = list(waiting.stack)
            if answered or waiting != play.state.waiting:
                play.emit(Prompted(waiting))
            return
        lose_lapsed_marks(play)
    play.chain = ()
    if play.state.waiting is not None:
        play.emit(Settled())
    _make_room(play)
    move_on(play)


def _run(play: Play, frame: Frame) -> Waiting | None:
    """A stage that has to wait keeps its rolls, and loses the rest of its events: it will run again."""
    table, count = play.table, len(play.events)
    play.chain, play.kept, play.results = frame.chain, list(frame.kept), []
    try:
        push(play, frame.run(play))
    except Suspended as asked:
        rolls = [event for event in play.events[count:] if isinstance(event, Rolled)]
        play.table, play.chain = table, frame.chain
        del play.events[count:]
        for event in rolls:
            play.events.append(replace(event, id=play.next_id))
        stack = (replace(frame, kept=tuple(play.results)), *play.stack)
        return Waiting(asked.on, asked.kind, asked.answers, asked.question, stack, tuple(play.spare))
    return None


def _make_room(play: Play) -> None:
    """G4: an abandoned move, or a waived rule, can leave two on a tile. Whoever came last gives way."""
    standing = [one for one in play.state.fighters.values() if not one.down]
    tiles = [one.at for one in standing] + [tile for one in standing if one.size > 1 for tile in one.tiles[1:]]
    if len(tiles) != len(set(tiles)):
        for one in sorted(standing, key=lambda one: [int(n) for n in one.placed.split(".") if n], reverse=True):
            if standing_on(play.state, one, one.at):
                step_aside(play, one.id)
        lose_lapsed_marks(play)
