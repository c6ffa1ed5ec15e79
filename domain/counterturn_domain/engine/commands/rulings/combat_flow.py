"""Rulings on the course of the fight: starting it, allowing what was refused, abandoning, pausing and ending."""

from collections.abc import Iterable, Iterator

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.dungeon.waking import starters, wait_from_the_start, wake_those_in_sight
from counterturn_domain.engine.events import Allowed, EncounterEnded, Paused
from counterturn_domain.engine.forms import Form, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Pass
from counterturn_domain.engine.mechanics.consequences import add_condition
from counterturn_domain.engine.mechanics.damage import finish_going_down
from counterturn_domain.engine.mechanics.own_gauges import refill_own_gauges
from counterturn_domain.engine.mechanics.rolls import RealDice
from counterturn_domain.engine.mechanics.turns import FirstRound
from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.table import RefusedDeclaration, Table
from counterturn_domain.engine.play import Play, PromptAnswer
from counterturn_domain.engine.resolution.declaring import may_declare, take_declaration, waivable
from counterturn_domain.engine.rulebook import G21, GM
from counterturn_domain.engine.system import System
from counterturn_domain.values import Word


class Start(Ruling, tag="start"):
    """Starts a fight, perhaps with one side `surprised` (G21, G45)."""

    group = "Fight"
    keywords = "begin combat initiative"

    surprised: Word | None = None

    def enact(self, play: Play) -> Frames:
        if play.state.phase == "fighting" or any(isinstance(frame, FirstRound) for frame in play.stack):
            raise G21.rules_out("The fight has started already")
        if play.stack:
            raise G21.rules_out("Answer the open prompt first")
        if self.surprised and all(one.side != self.surprised for one in play.state.fighters.values()):
            raise GM.rules_out(f"There is no side {self.surprised!r}")
        if play.state.phase == "staging":
            wait_from_the_start(play)
        else:
            for who in play.state.fighters:
                play.system.economy.refill(play, who)
                refill_own_gauges(play, who, "turn_start", "round_start")
        wake_those_in_sight(play)
        for one in play.state.order:
            if one.side == self.surprised and not one.down:
                add_condition(play, one.id, "surprised")
        return [FirstRound(who="gm")]

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "starts the fight"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        state = context.state
        if state.phase == "staging" and state.waiting is None:
            yield Form(cls(), "Start the fight")
        elif state.phase == "exploring" and state.waiting is None:
            sides = dict.fromkeys(one.side for one in starters(state) if not one.down)
            alone = "No foe is awake or in sight. Wake a group first, to have it fight." if len(sides) < 2 else None
            yield Form(cls(), "Start the fight", warning=alone)
            for side in () if alone else sides:
                yield Form(cls(side), f"Start: {humanize(side)} surprised")


class Allow(Ruling, tag="allow"):
    """Lets a declaration that was refused this turn through, the latest unless `entry` says which."""

    group = "Fight"

    entry: int | None = None

    def _denial(self, table: Table) -> RefusedDeclaration:
        denial = next((one for one in reversed(table.denials) if self.entry in (None, one.entry)), None)
        if denial is None:
            raise GM.rules_out("No such declaration was refused this turn")
        return denial

    def about(self, play: Play) -> str | None:
        who = self._denial(play.table).who
        return None if who == "gm" else who

    def enact(self, play: Play) -> Frames:
        denial = self._denial(play.table)
        assert isinstance(denial.step, Declaration)
        play.emit(Allowed(denial.entry))
        take_declaration(play, GM_SEAT, denial.who, denial.step, waiving=True)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"waives a rule for {name}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        for denial in appeals(context.system, context.table):
            name = context.state.fighters[denial.who].name
            yield Form(cls(denial.entry), f"Allow {name}'s {humanize(denial.step.do())} anyway")


def appeals(system: System, table: Table) -> Iterator[RefusedDeclaration]:
    """The refusals that wait on the GM: each combatant's latest, if there is something to waive.

    One waits for as long as its combatant has the same turn or prompt, and declares nothing else. One that came out
    of turn waits only until the next entry. Its sender is told of it, so neither may rest on what they cannot see.
    """
    for denial in {one.who: one for one in table.denials}.values():
        assert isinstance(denial.step, Declaration)
        its_moment = may_declare(table, denial.who) and denial.entry > table.cue and not denial.overtaken
        waits = denial.who in table.encounter.fighters and (its_moment or denial.entry == table.last_deed)
        if waits and waivable(system, table, denial.who, denial.step):
            yield denial


class Abandon(Ruling, tag="abandon"):
    """Drops all that is open. What was paid stays paid, and damage that was dealt and a turn's end still follow.

    If one of those is waiting for real dice, the server rolls them.
    """

    group = "Fight"
    keywords = "cancel stuck skip"

    def enact(self, play: Play) -> Frames:
        if not play.stack:
            raise GM.rules_out("Nothing is being resolved")
        play.stack = [frame for frame in play.stack if frame.essential]
        waiting = play.state.waiting
        if waiting and isinstance(waiting.question, RealDice) and play.stack[:1] == [waiting.stack[0]]:
            play.reply = PromptAnswer(Pass())
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "abandons what was being resolved"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if context.state.waiting:
            yield Form(cls(), "Abandon the resolution")


class Pause(Ruling, tag="pause"):
    """Pauses the table, or resumes play. While it is paused, only the GM declares."""

    group = "Fight"
    resumes_play = False
    common = 4
    keywords = "break freeze stop resume"

    paused: bool = True

    def enact(self, play: Play) -> Frames:
        play.emit(Paused(self.paused))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "pauses the table" if self.paused else "resumes play"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        yield Form(cls(not context.table.paused), "Resume" if context.table.paused else "Pause")


class End(Ruling, tag="end_encounter"):
    """Ends the encounter, and drops all that is open. Whoever was going down is down."""

    group = "Table"
    common = 6
    keywords = "finish stop over combat fight"

    def enact(self, play: Play) -> Frames:
        finish_going_down(play)
        play.stack.clear()
        play.emit(EncounterEnded())
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "ends the encounter"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        warning = "The fight stops here for everybody. Undo reopens it, until you open the log or begin the next one."
        if context.state.phase == "exploring" or context.state.dormant:
            warning = "All play on this map stops here. Undo reopens it, until you open the log or begin the next one."
        yield Form(cls(), "End the encounter", warning=warning)
