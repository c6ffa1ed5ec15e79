"""Plays one scene of a trial through the same `decide` as a live table, choosing from the menus that a seat gets."""

from collections.abc import Callable
from itertools import pairwise
from math import dist
from typing import Any

import msgspec

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.commands.rulings.combat_flow import Start
from counterturn_domain.engine.commands.rulings.grants import Grant
from counterturn_domain.engine.commands.server_commands import Open
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.model.content import Setup
from counterturn_domain.engine.model.references import Reference
from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_domain.engine.model.steps import Step, read_step
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile
from counterturn_projections.audience import audience_of
from counterturn_projections.bot_outlook import LazyOutlook
from counterturn_projections.narration.entries import event_name, narrate
from counterturn_projections.offers.menus import menu
from counterturn_projections.wire.options import Field, Option
from counterturn_projections.wire.story import Line
from counterturn_server.preparing.editor.scenes import DUMMY, OWNER, Deed, Scene
from counterturn_server.preparing.editor.staging import BLOW, PRACTICE
from counterturn_server.simulation.seeded import SeededDice

_MOST_COMMANDS = 40
_LAST_ROUND = 2


class Rehearsal:
    """This is one playing of a scene. Nobody reacts but with what is tried, and defends only if `defended`."""

    def __init__(self, system: System, tried: Reference, seed: str, *, defended: bool) -> None:
        self._system, self._dice, self._defended = system, SeededDice(system, seed), defended
        self._section, self._key = tried
        self._table, self._lines, self._commands = Table(), list[Line](), 0
        self.used = False
        self.hindrance = ""
        """Why the rules kept it from being used, if they said."""

    def play(self, setup: Setup, scene: Scene) -> None:
        given = Grant(OWNER, self._section, self._key, hand="main", openly=True)
        if not all(self._send("gm", step, about_it=True) for step in (Open(setup), given)):
            return
        self._lines.clear()
        self._send("gm", Start(), quietly=True)
        self._answer_prompts(DUMMY)
        for deed in scene.deeds:
            self._end_turns(until_that_of=deed.who)
            self._do(deed)
        if not scene.deeds:
            self.play_on()

    def play_on(self) -> None:
        """Lets the turns go by, so that what lasts or lapses shows."""
        self._end_turns(until_that_of=None)

    def story(self) -> tuple[Line, ...]:
        """Its lines, without the turns in which nothing happened."""
        followed = pairwise([*self._lines, None])
        return tuple(
            line for line, then in followed if line and (line.kind != "turn" or (then and then.kind != "turn"))
        )

    def _do(self, deed: Deed) -> None:
        if self._table.encounter.turn != deed.who or self._table.encounter.waiting:
            return
        options = self._options(deed.who)
        named = {"use": self._key, "cast": PRACTICE, "attack": BLOW}.get(deed.does)
        fitting = [it for it in options if (_names(it, named) if named else any(f.kind == "path" for f in it.fields))]
        if deed.does == "attack":
            usual = (it for it in options if it.group == "Attack" and not it.refused)
            fitting[:0] = (it for it in usual if not any(_names(it, key) for key in (PRACTICE, BLOW)))
        option = next(iter(fitting), None)
        if deed.does == "use" and (option is None or option.refused):
            self.hindrance = (option and option.refused) or "By itself, it is nothing that Owner can do on a turn."
        elif option:
            self._choose(deed.who, option, deed.at, named)
            self._answer_prompts(deed.at if deed.does == "use" else DUMMY)

    def _end_turns(self, until_that_of: str | None) -> None:
        while (state := self._table.encounter).turn and not state.waiting and state.round <= _LAST_ROUND:
            ending = next(filter(_has_purpose("rest"), self._options(state.turn)), None)
            if (
                state.turn == until_that_of
                or ending is None
                or not self._choose(state.turn, ending, DUMMY, quietly=True)
            ):
                return
            self._answer_prompts(DUMMY)

    def _answer_prompts(self, aim: str | Tile) -> None:
        while waiting := self._table.encounter.waiting:
            options = [it for it in self._options(waiting.on) if not it.refused]
            if waiting.on == "gm":
                self._lines.append(Line(self._table.n, "note", "Play waits for the GM to rule."))
            passing = [it for it in options if _has_purpose("rest")(it)]
            ours = [it for it in options if _names(it, self._key)]
            defenses = [it for it in options if self._defended and _has_purpose("defend")(it)]
            # Where an effect asks its owner which ability or which tile, to pass would be to show nothing.
            asked = [it for it in options if waiting.kind not in self._system.orders and it not in passing]
            for option in (*ours, *defenses, *(asked if self.used else ()), *passing, *options):
                if self._choose(waiting.on, option, aim, self._key, quietly=option in passing):
                    break
            else:
                return

    def _options(self, who: str) -> tuple[Option, ...]:
        return menu(self._table.encounter, self._system, who, staging_as_gm=False).options

    def _choose(
        self, who: str, option: Option, aim: str | Tile, named: str | None = None, *, quietly: bool = False
    ) -> bool:
        step = msgspec.to_builtins(option.step)
        for field in option.fields:
            if field.only_if and step.get(field.only_if[0]) != field.only_if[1]:
                continue
            if (value := self._filled(who, field, aim, named)) is not None:
                *outer, last = field.name.split(".")
                holder = step
                for name in outer:
                    holder = holder.setdefault(name, {})
                holder[last] = value
        return self._send(who, read_step(self._system, step), quietly=quietly, about_it=_names(option, self._key))

    def _filled(self, who: str, field: Field, aim: str | Tile, named: str | None) -> Any:
        """The answer to a field that comes nearest to the aim."""
        values = [choice.value for choice in field.choices]
        tile = self._table.encounter.fighters[aim].at if isinstance(aim, str) else aim
        match field.kind:
            case "target":
                return aim if aim in values or not values else values[0]
            case "targets":
                return (
                    [aim] * (field.most or 1)
                    if field.repeats
                    else sorted(values, key=lambda it: it != aim)[: field.most]
                )
            case "tile":
                return min(values or [tile], key=lambda it: dist(it, tile))
            case "path":
                ways = LazyOutlook(self._system, self._table, who).destinations()
                return ways[min(ways, key=lambda it: dist(it, tile))][0] if ways else None
            case "choice" if named in values:
                return named
        return None if field.optional else next(iter(values), field.least)

    def _send(self, by: str, step: Step, *, quietly: bool = False, about_it: bool = False) -> bool:
        """Whether the step was taken. One that is sent `quietly` has no line, though what follows from it has."""
        self._commands += 1
        if self._commands > _MOST_COMMANDS:
            return False
        before = self._table
        command, events = self._dice.decide(before, by, step)
        if isinstance(events[0], ev.Refused):
            self.hindrance = events[0].objection.text if about_it else self.hindrance
            return False
        self._table, unsaid = fold(before, events), set()
        for event in events:
            if quietly and isinstance(event, ev.Declared | ev.Ruled) and event.step == step:
                unsaid.add(event_name(before, event))
            elif isinstance(event, ev.Declared):
                self.used |= _has_id(msgspec.to_builtins(event.step), self._key)
            elif isinstance(event, ev.ReactionWithheld) and event.who == OWNER and event.ability:
                self.hindrance = event.objection.text
        told = narrate(self._system, before, command, events, audience_of(self._table, GM_SEAT))
        self._lines += (line for line in told.lines if line.event not in unsaid)
        return True


def _names(option: Option, key: str) -> bool:
    """Whether an option uses the definition with this id, or has it among its choices."""
    chosen = (choice.value for field in option.fields if field.kind == "choice" for choice in field.choices)
    return _has_id(option.step, key) or key in chosen


def _has_id(step: dict[str, Any], key: str) -> bool:
    return key in (step.get("spell"), step.get("name"), step.get("item"))


def _has_purpose(purpose: str) -> Callable[[Option], bool]:
    return lambda option: option.hint is not None and option.hint.purpose == purpose
