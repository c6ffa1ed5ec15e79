"""Finds where an interjected reaction belongs, by trying it out. No rule has to say when it would have come."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.commands.interjections.held import is_use_of
from counterturn_domain.engine.commands.interjections.replaying import Passage, Placing, Replay
from counterturn_domain.engine.commands.rulings.amendments import steps_taken_in
from counterturn_domain.engine.commands.rulings.closeness import SetClose
from counterturn_domain.engine.commands.rulings.happenings import Happened
from counterturn_domain.engine.commands.rulings.verdict_steps import RestOfVerdict
from counterturn_domain.engine.declarations import Aimed
from counterturn_domain.engine.dice_keys import NO_KEYS, MissingDiceKey
from counterturn_domain.engine.interrupts.reactions import READIED, HeldReaction
from counterturn_domain.engine.mechanics.movement import Walk
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_domain.engine.model.state import SpareDie
from counterturn_domain.engine.model.table import Moment, Table
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Impossible, Objection
from counterturn_domain.engine.rulebook import G60
from counterturn_domain.engine.system import System

FURTHEST_BACK = 12
"""How many changes to the encounter an interjection can lie behind."""
_PASSAGES_TRIED = 3
_INVOLVING = (ev.Declared, ev.Rolled, ev.Harmed, ev.Healed, ev.Moved, ev.Marked, ev.TurnBegan)


def find_placing(system: System, table: Table, who: str, reaction: HeldReaction, at: str, until: int) -> Placing:
    """The latest place, up to entry `until`, at which the reaction can be taken. Raises `Impossible` if there is none.

    The table is as it was before the command. The tries are given no dice key, so they cannot look ahead.
    """
    why_not, fighters = None, table.encounter.fighters
    command = Command(GM_SEAT.id, "", "gm", Happened(), table.cue, table.commitments["open"])
    for placing in _placings(table, who, reaction, at, until):
        trial = Play(system, table, command, NO_KEYS)
        replay = Replay(trial, who, reaction, at)
        with suppress(MissingDiceKey, Impossible):
            replay.go_back_and_react(placing)
        if replay.met:
            return placing
        why_not = why_not or _withheld(trial, who, reaction)
    nothing = f"No recent step that involves {fighters[at].name} sets off {fighters[who].name}'s {reaction.name}"
    raise Impossible(why_not or G60.forbids(nothing))


def _withheld(trial: Play, who: str, reaction: HeldReaction) -> Objection | None:
    """Why the reaction was set off in a try and still not offered, if its owner's side is told."""
    told = (event for event in trial.events if isinstance(event, ev.ReactionWithheld) and event.who == who)
    its = (one for one in told if (one.ability == reaction.name if one.ability else one.prompt == reaction.prompt))
    return next((one.objection for one in its if one.reached(trial[who].side)), None)


def _placings(table: Table, who: str, reaction: HeldReaction, at: str, until: int) -> Iterator[Placing]:
    """The places to try, the latest first, and for each the least change to what was said first."""
    passages = _recent_passages(table)
    about = [place for place, one in enumerate(passages) if at in one.involved and one.entry <= until]
    for place in reversed(about[-_PASSAGES_TRIED:]):
        passage, later = passages[place], tuple(passages[place + 1 :])
        if any(is_use_of(one, who, reaction.id) for one in passage.reactions):
            break
        same_entry = tuple([one for one in passages[:place] if one.entry == passage.entry])
        for steps in _retellings(passage, who, at):
            yield Placing(replace(passage, steps=steps), same_entry, later)
    if reaction.id == READIED:
        happenings = [Happened(who=at, fires=(who,))]
    else:
        happenings = [Happened(who=at, leaves=(who,)), Happened(who=at, enters=(who,))]
    for happened in happenings:
        yield Placing(Passage(table.n + 1, (ev.Ruled(happened),)), goes_back=False)


def _retellings(passage: Passage, who: str, at: str) -> Iterator[tuple[ev.Declared | ev.Ruled, ...]]:
    """A passage's steps as they were, and then with each thing that the screen may have missed."""
    steps = passage.steps
    yield steps
    opening = next((one for one in steps if not isinstance(one.step, SetClose)), steps[0])
    step = opening.step
    mover = step.who if isinstance(step, Happened) else opening.who
    if isinstance(step, Walk | Happened) and mover == at:
        for told in (replace(step, leaves=(*step.leaves, who)), replace(step, enters=(*step.enters, who))):
            yield tuple([replace(one, step=told) if one is opening else one for one in steps])
    for other in dict.fromkeys((at, mover, step.target if isinstance(step, Aimed) else None)):
        if other is not None and other != who:
            yield ev.Ruled(SetClose(who, other)), *steps


def _recent_passages(table: Table) -> list[Passage]:
    """What has been played lately, oldest first, as far back as it can be played again."""
    moments, moment = list[Moment](), table.latest
    while moment and len(moments) < FURTHEST_BACK and (earlier := moment.before) and _can_be_replayed(moment, earlier):
        moments.insert(0, moment)
        moment = earlier
    while moments and moment and moment.encounter.waiting:
        moment = moments.pop(0)
    events: list[tuple[int, list[ev.Event]]] = []
    for one in moments:
        taken = list(steps_taken_in(one.events))
        opens = one.before is not None and one.before.encounter.waiting is None
        for event in one.events:
            on_turn = isinstance(event, ev.Declared) and event.how == "turn"
            if any(event is it for it in taken) and (on_turn or (opens and event is taken[0])):
                events.append((one.n, []))
            if events:
                events[-1][1].append(event)
    passages = [_passage(n, its) for n, its in events]
    if passages and (waiting := table.encounter.waiting):
        passages[-1] = replace(passages[-1], dice=(*passages[-1].dice, *waiting.spare))
    return passages


def _can_be_replayed(moment: Moment, earlier: Moment) -> bool:
    """Whether it followed from steps in this fight, with no verdict half done."""
    waiting = moment.encounter.waiting
    half_done = waiting is not None and any(isinstance(frame, RestOfVerdict) for frame in waiting.stack)
    return earlier.encounter.phase == "fighting" and not half_done and any(steps_taken_in(moment.events))


def _passage(entry: int, events: list[ev.Event]) -> Passage:
    rolls = (event for event in events if isinstance(event, ev.Rolled))
    dice = [SpareDie(one.who, one.purpose, *die) for one in rolls for die in zip(one.sides, one.faces, strict=True)]
    steps, declared = tuple(steps_taken_in(events)), [event for event in events if isinstance(event, ev.Declared)]
    involved = {event.subject for event in events if isinstance(event, _INVOLVING)}
    involved |= {one.step.target for one in declared if isinstance(one.step, Aimed)}
    return Passage(entry, steps, tuple(dice), frozenset(filter(None, involved)), tuple(declared))
