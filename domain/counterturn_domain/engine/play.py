"""One command being decided: the events so far, and the state that they lead to."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, cast

from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.dice_keys import DiceSource, KeySource
from counterturn_domain.engine.events.combatants import Flag
from counterturn_domain.engine.events.fold import apply
from counterturn_domain.engine.events.remembering import (
    may_change_sight,
    memories_due,
    memories_outdated,
    remembering_sides,
)
from counterturn_domain.engine.frames import Frame
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.knowledge import witnesses
from counterturn_domain.engine.model.stack import Cause, RollResult
from counterturn_domain.engine.model.state import Combatant, Encounter, Item, Mark, SpareDie
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.rule import Impossible, Objection
from counterturn_domain.values import Value

if TYPE_CHECKING:
    from counterturn_domain.engine.system import System

_CHANGE_WHO_SEES = (ev.Moved, ev.FlagSet, ev.Left)
"""Those who saw the subject before one of these perceive it too."""


class PromptAnswer(Value):
    """The answer that a command brought to the open prompt."""

    step: Step
    waived: tuple[str, ...] = ()


class RaisedTrigger(Value):
    """A trigger, with the state in which it was raised and the id of the step that it lay within."""

    trigger: Trigger
    state: Encounter
    cause: str | None


class Suspended(Exception):
    """A stage needs an answer that nobody has given yet."""

    def __init__(self, question: Frame, on: str, kind: str, answers: tuple[str, ...]) -> None:
        self.question, self.on, self.kind, self.answers = question, on, kind, answers


class Play:
    """One command being decided. Rules read the true state from it, and change that by emitting events.

    It also holds the stack of frames in progress, and the command's dice. It is thrown away once `decide` returns.
    """

    state: Encounter
    """The table's encounter as it now stands, once one is open."""

    def __init__(self, system: System, table: Table, command: Command, keyring: KeySource) -> None:
        self.system = system
        self.command = command
        self.table = replace(table, n=table.n + 1)
        self.began = table.latest.encounter if table.latest else None
        """The encounter as the command found it, unless it opens the first."""
        self.dice_source = DiceSource(command, keyring, table.commitments)
        self.events: list[ev.AnyEvent] = []
        self.stack: list[Frame] = []
        """What is in progress; the first frame runs next."""
        self.scheduled: list[Frame] = []
        """What the running stage has asked to be run next."""
        self.spare: list[SpareDie] = []
        self.load_stack()
        self.reply: PromptAnswer | None = None
        self.chain: tuple[Cause, ...] = ()
        self.kept: list[RollResult] = []
        """Rolls that the running stage made before it last had to wait, and has yet to come to again."""
        self.results: list[RollResult] = []
        self.frames_run = 0
        self.overran = False
        """Whether it has set off so many effects that no more abilities are (G27)."""
        self.raised: list[RaisedTrigger] | None = None
        """The triggers that reactions were asked about. They are collected only for "why not"."""

    def load_stack(self) -> None:
        """Loads the frames and the spare dice that the open prompt holds, if there is one."""
        waiting = self.table.latest.encounter.waiting if self.table.latest else None
        self.stack, self.spare = (
            (cast("list[Frame]", list(waiting.stack)), list(waiting.spare)) if waiting else ([], [])
        )

    @property
    def table(self) -> Table:
        return self._table

    @table.setter
    def table(self, table: Table) -> None:
        self._table = table
        if table.latest:
            self.state = table.latest.encounter

    def __getitem__(self, who: str) -> Combatant:
        return self.state.fighters[who]

    @property
    def next_id(self) -> str:
        return f"{self._table.n}.{len(self.events)}"

    def schedule(self, *frames: Frame) -> None:
        """Has frames run when the running stage ends, ahead of those that it returns. Any hook may call this."""
        self.scheduled += frames

    def emit(self, event: ev.Event, scope: ev.Scope | None = None) -> str:
        """Records an event with its id, its cause and the sides that perceive it, applies it, and returns the id.

        Under fog, what the sides see is written down before anything that could change it (G36).
        """
        latest = self._table.latest
        if not (latest and latest.encounter.dungeon.fog and may_change_sight(event)):
            return self._record(event, scope)
        sides = remembering_sides(self.table, self.command.seat)
        for due in memories_due(latest.encounter, sides):
            self._record(due)
        before, event_id = self.state, self._record(event, scope)
        if self.state.board is not before.board or self.state.dungeon is not before.dungeon:
            for due in memories_outdated(before, self.state):
                self._record(due)
        if before.phase == "staging":  # The next change may be the GM's, before which nothing is written down.
            for due in memories_due(self.state, sides):
                self._record(due)
        return event_id

    def _record(self, event: ev.Event, scope: ev.Scope | None = None) -> str:
        event_id, before = self.next_id, self._table
        event = replace(event, id=event_id, cause=self.chain[-1].id if self.chain else None)
        self.table = apply(before, event)
        seen_by = self._witnesses(event, scope or event.scope, before)
        self.events.append(cast("ev.AnyEvent", replace(event, seen_by=seen_by)))
        return event_id

    def _witnesses(self, event: ev.Event, scope: ev.Scope, before: Table) -> tuple[str, ...]:
        if scope == "gm":
            return ()
        if scope == "everybody" or (who := event.subject) is None:
            return ev.EVERYBODY
        sides = _perceiving(self.state, who, scope)
        if type(event) in _CHANGE_WHO_SEES:
            sides |= _perceiving(before.encounter, who, scope)
        return tuple(sorted(sides))

    def set(self, who: str, gauge: str, to: int) -> None:
        """Sets one of a combatant's gauges."""
        if self[who].gauges.get(gauge) != to:
            self.emit(ev.GaugeChanged(who, gauge, to))

    def spend(self, who: str, gauge: str, amount: int) -> None:
        """Lowers a gauge. It stops at 0, which matters only where the GM has waived a cost."""
        self.set(who, gauge, max(0, self[who].gauges[gauge] - amount))

    def flag(self, who: str, flag: Flag, to: bool) -> None:
        one = self[who]
        if {"hidden": one.hidden, "down": one.down, "dead": one.dead, "surrendered": one.surrendered}[flag] != to:
            self.emit(ev.FlagSet(who, flag, to))

    def mark(self, who: str, mark: Mark) -> None:
        self.emit(ev.Marked(who, mark), "sight" if mark.public else "side")

    def unmark(self, who: str, *marks: Mark) -> None:
        for mark in marks:
            self.emit(ev.Unmarked(who, mark), "sight" if mark.public else "side")

    def clear(self, who: str, kind: type[Mark]) -> None:
        """Removes all of a combatant's marks of one kind."""
        self.unmark(who, *self[who].all(kind))

    def replace_mark(self, who: str, mark: Mark) -> None:
        """Makes this the only mark of its kind."""
        if self[who].all(type(mark)) != [mark]:
            self.clear(who, type(mark))
            self.mark(who, mark)

    def change_item(self, who: str, item: Item, **changes: Any) -> None:
        """Moves or changes an item that `who` has, or that lies on the ground."""
        found = self.state.item(item.id)
        if found is not None and (new := replace(found[0], **changes)) != found[0]:
            self.emit(ev.ItemSet(found[1] or who, new), "sight" if "slot" in changes else "side")

    def waived(self, who: str) -> tuple[str, ...]:
        """The ids of the rules that the GM has waived for what this combatant is doing."""
        return next((cause.waived for cause in reversed(self.chain) if cause.who == who), ())

    def fizzles(self, who: str, what: str, objections: Iterable[Objection], scope: ev.Scope | None = None) -> bool:
        """Checks an interrupted action again. If it cannot go on, this logs why and returns True (G18)."""
        objection = first(objections, self.waived(who))
        if objection is not None:
            self.emit(ev.Fizzled(who, what, objection), scope)
        return objection is not None


def _perceiving(state: Encounter, who: str, scope: ev.Scope) -> set[str]:
    if (subject := state.fighters.get(who)) is None:
        return set()
    return witnesses(state, subject) if scope == "sight" else {subject.side}


def first(objections: Iterable[Objection], waived: tuple[str, ...] = ()) -> Objection | None:
    """The first objection that is not waived, or None. An `Impossible` counts as one, and is never waived."""
    try:
        for objection in objections:
            if objection.rule not in waived:
                return objection
    except Impossible as impossible:
        return impossible.objection
    return None
