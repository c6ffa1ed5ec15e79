"""The base classes of the GM's rulings."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.engine.commands.table_commands import TableCommand
from counterturn_domain.engine.events import Ruled, Scope
from counterturn_domain.engine.forms import Form, humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.content import MOST_COMBATANTS
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.stack import Cause
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.resolution.run_stack import run_scheduled
from counterturn_domain.engine.rulebook import G11, GM
from counterturn_domain.engine.system import System
from counterturn_domain.values import Value, Word

Ids = Annotated[tuple[Word, ...], Meta(max_length=MOST_COMBATANTS)]
"""Some combatants, by their ids."""


class RulingContext(Value):
    """What a ruling's forms are made from: the rule system, and the table with all its secrets."""

    system: System
    table: Table

    @property
    def state(self) -> Encounter:
        return self.table.encounter


class Ruling(TableCommand):
    """A command by which the GM changes something. A subclass holds its effect, its sentence and its forms."""

    group: ClassVar[str]
    after_the_end: ClassVar[bool] = False
    scope: ClassVar[Scope] = "sight"
    """Who is told of it, beyond what they see of its effects."""
    common: ClassVar[int] = 0
    """Its place, from 1, among the few that the GM has at hand. The others are found by searching."""
    keywords: ClassVar[str] = ""
    """Words that a GM may search for it by, besides those of its forms."""

    def about(self, play: Play) -> str | None:
        """The combatant that it is about. Only those who see that one are told."""
        return None

    def told(self) -> Scope:
        """Who is told that the ruling was made."""
        return self.scope

    def is_secret(self, state: Encounter) -> bool:
        """Whether it touches a secret of the combatant that it is about. Then only that one's side is told.

        If it is about nobody, only the GM is.
        """
        return False

    def enact(self, play: Play) -> Frames:
        """Brings about its effect, and returns any frames that are to run."""
        raise NotImplementedError

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        """What follows "The GM". Numbers are for the subject's own side, which hears it `openly`."""
        raise NotImplementedError

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        """The forms that are about no one combatant."""
        return ()

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        """The forms that are about this combatant."""
        return ()

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        if play.command.by != "gm":
            raise GM.rules_out(f"Only the GM can do that ({humanize(self.do())}), and not in a combatant's name")
        return self.make(play)

    def make(self, play: Play) -> Frames:
        """Logs and enacts it. A verdict's changes come straight here, since they may follow a player's answer."""
        return self._make(play, play.command.reason if self is play.command.step else "")

    def _make(self, play: Play, reason: str) -> Frames:
        if play.state.phase == "ended" and not self.after_the_end:
            raise G11.rules_out("The encounter is over")
        play.state.space.check_step(self)
        who = self.about(play)
        if who is not None and who not in play.state.fighters:
            raise GM.rules_out(f"There is no combatant {who!r}")
        told = self.told() if not self.is_secret(play.state) else "gm" if who is None else "side"
        event_id = play.emit(Ruled(self, who, reason), told)
        play.chain = (Cause(event_id, "gm", "rules", "ruling"),)
        return self.enact(play)


class SharedRuling(Ruling, kw_only=True):
    """A ruling with a `target`, which may `also` be made on others in the same entry.

    It is logged once for each of them, so a side hears only of those whom it would have heard of singly.
    """

    for_several: ClassVar[bool] = False
    """Whether it makes sense for several at once."""

    also: Ids = ()

    def made_on(self, who: str, also: tuple[str, ...] = ()) -> Self:
        """The same ruling on another."""
        return replace(self, target=who, also=also)

    def make(self, play: Play) -> Frames:
        if not self.also:
            return super().make(play)
        if not self.for_several or (first := self.about(play)) is None:
            raise GM.rules_out("That ruling cannot be made on several at once")
        everybody, chain = dict.fromkeys((first, *self.also)), play.chain
        if unknown := [who for who in everybody if who not in play.state.fighters]:
            raise GM.rules_out(f"There is no combatant {unknown[0]!r}")
        for who in everybody:
            if who in play.state.fighters:  # What befell an earlier one may have dismissed it.
                play.chain = chain
                frames = self.made_on(who)._make(play, play.command.reason if self is play.command.step else "")
                play.schedule(*frames)
                run_scheduled(play)
        return ()


class TargetedRuling(SharedRuling):
    """A ruling about one combatant."""

    target: Word

    def about(self, play: Play) -> str | None:
        return self.target
