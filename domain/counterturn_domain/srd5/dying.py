"""Dropping to 0 hit points, and death saves (S32, S33)."""

from collections.abc import Iterable
from typing import Self

from counterturn_domain.engine.events import Affected
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.interrupts.triggers import TurnStarting
from counterturn_domain.engine.mechanics.attempts.checks import CheckAttempt
from counterturn_domain.engine.mechanics.consequences import add_condition, remove_condition, yield_turn
from counterturn_domain.engine.mechanics.damage import check_health, heal
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Rule
from counterturn_domain.engine.system import System
from counterturn_domain.srd5.content import sheet
from counterturn_domain.srd5.vitals_rules import S32, S33

_DECIDING = 3
"""How many death saves must succeed to stabilize a creature, or fail to kill it."""


class DeathSaves(Mark, tag="death_saves"):
    """How a dying creature's death saves stand."""

    successes: int = 0
    failures: int = 0

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        return not has(bearer, "dying")

    def describe(self, state: Encounter) -> str:
        return self.tally

    @property
    def tally(self) -> str:
        return f"{self.successes} of 3 death saves made, and {self.failures} failed"


def is_hero(one: Combatant) -> bool:
    """Whether a combatant makes death saves, where others die at 0 hit points."""
    return sheet(one).hero or (one.side == PARTY and not one.summoner)


def update_dying(play: Play, who: str) -> None:
    """Has a hero who is down be dying, unless it is stable, and anybody who is healed or dead be neither."""
    one = play[who]
    if one.dead or one.gauges["health"]:
        remove_condition(play, who, "dying")
        remove_condition(play, who, "stable")
    elif one.down and is_hero(one) and not has(one, "stable"):
        add_condition(play, who, "dying")


def die(play: Play, who: str, phrase: str = "", rule: Rule = S32) -> None:
    """Kills a combatant. The phrase says why, where the story would not show that."""
    if phrase:
        play.emit(Affected(who, phrase, rule.id), "sight")
    play.flag(who, "dead", True)
    check_health(play, who)


def stabilize(play: Play, who: str) -> None:
    remove_condition(play, who, "dying")
    add_condition(play, who, "stable")


def count_death_saves(play: Play, who: str, *, successes: int = 0, failures: int = 0) -> None:
    """Adds to the death saves of a hero who is down. One who was stable is dying again."""
    remove_condition(play, who, "stable")
    update_dying(play, who)
    before = play[who].mark(DeathSaves) or DeathSaves()
    now = DeathSaves(before.successes + successes, min(_DECIDING, before.failures + failures))
    play.emit(Affected(who, f"has {now.tally}", S33.id), "side")
    if now.failures >= _DECIDING:
        die(play, who, "dies", S33)
    elif now.successes >= _DECIDING:
        stabilize(play, who)
    else:
        play.replace_mark(who, now)


class Fall(Frame, tag="fall"):
    """Has a creature that is still down, and was not knocked out, die or start dying."""

    essential = True

    def run(self, play: Play) -> Frames:
        one = play[self.who]
        if one.down and not is_hero(one) and not has(one, "stable"):
            play.flag(self.who, "dead", True)
        update_dying(play, self.who)
        return ()


class TurnWhileDown(Reaction, tag="turn_while_down"):
    """The turn of a dying creature: a death save, and nothing more unless that gets it up."""

    triggers = (TurnStarting,)
    timing = "automatic"
    essential = True

    saved: bool = False

    @classmethod
    def watchers(cls, state: Encounter, trigger: Trigger) -> Iterable[Combatant]:
        return (trigger.actor,)

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | None:
        return cls(who=watcher.id) if watcher.down and watcher.id == trigger.actor.id else None

    def run(self, play: Play) -> Frames:
        if has(play[self.who], "dying") and not self.saved:
            return [DeathSave("death_save", who=self.who), TurnWhileDown(True, who=self.who)]
        if play[self.who].down:
            yield_turn(play, self.who)
        return ()


class DeathSave(CheckAttempt, tag="death_save"):
    """Rolls a death save. No score adds to it, but what helps any save does."""

    def cited(self) -> str:
        return S33.id

    def to_reach(self) -> int:
        return 10

    def passes(self, total: int) -> bool:
        natural = self.throw.natural if self.throw and self.forced is None else None
        return natural == 20 or (natural != 1 and super().passes(total))

    def concluded(self, play: Play, total: int, *, passed: bool) -> Frames:
        assert self.throw is not None
        if not has(play[self.who], "dying"):
            return ()
        if self.throw.natural == 20:
            heal(play, self.who, 1)
        elif passed:
            count_death_saves(play, self.who, successes=1)
        else:
            count_death_saves(play, self.who, failures=2 if self.throw.natural == 1 else 1)
        return ()
