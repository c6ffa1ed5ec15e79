"""Keeps the GM's setting up private, by working out where each side's record of an encounter begins."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from counterturn_domain.engine.commands.invitations import SitDown
from counterturn_domain.engine.events import Declared, Event
from counterturn_domain.engine.mechanics.rolls import RealDice
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.knowledge import known
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.model.table import Table
from counterturn_domain.values import Value
from counterturn_projections.audience import Audience


class FirstPlay(Value):
    """This records the fight's first declaration."""

    entry: int
    """The entry of the fight's first declaration."""
    scene_set: int
    """Where setting up had ended by then."""


class SetupVisibility(Value):
    """This says how many entries count as the GM's setting up, for each side. It is built entry by entry.

    The log does not say who was looking, and a link can be made days before it is opened. So a side counts as having
    been shown the scene once one of its seats has sent a command, or has been at the table during the fight.
    For any other side, setting up lasts until the fight starts, and past any rewind or visible change to a foe that
    comes before the first declaration.
    """

    scene_set: int = 0
    """The last entry of setting up, for a side that has not been shown the scene."""
    shown: dict[str, int] = {}
    """The same, for each side that has. It never changes, so nobody loses what they were told."""
    first_play: FirstPlay | None = None

    def ends(self, side: str | None) -> int:
        """The last entry that is not in this side's record. The GM's record holds them all."""
        return 0 if side is None else self.shown.get(side, self.scene_set)

    def narrowed(self, audience: Audience, table: Table) -> Audience:
        """The audience for the entry that left `table`.

        While the GM sets up, a side with a seat is told of its own combatants and of the table. Others hear only chat.
        """
        if table.n > self.ends(audience.side):
            return audience
        if audience.side not in _sides(table, table.seats.values()):
            return replace(audience, told_of=frozenset())
        own = (one.id for one in table.encounter.fighters.values() if one.side == audience.side)
        return replace(audience, told_of=frozenset({None, "gm", *own}))

    def then(self, before: Table, command: Command, events: Sequence[Event], after: Table) -> "SetupVisibility":
        """The same after one more entry. Play that is undone, such as a rehearsal, becomes setting up again."""
        if (play := self.first_play) and not after.undid(play.entry):
            return self if self.scene_set == play.scene_set else replace(self, scene_set=play.scene_set)
        if before.latest is None:
            return SetupVisibility(after.n)
        present = before.seats.values() if _started(before) else _senders(after, command)
        shown = dict.fromkeys(_sides(before, present), self.scene_set) | self.shown
        if not _started(after):
            return SetupVisibility(after.n, shown, play)
        if any(isinstance(event, Declared) and event.how == "turn" for event in events):
            return SetupVisibility(self.scene_set, shown, FirstPlay(after.n, self.scene_set))
        return SetupVisibility(
            after.n if _started(before) and _rearranged(before, after) else self.scene_set, shown, play
        )


def _started(table: Table) -> bool:
    """Whether the GM has started the fight. Round one may still be waiting for somebody's real dice."""
    state = table.encounter
    question = state.waiting.question if state.waiting else None
    return state.phase != "staging" or (isinstance(question, RealDice) and question.purpose == "initiative")


def _rearranged(before: Table, after: Table) -> bool:
    """Whether the party could have told that an entry changed the scene. A secret change must not move its record."""
    if after.encounter is before.encounter:
        return False
    return after.undone != before.undone or _others_in_sight(after) != _others_in_sight(before)


def _others_in_sight(table: Table) -> list[Combatant]:
    return [one for one in known(table.encounter, PARTY).fighters.values() if one.side != PARTY]


def _senders(table: Table, command: Command) -> list[Seat]:
    """The seat whose holder is behind a command. The server seats a guest in the GM's name."""
    seat = table.seats.get(command.step.seat.id if isinstance(command.step, SitDown) else command.seat)
    return [seat] if seat else []


def _sides(table: Table, seats: Iterable[Seat]) -> set[str]:
    return {table.side_of(seat) for seat in seats if seat.role != "gm"}
