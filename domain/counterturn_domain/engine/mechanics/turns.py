"""Rounds and turns, and the marks that run out with them (G10, G11). Each stage is a frame, so it can roll and ask."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import InitiativeSet, OwnTurn, RoundBegan, TurnBegan, TurnEnded
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.interrupts.interruptible import Interruptible
from counterturn_domain.engine.interrupts.triggers import MarkExpiring, RoundEnding, TurnEnding, TurnStarting
from counterturn_domain.engine.mechanics.consequences import remove_condition, yield_turn
from counterturn_domain.engine.mechanics.initiative import Delaying, rolled_initiative, shared_initiative
from counterturn_domain.engine.mechanics.own_gauges import refill_own_gauges
from counterturn_domain.engine.mechanics.unused_marks import lose
from counterturn_domain.engine.mechanics.zones import ExpireZone
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark, Until
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G11
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.values import OneOf

MOST_SWEEPS = 8
"""How often one end of a turn or a round expires marks. The limit stops a mark that renews itself."""


class EndTurn(Declaration, tag="end_turn"):
    """Ends the declarer's turn (G11)."""

    rule = G11
    verb = "ends the turn"
    group = "Turn"
    at_hand = True
    purposes = ("rest",)
    readiable = False
    secret = True

    def perform(self, play: Play, scene: Scene) -> Frames:
        yield_turn(play, scene.me.id)
        return ()

    def hint(self, scene: Scene) -> Hint | None:
        return Hint("rest", keep=scene.system.economy.reserve(scene.me))

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Let a turn pass" if scene.state.phase == "exploring" else "End turn")


class RollInitiative(Frame, tag="initiative"):
    """Rolls initiative for a combatant that has none (G10)."""

    def run(self, play: Play) -> Frames:
        if play[self.who].initiative is None:
            shared = shared_initiative(play.state, play[self.who])
            set_initiative(play, self.who, rolled_initiative(play, self.who) if shared is None else shared)
        return ()


class FirstRound(Frame, tag="first_round"):
    """Starts the fight, once everybody who is awake has an initiative."""

    def run(self, play: Play) -> Frames:
        if unranked := [one.id for one in play.state.order if one.initiative is None]:
            return [*(RollInitiative(who=who) for who in unranked), self]
        return [StartRound(who="gm")]


def set_initiative(play: Play, who: str, initiative: int) -> None:
    """Gives a newcomer its place in the order. It is behind its equals, and waits if that place has passed (G10)."""
    active = play.state.fighters.get(play.state.turn or "")
    late = active is not None and active.id != who and active.initiative is not None and initiative > active.initiative
    play.emit(InitiativeSet(who, initiative, late))


def next_in_turn_order(system: System, state: Encounter) -> Frame | None:
    """The frame to run when nothing is open: a turn's end, the next turn's start, or the round's end."""
    if state.turn is not None:
        return FinishTurn(who=state.turn) if state.yielded else None
    order = state.order if state.phase == "fighting" else []
    keeps_turn = system.health.keeps_turn
    if all(one.down and not keeps_turn(one) for one in order):
        return None
    waiting = [one for one in order if one.id not in state.passed]
    starts = (keeps_turn(one) if one.down else not has(one, "surprised") for one in waiting)
    able = next((place for place, does in enumerate(starts) if does), None)
    if able is None:
        return FinishRound(who="gm")
    return StartTurn(tuple(one.id for one in waiting[:able]), who=waiting[able].id)


class StartTurn(Frame, tag="start_turn"):
    """Makes it `who`'s turn."""

    skipped: tuple[str, ...] = ()
    """Those ahead in the order who cannot take their turn."""

    def run(self, play: Play) -> Frames:
        resumed = play[self.who].mark(Delaying) is not None
        play.clear(self.who, Delaying)
        for who in self.skipped:
            play.system.economy.on_turn_skipped(play, who)
        play.emit(TurnBegan(self.who, self.skipped, resumed))
        return () if resumed else [OpenTurn(who=self.who)]


def begin_own_turn(play: Play, who: str) -> list[Frame]:
    """Has a declaration count as a turn, while exploring (G38). Returns the frames that go ahead of its own.

    The turn has yielded from the outset, so it ends once nothing is open.
    """
    state = play.state
    last_round: list[Frame] = [ExpireMark(it, who=who) for it in play[who].marks if _for_a_round(it.until)]
    last_round += [ExpireZone(it.id, who="gm") for it in state.zones if it.source == who and _for_a_round(it.until)]
    play.emit(OwnTurn(who))
    return [*last_round, OpenTurn(who=who)]


def _for_a_round(until: Until | None) -> bool:
    return until is not None and until.edge == "round_end" and until.count <= 1


class OpenTurn(Interruptible, tag="open_turn"):
    """Ends the marks that last until a turn starts, and then refreshes the one whose turn it is."""

    def triggers(self, play: Play) -> list[Trigger]:
        return [TurnStarting(play[self.who])]

    def take_effect(self, play: Play) -> Frames:
        return [*expiring(play.state, _up_by("turn_start", play[self.who])), Refresh(who=self.who)]


class Refresh(Frame, tag="refresh"):
    """Gives a combatant what a new turn brings."""

    essential = True

    def run(self, play: Play) -> Frames:
        if play[self.who].gauges.get("diagonals"):
            play.set(self.who, "diagonals", 0)
        play.system.economy.on_turn_start(play, self.who)
        refill_own_gauges(play, self.who, "turn_start")
        return ()


class FinishTurn(Interruptible, tag="finish_turn"):
    """Lets others react to the end of a turn, and then closes it."""

    def triggers(self, play: Play) -> list[Trigger]:
        return [TurnEnding(play[self.who])]

    def take_effect(self, play: Play) -> Frames:
        return [CloseTurn(who=self.who)]


def closing_turn(state: Encounter, who: str) -> list[Frame]:
    """The frames that end the marks that last until a turn ends, and then the turn."""
    return [*expiring(state, _up_by("turn_end", state.fighters[who])), CloseTurn(who=who)]


class AfterExpiry(Frame, kw_only=True):
    """A frame that takes effect once the marks that are due have expired, with any that were put on meanwhile."""

    essential = True

    sweeps: int = 0
    """How many times it has had marks expire."""

    def due(self, state: Encounter) -> Callable[[Until], bool]:
        """Which durations are up."""
        raise NotImplementedError

    def take_effect(self, play: Play) -> None:
        raise NotImplementedError

    def run(self, play: Play) -> Frames:
        # A frame that is returned loses the rolls that it has kept, so one that has rolled goes straight on.
        if self.sweeps < MOST_SWEEPS and not self.kept and (over := expiring(play.state, self.due(play.state))):
            return [*over, replace(self, sweeps=self.sweeps + 1)]
        self.take_effect(play)
        return ()


class CloseTurn(AfterExpiry, tag="close_turn"):
    """Ends the marks that last until a turn ends, and makes it nobody's turn."""

    def due(self, state: Encounter) -> Callable[[Until], bool]:
        up = _up_by("turn_end", state.fighters[self.who])
        return (lambda until: up(until) or until == state.this_round) if state.phase == "exploring" else up

    def take_effect(self, play: Play) -> None:
        if play.state.phase == "exploring":
            play.system.economy.refill(play, self.who)
            play.emit(OwnTurn(self.who, over=True))
        else:
            play.emit(TurnEnded(self.who))


class FinishRound(Interruptible, tag="finish_round"):
    """Lets others react to the end of a round, and then starts the next."""

    def triggers(self, play: Play) -> list[Trigger]:
        return [RoundEnding(one) for one in play.state.order]

    def take_effect(self, play: Play) -> Frames:
        return [StartRound(who="gm")]


class StartRound(AfterExpiry, tag="start_round"):
    """Ends the last round's marks, begins a round, and gives each combatant what that brings."""

    def due(self, state: Encounter) -> Callable[[Until], bool]:
        return lambda until: until.edge == "round_end" and until.count <= state.round

    def take_effect(self, play: Play) -> None:
        ended = play.state.round
        play.emit(RoundBegan(ended + 1))
        for who in play.state.fighters:
            if ended:
                remove_condition(play, who, "surprised")
            play.system.economy.on_round_start(play, who)
            if ended:
                refill_own_gauges(play, who, "round_start")


def _up_by(edge: str, one: Combatant) -> Callable[[Until], bool]:
    """Whether a duration is up by the start or the end of a combatant's present turn."""
    return lambda until: until.edge == edge and until.who == one.id and until.count <= one.turns


def expiring(state: Encounter, due: Callable[[Until], bool]) -> list[Frame]:
    """A frame for each mark and each zone whose duration is up."""
    marks: list[Frame] = [
        ExpireMark(mark, who=one.id)
        for one in state.fighters.values()
        for mark in one.marks
        if mark.until is not None and due(mark.until) and not lies_in_wait(state, one, mark)
    ]
    return marks + [ExpireZone(zone.id, who="gm") for zone in state.zones if zone.until and due(zone.until)]


def lies_in_wait(state: Encounter, bearer: Combatant, mark: Mark) -> bool:
    """Whether it is what a waiting foe has prepared, such as an ambush. That outlasts other rooms' rounds (G39)."""
    return bearer.id in state.dormant and isinstance(mark, DelayedEffect) and state.turn != bearer.id


class DelayedEffect(Mark):
    """A mark that does something when its time is up."""

    def expire(self, play: Play, who: str) -> None:
        """Runs in a frame once the mark is gone, so it may roll dice and schedule questions."""
        raise NotImplementedError


class ExpireMark(Interruptible, tag="expire"):
    """Ends a mark whose duration is up, unless it is gone already."""

    mark: OneOf[Mark]

    def applies(self, play: Play) -> bool:
        return self.mark in play[self.who].marks

    def triggers(self, play: Play) -> list[Trigger]:
        return [MarkExpiring(play[self.who], self.mark)]

    def take_effect(self, play: Play) -> Frames:
        lose(play, self.who, self.mark, "because it has lapsed")
        if isinstance(self.mark, DelayedEffect):
            self.mark.expire(play, self.who)
        return ()
