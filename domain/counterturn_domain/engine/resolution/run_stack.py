"""Runs the stack of frames until it is empty, or somebody must be asked."""

from msgspec.structs import replace

from counterturn_domain.engine.abilities.reacting.overrun import MOST_FRAMES_WITH_ABILITIES, cut_short, is_of_an_ability
from counterturn_domain.engine.events import PromptClosed, Prompted, Rolled
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.prompts import without_the_absent
from counterturn_domain.engine.mechanics.consequences import step_aside
from counterturn_domain.engine.mechanics.turns import next_in_turn_order
from counterturn_domain.engine.mechanics.upkeep import Moment, Stage, upkeep_at
from counterturn_domain.engine.model.state import Waiting
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.play import Play, Suspended

MOST_FRAMES = 10_000
"""The most frames that one command runs. Only rules that set each other off without end come to so many."""


def push(play: Play, frames: Frames) -> None:
    """Puts what has been scheduled, and then these frames, on top of the stack."""
    if frames or play.scheduled:
        play.stack[:0] = [replace(frame, chain=play.chain, kept=()) for frame in (*play.scheduled, *frames)]
        play.scheduled = []


def resolve(play: Play) -> None:
    """Runs all that is open, and then the ends and starts of turns, until somebody has to answer or to declare."""
    answered = play.reply is not None
    push(play, ())
    _drop_the_absent(play)
    _keep_up(play, "stage", Stage(play.began or play.state, play.events[:]))
    while (waiting := _run_stack(play)) is None:
        play.chain = ()
        if play.state.waiting is not None:
            play.emit(PromptClosed())
        _make_room(play)
        _keep_up(play, "between_turns", Stage(play.state, ()))
        if not play.stack:
            if (frame := next_in_turn_order(play.system, play.state)) is None:
                break
            push(play, [frame])
    _keep_up(play, "command", Stage(play.began or play.state, play.events[:]))
    if waiting and (answered or waiting != play.state.waiting):
        play.emit(Prompted(waiting))


def run_scheduled(play: Play, if_waiting: Frames = ()) -> bool:
    """Runs only what has been scheduled, so that the next of several rulings finds its effects.

    Whatever has to wait for an answer stays on the stack, for `resolve` to ask, with `if_waiting` next after it.
    Returns whether anything has to.
    """
    beneath, play.stack = play.stack, []
    push(play, ())
    waits = _run_stack(play) is not None
    play.stack += [*if_waiting, *beneath] if waits else beneath
    return waits


def _run_stack(play: Play) -> Waiting | None:
    while play.stack:
        before, count, frame = play.state, len(play.events), play.stack.pop(0)
        if waiting := _run(play, frame):
            return waiting
        if len(play.events) > count:
            if len(play.state.fighters) < len(before.fighters):
                _drop_the_absent(play)
            _keep_up(play, "stage", Stage(before, play.events[count:], frame))
    return None


def _keep_up(play: Play, moment: Moment, stage: Stage) -> None:
    """Runs the rules that hold all the time."""
    state = play.state
    for rule in upkeep_at(play.system, moment):
        if rule.applies(state) and (frames := rule.run(play, stage)):
            push(play, frames)


def _drop_the_absent(play: Play) -> None:
    """Drops the frames that need somebody whom the GM has removed, and the rolls that were kept for them."""
    present = {"gm", *play.state.fighters}
    play.stack = [
        replace(frame, kept=tuple(roll for roll in frame.kept if roll.who in present)) if frame.kept else frame
        for frame in without_the_absent(play.stack, present)
    ]


def _run(play: Play, frame: Frame) -> Waiting | None:
    """Runs one frame, and returns the prompt if it has to wait.

    A frame that waits keeps its rolls and loses its other events, since it will run again with the answer.
    """
    play.frames_run += 1
    if play.frames_run > MOST_FRAMES_WITH_ABILITIES and is_of_an_ability(frame):
        cut_short(play, frame)
        return None
    if play.frames_run > MOST_FRAMES:
        raise Rejected("forbidden", "That sets off reactions without end, so nothing was done.")
    table, count = play.table, len(play.events)
    play.chain, play.kept, play.results = frame.chain, list(frame.kept), []
    try:
        push(play, frame.run(play))
    except Suspended as asked:
        rolls = [event for event in play.events[count:] if isinstance(event, Rolled)]
        play.table, play.chain, play.scheduled = table, frame.chain, []
        del play.events[count:]
        for event in rolls:
            play.events.append(replace(event, id=play.next_id))
        play.stack.insert(0, replace(frame, kept=tuple(play.results)))
        return Waiting(asked.on, asked.kind, asked.answers, asked.question, tuple(play.stack), tuple(play.spare))
    return None


def _make_room(play: Play) -> None:
    """Parts those whom an abandoned move or a waived rule left on one tile. Whoever came last gives way (G4)."""
    standing = [one for one in play.state.fighters.values() if not one.down]
    tiles = [one.at for one in standing] + [tile for one in standing if one.size > 1 for tile in one.tiles[1:]]
    if len(tiles) != len(set(tiles)):
        before, count = play.state, len(play.events)
        for one in sorted(standing, key=lambda one: [int(n) for n in one.placed.split(".") if n], reverse=True):
            if play.state.space.standing_on(one, one.at):
                step_aside(play, one.id)
        _keep_up(play, "stage", Stage(before, play.events[count:]))
