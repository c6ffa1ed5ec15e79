"""Works out what may come next, without rolling a die or changing anything."""

from contextlib import suppress

from counterturn_domain.engine.dice_keys import NO_KEYS, MissingDiceKey
from counterturn_domain.engine.interrupts.prompts import Pass, Question
from counterturn_domain.engine.mechanics.turns import Refresh
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import Play, Suspended
from counterturn_domain.engine.system import System


def at_next_turn(system: System, table: Table, who: str) -> Table:
    """The table as it is, but with this combatant's pools refilled as they will be on its next turn."""
    if who not in table.encounter.fighters:
        return table
    play = _dry_run(system, table)
    over = (mark for mark in play[who].marks if mark.until and (mark.until.edge, mark.until.who) == ("turn_start", who))
    play.unmark(who, *over)
    with suppress(Suspended, MissingDiceKey):  # What takes an answer or a die cannot be foreseen.
        Refresh(who=who).run(play)
    return play.table


def also_asked(system: System, table: Table) -> list[Question]:
    """The questions like the open prompt that the GM's other combatants would be asked next."""
    waiting = table.encounter.waiting
    if waiting is None or not isinstance(first := waiting.stack[0], Question):
        return []
    asked = []
    for frame in waiting.stack[1:]:
        alike = frame.chain == first.chain and frame.others() == first.others()
        if isinstance(frame, type(first)) and alike and not table.has_a_player(frame.who):
            try:
                frame.run(_dry_run(system, table))
            except Suspended as suspended:
                assert isinstance(suspended.question, Question)
                asked.append(suspended.question)
    return asked


def _dry_run(system: System, table: Table) -> Play:
    return Play(system, table, Command(GM_SEAT.id, "", GM_SEAT.id, Pass()), NO_KEYS)
