"""A check, from calling for it to its verdict, with the `rolled` moment in between (G30, G31)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.dice import Dice
from counterturn_domain.engine.events import Judged
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.open_frames import fresh_id
from counterturn_domain.engine.interrupts.reactions import awaited, reactions
from counterturn_domain.engine.interrupts.triggers import DiceRolled
from counterturn_domain.engine.mechanics.attempts.base import Attempt
from counterturn_domain.engine.mechanics.modifiers import Applied
from counterturn_domain.engine.mechanics.roll_modifiers import modifiers_on
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.rulebook import G30, G31


class CheckAttempt(Attempt):
    """The base of every check. Start one with `progress="declaring"`, so that the system can put something first."""

    purpose = "check"

    name: str

    def cited(self) -> str:
        """The id of the rule that calls for it."""
        return G31.id

    def addend(self, play: Play) -> int:
        """What is added to the die."""
        return play.system.checks.bonus(play[self.who], self.name)

    def judged_by(self) -> str:
        """The id of the rule that its verdict cites."""
        return self.cited()

    def to_reach(self) -> int | None:
        """Its difficulty. Without one it gets no verdict."""
        return None

    def forced_by(self) -> str | None:
        """The combatant whose ability calls for it, if another's does."""
        return None

    def is_secret(self) -> bool:
        """Whether only the GM learns of it. Then nobody can react to it."""
        return False

    def concluded(self, play: Play, total: int, *, passed: bool) -> Frames:
        """What comes of it."""
        return ()

    def dice(self, play: Play) -> tuple[Dice, Iterable[Term]]:
        return play.system.checks.die, (Term(humanize(self.name), self.addend(play), self.cited()),)

    def luck(self, play: Play) -> Iterable[Term]:
        return play.system.checks.luck_on(play[self.who], self.name)

    def title(self, play: Play) -> str:
        return play.system.checks.title(self.name)

    def applied(self, play: Play) -> list[Applied]:
        occasion = Occasion(actor=self.who, subject=self.forced_by(), tags=self._tags(play), rank=self.rank)
        return modifiers_on(play, play[self.who], self.purpose, occasion)

    def occasion(self, play: Play) -> Occasion | None:
        return self._trigger(play).occasion() if self.throw else None

    def run(self, play: Play) -> Frames:
        if self.progress == "declaring":
            before = () if self.is_secret() else play.system.checks.before_check(play, self.who)
            return [*before, replace(self, progress="rolling")]
        if self.progress == "judged":
            return self._conclude(play)
        if self.progress == "rolled":
            return self.with_new_dice(play).judge(play)
        rolled = replace(self, throw=self.thrown(play, secret=self.is_secret()), progress="rolled", id=fresh_id(play))
        play.system.checks.after_check(play, self.who)
        watched = not self.is_secret() and awaited(play, DiceRolled)
        if watched and (reacting := reactions(play, rolled._trigger(play))):
            return [*reacting, rolled]
        return rolled.judge(play)

    def give_verdict(self, play: Play, *, passed: bool) -> None:
        """Logs whether it has passed, if there was anything to pass."""
        if (difficulty := self.to_reach()) is not None:
            against = (Term("difficulty", difficulty, self.cited()),)
            rule = self.judged_by() if self.forced is None else G30.id
            verdict = Judged(self.who, play.system.checks.outcome(self.name, passed=passed), rule, against=against)
            play.emit(verdict, "gm" if self.is_secret() else "sight")

    def _tags(self, play: Play) -> tuple[str, ...]:
        return ("check", self.name, *play.system.checks.tags(self.name), *self.tags)

    def passes(self, total: int) -> bool:
        if self.forced is not None:
            return self.forced
        return self.throw is not None and total >= (self.to_reach() or 0)

    def _trigger(self, play: Play) -> DiceRolled:
        total, tags, margin = self.present_total(play), self._tags(play), 0
        if (difficulty := self.to_reach()) is not None:
            tags, margin = (*tags, "passed" if self.passes(total) else "failed"), total - difficulty
        return DiceRolled(play[self.who], tags, self.forced_by(), self.rank, margin, open=self.id)

    def judge(self, play: Play) -> Frames:
        """Goes on to its verdict, after any second chance. One whose dice were never thrown fails."""
        checks = play.system.checks
        chance = () if self.to_reach() is None else checks.second_chance(play, self.who, self.name, self.others())
        if chance and not self.passes(self.present_total(play) if self.throw else 0):
            return [*chance, replace(self, progress="judged")]
        return self._conclude(play)

    def _conclude(self, play: Play) -> Frames:
        total = self.present_total(play) if self.throw else 0
        if self.throw:
            self.tell_changes(play)
        self.give_verdict(play, passed=self.passes(total))
        return self.concluded(play, total, passed=self.passes(total))


def overturn_failure(play: Play, who: str) -> None:
    """Has a combatant pass the check whose verdict waits for a second chance."""
    for place, frame in enumerate(play.stack):
        if isinstance(frame, CheckAttempt) and (frame.who, frame.progress) == (who, "judged"):
            play.stack[place] = replace(frame, forced=True)
            return
