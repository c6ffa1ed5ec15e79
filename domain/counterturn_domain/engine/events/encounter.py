"""Changes to the course of the encounter: rounds, turns, prompts, doors and house rules."""

from msgspec.structs import replace

from counterturn_domain.engine.model.content import HouseRules
from counterturn_domain.engine.model.event import Event, SubjectEvent
from counterturn_domain.engine.model.state import Encounter, Waiting
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import OneOf


class RoundBegan(Event, tag="round_began"):
    """A round has begun. The first one starts the fight."""

    cues = True

    round: int

    def change(self, state: Encounter) -> Encounter:
        return replace(state, phase="fighting", round=self.round, passed=())


class TurnBegan(SubjectEvent, tag="turn_began"):
    """It is now `who`'s turn. Those `skipped` were ahead in the order, and could not take theirs."""

    cues = True

    skipped: tuple[str, ...] = ()
    resumed: bool = False
    """Whether it takes up a turn that was delayed, which is not counted again (G54)."""

    def change(self, state: Encounter) -> Encounter:
        active = state.fighters[self.who]
        fighters = {**state.fighters, self.who: replace(active, turns=active.turns + (not self.resumed))}
        return replace(state, fighters=fighters, turn=self.who, passed=(*state.passed, *self.skipped, self.who))


class TurnYielded(SubjectEvent, tag="turn_yielded"):
    """The turn is to end as soon as nothing is open."""

    scope = "side"

    def change(self, state: Encounter) -> Encounter:
        return replace(state, yielded=True)


class TurnEnded(SubjectEvent, tag="turn_ended"):
    """A turn is over, and it is nobody's until the next begins."""

    cues = True

    def change(self, state: Encounter) -> Encounter:
        return replace(state, turn=None, yielded=False)


class Prompted(Event, tag="prompted"):
    """Play waits for somebody's answer. The event holds the whole stack, so only the GM perceives it."""

    scope = "gm"
    cues = True

    waiting: Waiting

    def change(self, state: Encounter) -> Encounter:
        return replace(state, waiting=self.waiting)


class PromptClosed(Event, tag="settled"):
    """The prompt is closed, and nothing is open."""

    cues = True

    def change(self, state: Encounter) -> Encounter:
        return replace(state, waiting=None)


class DoorSet(Event, tag="door_set"):
    """A door is now open, closed or locked."""

    at: Tile
    closed: bool
    locked: bool = False

    def change(self, state: Encounter) -> Encounter:
        board = state.board
        closed = tuple(door for door in board.closed if door != self.at) + (self.at,) * self.closed
        locked = tuple(door for door in board.locked if door != self.at) + (self.at,) * self.locked
        return replace(state, board=replace(board, closed=closed, locked=locked))


class HouseRuled(Event, tag="house_ruled"):
    """The GM has changed the house rules."""

    house_rules: OneOf[HouseRules]

    def change(self, state: Encounter) -> Encounter:
        return replace(state, house_rules=self.house_rules)


class EncounterEnded(Event, tag="closed"):
    """The GM has ended the encounter."""

    cues = True

    def change(self, state: Encounter) -> Encounter:
        return replace(state, phase="ended", turn=None, yielded=False)


class ExploringBegan(Event, tag="exploring_began"):
    """Play goes on without turns. If that ends a fight, its rounds and its initiatives are forgotten."""

    cues = True

    def change(self, state: Encounter) -> Encounter:
        if state.phase == "fighting":
            fighters = {
                who: replace(one, initiative=one.sheet.initiative, initiative_borrowed=False)
                for who, one in state.fighters.items()
            }
            state = replace(state, fighters=fighters, fights_over=state.fights_over + 1)
        return replace(state, phase="exploring", round=0, turn=None, yielded=False, passed=())


class OwnTurn(SubjectEvent, tag="own_turn"):
    """While exploring, a declaration has begun or finished resolving. The rules count it as a turn of `who`'s."""

    scope = "gm"

    over: bool = False

    def change(self, state: Encounter) -> Encounter:
        if self.over:
            return replace(state, turn=None, yielded=False)
        one = state.fighters[self.who]
        fighters = {**state.fighters, self.who: replace(one, turns=one.turns + 1)}
        return replace(state, fighters=fighters, turn=self.who, yielded=True)


class GroupSet(Event, tag="group_set"):
    """These combatants now wait with a group or, with no `group`, are awake."""

    scope = "gm"

    members: tuple[str, ...]
    group: str | None = None

    def change(self, state: Encounter) -> Encounter:
        others = {who: group for who, group in state.dormant.items() if who not in self.members}
        return replace(state, dormant=others | dict.fromkeys(self.members, self.group) if self.group else others)
