"""Damage, healing and going down (G12). Damage and going down are frames, so others can react to them."""

from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.interruptible import Interruptible
from counterturn_domain.engine.interrupts.reactions import reactions
from counterturn_domain.engine.interrupts.triggers import GoingDown, TakingDamage, TookDamage, WentDown
from counterturn_domain.engine.mechanics.consequences import add_condition, step_aside, yield_turn
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term


def deal_damage(
    play: Play, who: str, terms: tuple[Term, ...], part: str | None = None, source: str | None = None
) -> None:
    """Deals the sum of the terms as soon as the running stage ends. What has to follow it goes in a frame."""
    play.schedule(TakeDamage(terms, part, source, who=who))


def heal(play: Play, who: str, amount: int, part: str | None = None) -> None:
    """Heals at once. Whoever has health again gets up."""
    play.system.health.apply_healing(play, who, amount, part)
    check_health(play, who)


def check_health(play: Play, who: str, *, joining: bool = False) -> None:
    """Draws the consequences of a combatant's health as it now is. Call it after any change that may bear on that.

    Whoever gets up gains the conditions in `Health.on_getting_up`, and makes way for anybody standing there (G4). One
    who is `joining` with no health is down from the start, so nothing reacts.
    """
    play.system.health.after_health_change(play, who)
    down = _should_be_down(play, who)
    if down == play[who].down:
        return
    if not down:
        play.flag(who, "down", False)
        for name in play.system.health.on_getting_up:
            add_condition(play, who, name)
        step_aside(play, who)
    elif joining:
        play.flag(who, "down", True)
    elif not any(isinstance(frame, GoDown) and frame.who == who and frame.announced for frame in play.stack):
        play.schedule(GoDown(who=who))


def finish_going_down(play: Play) -> None:
    """Puts down at once, with no more reactions, those whose going down is on the stack."""
    for frame in play.stack:
        if isinstance(frame, GoDown) and frame.applies(play):
            play.flag(frame.who, "down", True)


def _should_be_down(play: Play, who: str) -> bool:
    return play[who].dead or play.system.health.puts_down(play.state, play[who])


def _if_present(play: Play, who: str | None) -> str | None:
    """The combatant, unless the GM has removed it while the damage waited."""
    return who if who in play.state.fighters else None


class TakeDamage(Interruptible, tag="take_damage"):
    """Damage on its way to `who`. Nothing reacts to damage of 0, which is only logged."""

    terms: tuple[Term, ...]
    part: str | None = None
    source: str | None = None

    @property
    def amount(self) -> int:
        return max(0, sum(term.value for term in self.terms))

    def triggers(self, play: Play) -> list[Trigger]:
        source = _if_present(play, self.source)
        return [TakingDamage(play[self.who], self.amount, self.part, source)] if self.amount else []

    def take_effect(self, play: Play) -> Frames:
        play.system.health.apply_damage(play, self.who, self.amount, self.terms, self.part)
        if not self.amount:
            return ()
        check_health(play, self.who)
        watched = play.system.reactions_to(TookDamage)
        return [AfterDamage(self.amount, self.part, self.source, who=self.who)] if watched else ()


class AfterDamage(Frame, tag="after_damage"):
    """Lets others react to damage, once whoever it puts down has gone down."""

    amount: int
    part: str | None = None
    source: str | None = None

    def run(self, play: Play) -> Frames:
        return reactions(play, TookDamage(play[self.who], self.amount, self.part, _if_present(play, self.source)))


class GoDown(Interruptible, tag="go_down"):
    """Puts a combatant down, unless a reaction has restored it first. Nothing can save the dead."""

    def applies(self, play: Play) -> bool:
        return not play[self.who].down and _should_be_down(play, self.who)

    def triggers(self, play: Play) -> list[Trigger]:
        return [] if play[self.who].dead else [GoingDown(play[self.who])]

    def take_effect(self, play: Play) -> Frames:
        play.flag(self.who, "down", True)
        yield_turn(play, self.who)
        return reactions(play, WentDown(play[self.who]))
