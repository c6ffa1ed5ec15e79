"""The base of the frames that each carry out one effect, on one creature."""

from functools import cache
from typing import ClassVar

from msgspec.structs import replace

from counterturn_domain.dice import Dice
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.effect_results import ContextFrame, Dealer, dealt_so_far
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.model.amounts import Amount, read_amount
from counterturn_domain.engine.model.effects import AnyEffect, Area, Damage, Effect, Effects
from counterturn_domain.engine.model.occasions import Context, Occasion
from counterturn_domain.engine.model.stack import RollResult
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.rulebook import G14
from counterturn_domain.engine.system import System


class EffectFrame(ContextFrame, kw_only=True):
    """One effect, for one creature and one of its `times`. It is carried out if its `if` holds just then.

    A subclass has a tag, narrows the type of `effect`, names that type in `does`, and writes `carry_out`. It is found
    by being in the engine, or in the system's package.
    """

    does: ClassVar[type[Effect]]
    for_each: ClassVar[bool] = True
    """False for an effect that runs once, however many targets there are, and even with none."""
    needs_target: ClassVar[bool] = True
    """False for an effect that runs for each target, and once if there is none."""
    needs_owner: ClassVar[bool] = False
    """Whether the owner has to do it, so that it is left out once the owner has gone down."""

    effect: Effect
    on: str
    """The creature that its `to` names. For an effect that runs once and finds nobody there, it is the owner."""
    joined: Effects = ()
    """The effects after it that are carried out together with it."""
    follows: bool = False
    """Whether the same effect has just run for another creature."""

    def carry_out(self, play: Play, context: Context) -> Frames:
        """Does the work, and returns what comes next. Use this context, whose numbers are up to date."""
        raise NotImplementedError

    @classmethod
    def goes_with(cls, first: AnyEffect, later: AnyEffect) -> bool:
        """Whether an effect that follows one of this kind is `joined` to it."""
        return False

    def others(self) -> tuple[str, ...]:
        return (self.on,)

    def runs_for(self) -> str | None:
        return self.on if self.follows else None

    def run(self, play: Play) -> Frames:
        context = self.present_context()
        if self.stopped(play) or not Evaluator(play.system, play.state, context).holds(self.effect.only_if):
            return ()
        return self.carry_out(play, context)

    def present_context(self) -> Context:
        own = self.for_each and self.effect.to == "target"
        return replace(self.context, dealt=dealt_so_far(self.context, self.on if own else None))

    def stopped(self, play: Play) -> bool:
        """Whether the owner has gone down meanwhile, and so neither does this nor gains by it."""
        fallen = play[self.who].down and self.who not in self.context.was_down and not self.context.trap
        return fallen and (self.needs_owner or self.effect.to == "me")

    def dealer(self) -> Dealer:
        """What to record damage or a drain under."""
        to = self.effect.to
        return Dealer(self.context.run, self.on if to == "target" else "", isinstance(to, Area) and self.follows)


@cache
def effect_frames(system: System) -> dict[type[Effect], type[EffectFrame]]:
    """The frame that carries out each kind of effect."""
    return {kind.does: kind for kind in system.members(EffectFrame)}


def amount_parts(play: Play, context: Context, amount: Amount) -> tuple[Dice, tuple[Term, ...]]:
    """An amount's dice with their flat bonus, and a term for each name in it."""
    read, numbers = read_amount(amount), Evaluator(play.system, play.state, context)
    return read.dice, tuple([G14.term(_label(name), sign * (numbers.number(name) or 0)) for sign, name in read.names])


def _label(name: str) -> str:
    return humanize(name.removeprefix("me.").replace(".", "'s "))


def occasion_of(context: Context, effect: Effect, on: str | None) -> Occasion:
    """The roll of an effect's damage or healing, as modifiers see it."""
    kind = (effect.type,) if isinstance(effect, Damage) and effect.type else ()
    tags, margin = (*context.tags, *kind), context.occasion.margin
    return Occasion(actor=context.me, subject=on, tags=tags, margin=margin, rank=context.rank)


def roll_amount(play: Play, context: Context, amount: Amount, purpose: str, occasion: Occasion | None = None) -> int:
    """What an amount comes to. If it has dice, the owner rolls them."""
    dice, terms = amount_parts(play, context, amount)
    if dice.sides and context.trap:
        return roll_for_trap(play, context, purpose, dice, *terms).total
    if dice.sides:
        return roll(play, context.me, purpose, dice, *terms, occasion=occasion).total
    return dice.natural(()) + dice.flat + sum(term.value for term in terms)


def roll_for_trap(play: Play, context: Context, purpose: str, dice: Dice, *terms: Term) -> RollResult:
    """Has a trap's victim throw its dice. They are for a purpose of their own, so no modifier counts (G48)."""
    return roll(play, context.me, f"the trap's {purpose}", dice, *terms, applied=())
