"""Short rests with their hit dice, and long rests (S36, S37)."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from counterturn_domain.dice import parse
from counterturn_domain.engine.commands import rest_requests
from counterturn_domain.engine.commands.rulings import gauges
from counterturn_domain.engine.commands.rulings.base import RulingContext
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Affected
from counterturn_domain.engine.forms import Form, number
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.mechanics.damage import heal
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.model.conditions import Condition, has
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.scene import Scene
from counterturn_domain.srd5.content import Few, Sheet, modifier, sheet
from counterturn_domain.srd5.legendary import RESISTANCE
from counterturn_domain.srd5.slots import casting_gauges
from counterturn_domain.srd5.vitals_rules import S36, S37

HIT_DICE = "hit_dice"
"""The gauge of those that are left."""


def hit_dice(stats: Sheet) -> tuple[int, ...]:
    """The sides of each of a sheet's hit dice, the smallest first, since the last is spent first."""
    return tuple(sorted(parse(stats.hit_dice).sides)) if stats.hit_dice else ()


def daily_gauges(stats: Sheet) -> dict[str, int]:
    """The gauges that only a long rest fills, each at its most."""
    return casting_gauges(stats) | ({RESISTANCE: stats.legendary_resistance} if stats.legendary_resistance else {})


class Rest(gauges.Rest, tag="rest"):
    """A short rest, or a `long` one."""

    long: bool = False
    hit_dice: Few | None = None
    """The most that each spends in a short rest. Without it they are asked, die by die, until the encounter ends."""

    @classmethod
    def in_full(cls) -> Self:
        return cls(long=True)

    @property
    def ends_the_day(self) -> bool:
        return self.long

    def restore(self, play: Play, those: Iterable[Combatant]) -> None:
        living = [one for one in those if not one.dead]
        if not self.long:
            super().restore(play, [one for one in living if not has(one, "dying")])
            if self.hit_dice or (self.hit_dice is None and play.state.phase != "ended"):
                play.schedule(*(Recuperate(self.hit_dice, who=one.id) for one in living if one.gauges.get(HIT_DICE)))
            return
        for one in living:
            if one.down:
                _sleep_while_down(play, one)
            else:
                _sleep(play, one)
        gauges.Rest.restore(replace(self, health=True), play, [one for one in living if not one.down])

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"lets {name if self.target else 'everybody'} take a {'long' if self.long else 'short'} rest"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        return cls()._both(context.state, ", everybody")

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        return cls(one.id)._both(context.state, "")

    def _both(self, state: Encounter, whose: str) -> Iterable[Form]:
        dice = (number("hit_dice", "Hit dice to spend, at most", 0, 20),) if state.phase == "ended" else ()
        yield Form(self, f"Short rest{whose}", dice)
        yield Form(replace(self, long=True), f"Long rest{whose}")


def _sleep(play: Play, one: Combatant) -> None:
    """Gives what a long rest does besides health and uses."""
    stats = sheet(one)
    for gauge, most in daily_gauges(stats).items():
        play.set(one.id, gauge, most)
    if most := len(hit_dice(stats)):
        play.set(one.id, HIT_DICE, min(most, one.gauges[HIT_DICE] + max(1, most // 2)))
    play.unmark(one.id, *[mark for mark in one.all(Condition) if mark.name == "exhaustion"][:1])


def _sleep_while_down(play: Play, one: Combatant) -> None:
    """A stable creature wakes within four hours, and so before a long rest is over."""
    play.emit(Affected(one.id, "has no hit points, and so misses what a long rest gives", S37.id), "side")
    if has(one, "stable"):
        heal(play, one.id, 1)


class GrantRest(rest_requests.GrantRest, tag="grant_rest"):
    """The GM's answer that lets a side rest. A `full` rest is a long one."""

    def phrase(self, scene: Scene) -> str:
        return f"and the others take a {'long' if self.full else 'short'} rest"

    @classmethod
    def own_forms(cls) -> Iterable[Form]:
        yield Form(cls(), "A short rest", note="Each may spend hit dice")
        yield Form(cls(full=True), "A long rest", note="Hit points and slots come back")


class Recuperate(Frame, tag="recuperate"):
    """Spends a resting creature's next hit die, or asks whether to, for as long as it is hurt and has one."""

    most: int | None = None
    """How many more it spends unasked. With None, it is asked."""

    def run(self, play: Play) -> Frames:
        one = play[self.who]
        if self.most == 0 or not one.gauges[HIT_DICE] or has(one, "dying") or play.system.health.vitality(one) >= 1:
            return ()
        if self.most is None:
            return [HitDieQuestion(who=self.who)]
        return [RollHitDie(who=self.who), replace(self, most=self.most - 1)]


class RollHitDie(Frame, tag="roll_hit_die"):
    """Spends a hit die, and heals by it."""

    def run(self, play: Play) -> Frames:
        one = play[self.who]
        if left := hit_dice(sheet(one))[: one.gauges[HIT_DICE]]:
            added = S36.term("Constitution", modifier(sheet(one), "con"))
            rolled = roll(play, self.who, "hit die", parse(f"1d{left[-1]}"), added)
            play.spend(self.who, HIT_DICE, 1)
            heal(play, self.who, max(0, rolled.total))
        return ()


class SpendHitDie(Declaration, tag="spend_hit_die"):
    """The answer that spends one hit die."""

    rule = S36
    verb = "spends a hit die"
    group = "Answer"
    on_turn = False
    readiable = False
    counts = False

    def perform(self, play: Play, scene: Scene) -> Frames:
        return [RollHitDie(who=scene.me.id)]

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Spend a hit die", note=f"{scene.me.gauges[HIT_DICE]} left")


class HitDieQuestion(Question, tag="hit_die"):
    """Asks a creature that is hurt, at the end of a short rest, whether it spends a hit die."""

    answers = (SpendHitDie,)
    orders = {}
    declining = "Spend no more"
    while_down = True
    is_reaction = False

    def wording(self, scene: Scene) -> str:
        return f"{scene.me.name} has rested, and has {scene.me.gauges['health']} hit points. Spend a hit die?"

    def then(self, answer: Declaration) -> Frames:
        return [Recuperate(who=self.who)] if isinstance(answer, SpendHitDie) else ()
