"""Damage, healing and going down (G12, G33). Damage and going down are frames, so others can react to them."""

from typing import Self

from msgspec.structs import replace

from counterturn_domain.engine.events import Affected
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.interruptible import Interruptible
from counterturn_domain.engine.interrupts.open_frames import Alteration
from counterturn_domain.engine.interrupts.reactions import awaited, reactions
from counterturn_domain.engine.interrupts.triggers import GoingDown, TakingDamage, TookDamage, WentDown
from counterturn_domain.engine.mechanics.blows import Blow, Scaling, armor_terms, healing_taken
from counterturn_domain.engine.mechanics.consequences import add_condition, step_aside, yield_turn
from counterturn_domain.engine.mechanics.effect_results import Dealer, record_dealt
from counterturn_domain.engine.mechanics.rolls import total
from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.gauges import TEMPORARY
from counterturn_domain.engine.model.occasions import Harm, Occasion
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objection, Term
from counterturn_domain.engine.rulebook import G12, G33
from counterturn_domain.values import Value


class Wound(Value):
    """Damage that has been taken, as those who react to it and to its consequences are told of it."""

    amount: int = 0
    source: str | None = None
    tags: tuple[str, ...] = ()
    dealer: Dealer | None = None
    lost: int = 0
    """The health that it really took, if there is a dealer to tell."""


def deal_damage(
    play: Play,
    who: str,
    terms: tuple[Term, ...],
    part: str | None = None,
    source: str | None = None,
    *,
    type: str | None = None,
    more: tuple[Harm, ...] = (),
    tags: tuple[str, ...] = (),
    armor: Term | None = None,
    dealer: Dealer | None = None,
) -> None:
    """Deals the sum of the terms as soon as the running stage ends. What has to follow it goes in a frame.

    `more` is the same blow's damage of other types, `tags` say what deals it, and `armor` is 0 or less.
    """
    play.schedule(TakeDamage(terms, part, source, type, more, tags, armor, dealer, who=who))


def heal(
    play: Play, who: str, amount: int, part: str | None = None, source: str | None = None, tags: tuple[str, ...] = ()
) -> None:
    """Heals at once. Whoever has health again gets up."""
    amount = healing_taken(play, amount, Occasion(actor=source, subject=who, tags=tags, amount=amount))
    play.system.health.apply_healing(play, who, amount, part)
    play.system.health.after_healing(play, who, tags)
    check_health(play, who)


def check_health(play: Play, who: str, *, joining: bool = False, wound: Wound | None = None) -> None:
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
        play.system.health.after_health_change(play, who)
    elif not any(isinstance(frame, GoDown) and frame.who == who and frame.announced for frame in play.stack):
        play.schedule(GoDown(wound or Wound(), who=who))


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
    """A blow on its way to `who`. Nothing reacts to damage of 0, which is only logged."""

    terms: tuple[Term, ...]
    part: str | None = None
    source: str | None = None
    type: str | None = None
    more: tuple[Harm, ...] = ()
    tags: tuple[str, ...] = ()
    armor: Term | None = None
    dealer: Dealer | None = None
    scalings: tuple[Scaling, ...] = ()

    def triggers(self, play: Play) -> list[Trigger]:
        blow = self._blow()
        blow.scale(self.scalings)
        source, tags = _if_present(play, self.source), self._tags(blow)
        return [TakingDamage(play[self.who], blow.amount, self.part, source, tags=tags)] if blow.amount else []

    def changed(self, play: Play, alteration: Alteration) -> Self:
        """An addition of no type is of the blow's first."""
        add, kind, scale = alteration.add, alteration.type, alteration.scale
        more = (Harm(kind or self.type, (add,)),) if add else ()
        scalings = (Scaling(alteration.label, scale, kind),) if scale else ()
        return replace(self, more=self.more + more, scalings=self.scalings + scalings)

    def canceled(self, play: Play, why: Objection) -> Frames:
        return [replace(self, scalings=(*self.scalings, Scaling("prevented", "none")))]

    def take_effect(self, play: Play) -> Frames:
        blow, source = self._blow(), _if_present(play, self.source)
        armor = self._meet_defenses(play, blow, source)
        amount = max(0, blow.amount + total(armor))
        before = play[self.who]
        lost = self._take_off(play, amount, (*blow.terms, *armor))
        if self.dealer:
            record_dealt(play, self.dealer, lost)
        if not amount:
            return ()
        tags = self._tags(blow)
        play.system.health.after_damage(play, before, amount, tags)
        check_health(play, self.who, wound=Wound(amount, source, tags, self.dealer, lost))
        return [AfterDamage(amount, self.part, source, tags, who=self.who)] if awaited(play, TookDamage) else ()

    def _meet_defenses(self, play: Play, blow: Blow, source: str | None) -> list[Term]:
        """Changes the blow by what reactions and conditions make of it, and returns the terms of the armor."""
        if not (self.scalings or play[self.who].mark(ConditionMark) or play.system.health.has_scales(play[self.who])):
            return [self.armor] if self.armor else []
        occasion = Occasion(actor=source, subject=self.who, tags=self._tags(blow), amount=blow.amount)
        blow.meet(play, occasion, self.scalings)
        return armor_terms(play, self.armor, occasion) if self.armor else []

    def _take_off(self, play: Play, amount: int, terms: tuple[Term, ...]) -> int:
        """Takes damage off temporary health and then off health, and returns how much of both was there to take."""
        health, before = play.system.health, play[self.who]
        if absorbed := min(amount, before.gauges.get(TEMPORARY, 0)):
            play.emit(Affected(self.who, f"loses {absorbed} temporary health", G33.id), "side")
            play.spend(self.who, TEMPORARY, absorbed)
            terms += (G33.term("temporary health", -absorbed),)
        health.apply_damage(play, self.who, amount - absorbed, terms, self.part)
        return absorbed + health.left(before) - health.left(play[self.who]) if self.dealer else 0

    def _blow(self) -> Blow:
        return Blow((Harm(self.type, self.terms), *self.more))

    def _tags(self, blow: Blow) -> tuple[str, ...]:
        """Its own tags, and the types of which some is left."""
        types = {self.type, *(harm.type for harm in self.more)}
        return (*[tag for tag in self.tags if tag not in types], *blow.types)


class AfterDamage(Frame, tag="after_damage"):
    """Lets others react to damage, once whoever it puts down has gone down."""

    amount: int
    part: str | None = None
    source: str | None = None
    tags: tuple[str, ...] = ()

    def run(self, play: Play) -> Frames:
        source = _if_present(play, self.source)
        return reactions(play, TookDamage(play[self.who], self.amount, self.part, source, tags=self.tags))


class GoDown(Interruptible, tag="go_down"):
    """Puts a combatant down, unless a reaction has restored it first. Nothing can save the dead."""

    wound: Wound = Wound()

    def applies(self, play: Play) -> bool:
        return not play[self.who].down and _should_be_down(play, self.who)

    def triggers(self, play: Play) -> list[Trigger]:
        wound, source = self.wound, _if_present(play, self.wound.source)
        return [] if play[self.who].dead else [GoingDown(play[self.who], wound.amount, source=source, tags=wound.tags)]

    def canceled(self, play: Play, why: Objection) -> Frames:
        """Leaves the combatant with 1 health. This frame then has nothing to do."""
        play.emit(Affected(self.who, "stays up", G12.id))
        for gauge in play.system.health.fatal_gauges(play.state, play[self.who]):
            play.set(self.who, gauge, 1)
        if (dealer := self.wound.dealer) and self.wound.lost:
            record_dealt(play, dealer, -1 if dealer.adds else self.wound.lost - 1)
        return [self]

    def take_effect(self, play: Play) -> Frames:
        play.flag(self.who, "down", True)
        yield_turn(play, self.who)
        wound, source = self.wound, _if_present(play, self.wound.source)
        reacting = reactions(play, WentDown(play[self.who], wound.amount, source=source, tags=wound.tags))
        return [*reacting, *play.system.health.after_going_down(play, self.who, source, wound.tags)]
