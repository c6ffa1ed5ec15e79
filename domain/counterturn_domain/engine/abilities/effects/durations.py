"""How long what an ability brings about lasts: a condition, a zone or a summoned creature (G13)."""

from typing import Self

from msgspec.structs import replace

from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.open_frames import open_frame, substitute
from counterturn_domain.engine.interrupts.reactions import DefinedReactions, Reaction
from counterturn_domain.engine.interrupts.triggers import Act, Observable, TakingDamage
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.mechanics.occasions import occasion_for
from counterturn_domain.engine.mechanics.removal import removal
from counterturn_domain.engine.mechanics.sustaining import stop_sustaining
from counterturn_domain.engine.mechanics.unused_marks import Consequential, lose
from counterturn_domain.engine.mechanics.zones import end_zone
from counterturn_domain.engine.model.conditions import Sourced
from counterturn_domain.engine.model.durations import Limits
from counterturn_domain.engine.model.effects import Timed
from counterturn_domain.engine.model.occasions import Context, Occasion
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark, Until
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.system import System
from counterturn_domain.values import OneOf


def begin_lasting(play: Play, effect: Timed, context: Context, bearer: str) -> tuple[Until | None, Limits | None]:
    """When an effect that begins now is over. If it is sustained, this ends what its source sustained before."""
    state, counter = play.state, play[context.me if effect.of == "source" else bearer]
    until = _until(state, effect, counter)
    limits = Limits(ends_on=effect.ends_on)
    if until is not None and until.who is not None and effect.until != "this_turn":
        last_round = max(1, state.round) + until.count - counter.turns - (counter.id not in state.passed)
        limits = replace(limits, counted_by=counter.id, last_round=last_round)
    if effect.sustained:
        limits = replace(limits, sustained=context.run.partition("/")[0])
        stop_sustaining(play, context.me, but=limits.sustained)
    return until, None if limits == Limits() else limits


def _until(state: Encounter, effect: Timed, counter: Combatant) -> Until | None:
    """`until` comes no later than any number of `rounds` does."""
    return state.expiry(effect.until, counter) or (
        Until("turn_end", counter.turns + effect.rounds, counter.id) if effect.rounds else None
    )


class Summons(Sourced, Consequential, tag="summons"):
    """What keeps a summoned creature in the encounter. It leaves when this ends."""

    def consequences(self, who: str) -> Frames:
        return [Dismiss(who=who)]


def bind_summons(play: Play, who: str, effect: Timed, context: Context) -> None:
    """Has a creature that was just summoned leave when the effect's duration is up."""
    until, limits = begin_lasting(play, effect, context, who)
    play.mark(who, Summons(source=context.owner, until=until, limits=limits))


class Dismiss(Frame, tag="dismiss"):
    """Has a summoned creature leave."""

    essential = True

    def run(self, play: Play) -> Frames:
        return removal(play.state, self.who)


class EndByMoment(DefinedReactions, tag="end_by_moment"):
    """Ends those of a combatant's marks and zones whose `ends_on` has come, once all else has answered that moment."""

    timing = "last"
    essential = True

    marks: tuple[OneOf[Mark], ...] = ()
    zones: tuple[str, ...] = ()
    outlasts: Occasion | None = None
    """The declaration, the roll or the blow that ends them, if that is still under way. They count for it."""

    @classmethod
    def awaits(cls, state: Encounter, trigger: type[Observable]) -> bool:
        for one in state.fighters.values():
            for mark in one.marks:
                if isinstance(mark, Sourced) and mark.limits and mark.limits.ends_on:
                    return True
        return any(zone.limits and zone.limits.ends_on for zone in state.zones)

    @classmethod
    def all_set_off(cls, system: System, state: Encounter, trigger: Observable) -> list[Reaction]:
        watchers = (one for one in state.fighters.values() if one.marks or state.zones)
        return [frame for one in watchers if (frame := cls.set_off(system, state, one, trigger))]

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | None:
        def over(source: str | None, limits: Limits | None) -> bool:
            ending = limits.ends_on if limits else None
            if ending is None or not (occasion := occasion_for(system, state, watcher, trigger, ending.when)):
                return False
            context = Context(me=watcher.id, target=watcher.id, source=source, occasion=occasion)
            return bool(Evaluator(system, state, context).holds(ending.only_if))

        marks = tuple([mark for mark in watcher.all(Sourced) if over(mark.source, mark.limits)])
        zones = tuple([it.id for it in state.zones if it.source in (watcher.id, None) and over(it.source, it.limits)])
        if not (marks or zones):
            return None
        under_way = isinstance(trigger, Act | TakingDamage) and trigger.occasion()
        return cls(marks, zones, under_way or None, who=watcher.id)

    def run(self, play: Play) -> Frames:
        if self.outlasts and (frame := open_frame(play, self.outlasts)):
            substitute(play, frame, [frame, replace(self, outlasts=None)])
            return ()
        for mark in self.marks:
            if mark in play[self.who].marks:
                lose(play, self.who, mark, "because its moment has come")
        for zone in play.state.zones:
            if zone.id in self.zones:
                end_zone(play, zone)
        return ()
