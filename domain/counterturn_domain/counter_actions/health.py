"""Losing and regaining health (C9, C33)."""

from counterturn_domain.counter_actions.content import sheet
from counterturn_domain.counter_actions.pool import Task
from counterturn_domain.engine.conditions import set_down
from counterturn_domain.engine.events import Harmed, Healed
from counterturn_domain.engine.losses import lose
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rolls import total
from counterturn_domain.engine.rule import Term


def wound(play: Play, who: str, terms: tuple[Term, ...]) -> None:
    damage = max(0, total(terms))
    play.emit(Harmed(who, damage, terms=terms))
    if damage:
        play.spend(who, "health", damage)
        if (task := play[who].mark(Task)) and task.wounds_restart:
            lose(play, who, task, "by being wounded")
        reckon(play, who)


def mend(play: Play, who: str, amount: int) -> None:
    now = play[who].gauges["health"]
    gained = max(0, min(amount, sheet(play[who]).health - now))
    play.emit(Healed(who, gained))
    play.set(who, "health", now + gained)
    reckon(play, who)


def reckon(play: Play, who: str) -> None:
    set_down(play, who, play[who].gauges["health"] == 0)
