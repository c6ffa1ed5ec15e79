"""Rulings on what holds of a combatant: conditions, modifiers, surprise and death."""

from collections.abc import Iterable
from typing import Annotated, get_args

from msgspec import Meta

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext, TargetedRuling
from counterturn_domain.engine.forms import Form, FormField, choice, deliberate, humanize, number, text
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.combatant_setup import misspelled_condition
from counterturn_domain.engine.mechanics.consequences import add_condition, remove_condition
from counterturn_domain.engine.mechanics.damage import check_health
from counterturn_domain.engine.mechanics.rolls import NEVER_WITH_ADVANTAGE, Modifier, luck_word
from counterturn_domain.engine.model.conditions import Condition
from counterturn_domain.engine.model.effects import Lasting
from counterturn_domain.engine.model.luck import Luck
from counterturn_domain.engine.model.state import Combatant, Encounter, Until
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.values import Number, Word

_LASTS = (
    FormField("until", "Until", "choice", (
        ("ended", "you end it"), ("this_turn", "this turn ends"), ("next_turn_starts", "their next turn starts"),
        ("next_turn_ends", "their next turn ends"), ("this_round", "this round ends"))),
    number("rounds", "Or for this many more rounds", 1, 100, optional=True),
)  # fmt: skip


class TimedRuling(TargetedRuling, kw_only=True):
    """The base of the rulings whose effect lasts for as long as the GM says."""

    group = "Effects"

    until: Lasting = "ended"
    rounds: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    """Lasts through this many rounds after the present one."""

    def expiry(self, play: Play) -> Until | None:
        state, one = play.state, play[self.target]
        if self.rounds is not None:
            return Until("round_end", state.round + self.rounds)
        return {
            "this_turn": state.this_turn,
            "next_turn_starts": one.next_turn("turn_start"),
            "next_turn_ends": one.next_turn("turn_end"),
            "this_round": Until("round_end", max(state.round, 1)),
        }.get(self.until)


class AddCondition(TimedRuling, tag="condition"):
    """Puts a condition on a combatant."""

    name: Word

    def enact(self, play: Play) -> Frames:
        if typo := next(misspelled_condition(play.system, self.name), None):
            raise GM.rules_out(typo.capitalize())
        add_condition(play, self.target, self.name, until=self.expiry(play))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"puts a condition on {name}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        ruled = choice("name", "Condition", context.system.conditions)
        yield Form(cls(one.id, ""), "Add a condition", (deliberate(ruled), *_LASTS))
        yield Form(cls(one.id, ""), "Add a condition of your own", (text("name", "Condition"), *_LASTS))


class AddModifier(TimedRuling, tag="modifier"):
    """Puts a modifier on one kind of a combatant's rolls or scores."""

    label: Word
    on: Word
    amount: Number = 0
    luck: Luck | None = None

    def enact(self, play: Play) -> Frames:
        system = play.system
        if self.on not in (kinds := (*system.checks.modifiable, *system.checks.scores)):
            raise GM.rules_out(f"A modifier goes on one of {', '.join(kinds)}")
        if self.luck and self.on in (*system.checks.scores, *NEVER_WITH_ADVANTAGE):
            raise GM.rules_out(play.state.content.sentences.advantage.refusal.format(roll=self.on.capitalize()))
        play.mark(self.target, Modifier(self.label, self.on, self.amount, self.luck, until=self.expiry(play)))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        detail = Modifier(self.label, self.on, self.amount, self.luck).describe(state)
        return f"gives {name} a modifier" + (f" ({detail})" if openly else "")

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        rolls, step = context.system.checks.modifiable, cls(one.id, "", "")
        label, amount = text("label", "Label, such as high ground"), number("amount", "Amount", -99, 99)
        yield Form(
            step,
            "Add a modifier",
            (label, choice("on", "To", (*rolls, *context.system.checks.scores)), amount, *_LASTS),
        )
        on, luck = (
            choice("on", "Roll", [r for r in rolls if r not in NEVER_WITH_ADVANTAGE]),
            FormField("luck", "Is", "choice", tuple((one, luck_word(context.state, one)) for one in get_args(Luck))),
        )
        yield Form(step, context.state.content.sentences.advantage.button, (label, on, luck, *_LASTS))


class RemoveEffect(TargetedRuling, tag="lift"):
    """Ends the condition of this name, or the modifiers with this label."""

    group = "Effects"

    name: Word

    def enact(self, play: Play) -> Frames:
        if self.name not in _removable(play[self.target]):
            raise GM.rules_out(f"{play[self.target].name} has no condition or modifier {self.name!r}")
        remove_condition(play, self.target, self.name)
        play.unmark(self.target, *(mark for mark in play[self.target].all(Modifier) if mark.label == self.name))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"ends {humanize(self.name) if openly else 'an effect'} on {name}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        for name in _removable(one):
            yield Form(cls(one.id, name), f"End: {humanize(name)}")


def _removable(one: Combatant) -> list[str]:
    return list(dict.fromkeys([*(mark.name for mark in one.all(Condition)), *(m.label for m in one.all(Modifier))]))


class Surprise(Ruling, tag="surprise"):
    """Makes a whole side surprised (G21)."""

    group = "Fight"
    scope = "gm"

    side: Word

    def enact(self, play: Play) -> Frames:
        caught = [one.id for one in play.state.fighters.values() if one.side == self.side]
        if not caught:
            raise GM.rules_out(f"There is no side {self.side!r}")
        for who in caught:
            add_condition(play, who, "surprised")
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"has the {self.side} surprised"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if context.state.round <= 1 and (sides := dict.fromkeys(one.side for one in context.state.fighters.values())):
            yield Form(cls(""), "Surprise a side", (deliberate(choice("side", "Side", sides)),))


class Death(TargetedRuling, tag="death"):
    """Declares a combatant dead, or alive again. The dead stay down, whatever heals them (G12)."""

    group = "Effects"
    after_the_end = True

    dead: bool = True

    def enact(self, play: Play) -> Frames:
        play.flag(self.target, "dead", self.dead)
        check_health(play, self.target)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"declares {name} {'dead' if self.dead else 'alive'}"

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        yield Form(cls(one.id, not one.dead), "Declare alive" if one.dead else "Declare dead")
