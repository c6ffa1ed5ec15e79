"""Commands that are taken at any time, from any seat that has a right to them: chat, contests, standing orders."""

from typing import Annotated, ClassVar

from msgspec import Meta

from counterturn_domain.engine.commands.chat_dice import ROLL_COMMAND, roll_in_chat
from counterturn_domain.engine.events import Contested, OrderSet, Said
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.orders import orders_of
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.speakers import speaker
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.model.table import Contest, Order
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G14, G19
from counterturn_domain.values import Word

OPEN_CONTESTS = 5


class TableCommand(Step):
    """A step that is no declaration. It can be taken at any time, even while a prompt is open."""

    resumes_play: ClassVar[bool] = True
    """Whether what is open must be looked at again afterwards."""

    def permits(self, seat: Seat, by: str) -> bool:
        """Whether this seat may send it in the name of `by`."""
        return seat.role == "gm"

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        """Brings about its effect, and returns any frames that are to run."""
        raise NotImplementedError


class Say(TableCommand, tag="say"):
    """Writes a line of chat, or rolls dice there (G53)."""

    resumes_play = False

    text: Annotated[str, Meta(min_length=1, max_length=1_000)]

    def permits(self, seat: Seat, by: str) -> bool:
        return True

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        if command := ROLL_COMMAND.match(self.text):
            roll_in_chat(play, seat, self.text[command.end() :])
        else:
            play.emit(Said(speaker(play.table, seat), self.text))
        return ()


class RaiseContest(TableCommand, tag="contest"):
    """Flags an entry for the GM to rule on. The whole table hears the note."""

    resumes_play = False

    entry: int
    note: Annotated[str, Meta(min_length=1, max_length=1_000)]
    event: Annotated[str, Meta(pattern=r"\A[0-9a-f]*\Z", max_length=32)] = ""
    """Which of the entry's lines is meant."""

    def permits(self, seat: Seat, by: str) -> bool:
        return seat.role != "spectator"

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        table = play.table
        if not table.first < self.entry < table.n or table.undid(self.entry):
            raise G14.rules_out(f"Entry {self.entry} is not one of this encounter's, or was undone")
        if sum(contest.seat == seat.id for contest in table.waiting_contests) >= OPEN_CONTESTS:
            raise G14.rules_out(f"A seat may have {OPEN_CONTESTS} contests waiting for the GM")
        play.emit(Contested(Contest(table.n, seat.id, self.entry, self.note, event=self.event)))
        return ()


class GiveOrder(TableCommand, tag="order"):
    """Sets a standing order for the combatant that the command is `by`, or from the GM, for a whole `side` (G19)."""

    prompt: Word
    answer: Word
    this_round: bool = False
    side: Word | None = None

    def permits(self, seat: Seat, by: str) -> bool:
        return seat.role == "gm" or (by in seat.combatants and self.side is None)

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        state, by = play.state, play.command.by
        takers = [one for one in state.fighters.values() if (one.side == self.side if self.side else one.id == by)]
        if not takers:
            raise G19.rules_out("There is nobody to take that order")
        orders = {one.id: orders_of(play.system, state, one) for one in takers}
        known = {prompt: answers for own in orders.values() for prompt, answers in own.items()}
        if (answers := known.get(self.prompt)) is None:
            raise G19.rules_out(f"There are standing orders only for {', '.join(map(humanize, known))}")
        if self.answer not in answers:
            raise G19.rules_out(f"The standing order for {humanize(self.prompt)} is one of {', '.join(answers)}")
        if seat.role != "gm" and state.waiting and state.waiting.on == by:
            play.dice_source.check_commitment()
        when = (max(state.round, 1), state.fights_over) if self.this_round else (None, 0)
        for who in (who for who, own in orders.items() if self.prompt in own):
            play.emit(OrderSet(Order(who, self.prompt, self.answer, *when)))
        return ()
