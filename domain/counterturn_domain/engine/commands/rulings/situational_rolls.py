"""Rulings that roll: a check that the GM calls for, and the GM's own dice."""

from collections.abc import Iterable

from counterturn_domain import dice
from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext, TargetedRuling
from counterturn_domain.engine.events import Scope
from counterturn_domain.engine.forms import Form, choice, flag, humanize, number, text
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.attempts.checks import CheckAttempt
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.values import Name, Number, Word


class CallCheck(TargetedRuling, tag="call_check"):
    """Has a combatant roll a check, perhaps against a difficulty."""

    group = "Dice"
    for_several = True
    keywords = "roll test save dice"

    name: Word
    difficulty: Number | None = None
    secret: bool = False

    def told(self) -> Scope:
        return "gm" if self.secret else "sight"

    def enact(self, play: Play) -> Frames:
        return [CalledCheck(self.name, self.difficulty, self.secret, who=self.target, progress="declaring")]

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"calls for a check of {name}'s {humanize(self.name)}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        extras = number("difficulty", "To reach", 0, 99, optional=True), flag("secret", "In secret")
        yield Form(
            cls(one.id, ""), "Call for a check", (choice("name", "Of", context.system.checks.names(one)), *extras)
        )


class CalledCheck(CheckAttempt, tag="called_check"):
    """Rolls a check that the GM has called for."""

    difficulty: int | None
    secret: bool

    def cited(self) -> str:
        return GM.id

    def to_reach(self) -> int | None:
        return self.difficulty

    def is_secret(self) -> bool:
        return self.secret


class RollDice(Ruling, tag="roll"):
    """Rolls the GM's own dice, which change nothing."""

    group = "Dice"
    after_the_end = True
    common = 2
    keywords = "die random"

    notation: Name
    secret: bool = False

    def told(self) -> Scope:
        return "gm" if self.secret else "everybody"

    def enact(self, play: Play) -> Frames:
        try:
            thrown = dice.parse(self.notation)
        except ValueError as error:
            raise GM.rules_out(str(error)) from error
        roll(play, "gm", "roll", thrown, secret=self.secret)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"rolls {dice.parse(self.notation)}" + (" in secret" if self.secret else "")

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        yield Form(cls(""), "Roll dice", (text("notation", "Dice, such as 2d6+1"), flag("secret", "In secret")))
