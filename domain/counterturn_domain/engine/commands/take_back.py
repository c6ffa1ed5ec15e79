"""A player takes back a declaration, until a die is rolled, somebody is prompted or something is revealed.

Whether they may rests only on what their side perceived, and on the number of entries, which is public. So a take-back
also undoes whatever the declaration set off unseen.
"""

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.commands.rulings.rewinds import rewind
from counterturn_domain.engine.commands.table_commands import TableCommand
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.fog.recall import has_explored_more
from counterturn_domain.engine.model.knowledge import known
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G14


def who_can_take_back(table: Table, seat: Seat) -> str | None:
    """The combatant of this seat whose declaration, the latest entry but for chat, can be taken back."""
    latest = table.latest
    if not seat.combatants or latest is None or latest.n != table.last_deed or table.paused or latest.before is None:
        return None
    declared = next((event for event in latest.events if type(event) in (ev.Declared, ev.Ruled)), None)
    if (
        not isinstance(declared, ev.Declared)
        or not table.plays(seat, declared.who)
        or declared.who not in latest.encounter.fighters
        or declared.how not in ("turn", "staging")
    ):
        return None
    before, after = latest.before.encounter, latest.encounter
    side = after.fighters[declared.who].side
    if after.waiting or any(_reveals_something(event, declared) for event in latest.events if event.reached(side)):
        return None
    if has_explored_more(after, before, side):
        return None
    return declared.who if _in_sight(after, side) <= _in_sight(before, side) | _gear(before, declared.who) else None


def _reveals_something(event: ev.Event, declared: ev.Declared) -> bool:
    match event:
        case ev.Declared():
            return event is not declared
        case ev.DoorSet():
            return not event.closed
        case _:
            return isinstance(event, ev.Rolled | ev.Judged | ev.Harmed | ev.Fizzled | ev.TrapSprung | ev.Found)


def _in_sight(state: Encounter, side: str) -> set[str]:
    seen = known(state, side)
    chests = (str(chest.at) for chest in seen.dungeon.chests)
    return {*seen.fighters, *(item.id for item in seen.ground), *chests}


def _gear(state: Encounter, who: str) -> set[str]:
    """What a combatant could bring into sight by dropping it: its gear, and a pile underfoot."""
    return {str(state.fighters[who].at), *(item.id for item in state.fighters[who].gear)}


class TakeBack(TableCommand, tag="take_back"):
    """Undoes a player's own latest declaration, where `who_can_take_back` allows it."""

    resumes_play = False

    entry: int

    def permits(self, seat: Seat, by: str) -> bool:
        return seat.role == "player"

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        who = who_can_take_back(play.table, seat)
        if who is None or self.entry != play.table.last_deed:
            raise G14.rules_out("It is too late to take that back. The GM can still undo it")
        rewind(play, play.table.just_before(self.entry))
        play.emit(ev.TookBack(who))
        return ()
