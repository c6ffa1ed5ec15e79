"""Changes to the course of the encounter: rounds, turns, prompts, doors and house rules."""

from msgspec.structs import replace

from counterturn_domain.engine.model.content import HouseRules
from counterturn_domain.engine.model.event import Event, SubjectEvent
from counterturn_domain.engine.model.state import Encounter, Waiting
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import OneOf


class RoundBegan(Event, tag="round_began"):
    cues = True

    round: int

    def change(self, state: Encounter) -> Encounter:
        return replace(state, phase="fighting", round=self.round, passed=())


class TurnBegan(SubjectEvent, tag="turn_began"):
    cues = True

    skipped: tuple[str, ...] = ()

    def change(self, state: Encounter) -> Encounter:
        active = state.fighters[self.who]
        fighters = {**state.fighters, self.who: replace(active, turns=active.turns + 1)}
        return replace(state, fighters=fighters, turn=self.who, passed=(*state.passed, *self.skipped, self.who))


class TurnYielded(SubjectEvent, tag="turn_yielded"):
    scope = "side"

    def change(self, state: Encounter) -> Encounter:
        return replace(state, yielded=True)


class TurnEnded(SubjectEvent, tag="turn_ended"):
    cues = True

    def change(self, state: Encounter) -> Encounter:
        return replace(state, turn=None, yielded=False)


class Prompted(Event, tag="prompted"):
    """Ends an entry that has to wait. It holds frames, and so secrets."""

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
    at: Tile
    closed: bool
    locked: bool = False

    def change(self, state: Encounter) -> Encounter:
        board = state.board
        closed = tuple(door for door in board.closed if door != self.at) + (self.at,) * self.closed
        locked = tuple(door for door in board.locked if door != self.at) + (self.at,) * self.locked
        return replace(state, board=replace(board, closed=closed, locked=locked))


class HouseRuled(Event, tag="house_ruled"):
    house_rules: OneOf[HouseRules]

    def change(self, state: Encounter) -> Encounter:
        return replace(state, house_rules=self.house_rules)


class EncounterEnded(Event, tag="closed"):
    cues = True

    def change(self, state: Encounter) -> Encounter:
        return replace(state, phase="ended", turn=None, yielded=False)
