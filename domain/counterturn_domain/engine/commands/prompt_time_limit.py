"""A time limit on players' prompts. The engine keeps no time: the server sends `Expire` like any other command."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext
from counterturn_domain.engine.commands.server_commands import ServerCommand
from counterturn_domain.engine.events import ClockSet, TimedOut
from counterturn_domain.engine.forms import Form, number
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Pass
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.resolution.declaring import take_declaration

LONGEST = 3_600


def prompt_is_timed(table: Table) -> str | None:
    """The combatant whose time to answer is running, if there is one. The GM's never is."""
    waiting = table.encounter.waiting
    return waiting.on if waiting and table.clock and not table.paused and table.has_a_player(waiting.on) else None


class SetClock(Ruling, tag="clock"):
    """Sets the seconds that a player has to answer a prompt."""

    group = "Table"
    resumes_play = False
    keywords = "timer time limit hurry"

    seconds: Annotated[int, Meta(ge=0, le=LONGEST)]

    def enact(self, play: Play) -> Frames:
        play.emit(ClockSet(self.seconds))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"gives players {self.seconds} s to answer a prompt" if self.seconds else "takes the clock off prompts"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        yield Form(cls(0), "Clock on prompts", (number("seconds", "Seconds, or 0 for no clock", 0, LONGEST),))


class Expire(ServerCommand, tag="expire"):
    """Passes for whoever has not answered the prompt that the command's cue names."""

    resumes_play = True

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        late = prompt_is_timed(play.table)
        if late is None or play.command.cue != play.table.cue:
            raise Rejected("stale", "That prompt is no longer on the clock.")
        play.emit(TimedOut(late))
        take_declaration(play, seat, late, Pass())
        return ()
