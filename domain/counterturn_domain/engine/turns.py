"""Rounds and turns, and the marks that run out with them (G10, G11)."""

from collections.abc import Callable, Iterable

from counterturn_domain.engine.conditions import has, relieve, yield_turn
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Ranked, RoundBegan, TurnBegan, TurnEnded
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.hints import Hint
from counterturn_domain.engine.losses import lose
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rolls import roll
from counterturn_domain.engine.rulebook import G10, G11
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.state import Until


class EndTurn(Declaration, tag="end_turn"):
    rule = G11
    verb = "ends the turn"
    group = "Turn"
    purposes = ("rest",)
    secret = True

    def perform(self, play: Play, scene: Scene) -> Frames:
        yield_turn(play, scene.me.id)
        return ()

    def hint(self, scene: Scene) -> Hint | None:
        return Hint("rest", keep=scene.system.reserve(scene.me))

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "End turn")


class RollInitiative(Frame, tag="initiative"):
    def run(self, play: Play) -> Frames:
        if play[self.who].initiative is None:
            dice, term = play.system.initiative(play[self.who])
            if (bonus := play[self.who].sheet.initiative_bonus) is not None:
                term = G10.term("initiative bonus", bonus)
            take_place(play, self.who, roll(play, self.who, "initiative", dice, term).total)
        return ()


class FirstRound(Frame, tag="first_round"):
    def run(self, play: Play) -> Frames:
        if unranked := [who for who, one in play.state.fighters.items() if one.initiative is None]:
            return [*(RollInitiative(who=who) for who in unranked), self]
        _begin_round(play)
        return ()


def take_place(play: Play, who: str, initiative: int) -> None:
    """G10: a newcomer, listed last, is behind its equals."""
    active = play.state.fighters.get(play.state.turn or "")
    late = active is not None and active.id != who and active.initiative is not None and initiative > active.initiative
    play.emit(Ranked(who, initiative, late))


def move_on(play: Play) -> None:
    """With nothing open: ends a turn that is over, and begins the next that anybody can take."""
    if play.state.yielded:
        end_turn(play)
    while play.state.phase == "fighting" and play.state.turn is None:
        if all(one.down for one in play.state.fighters.values()):
            return
        waiting = [one for one in play.state.order if one.id not in play.state.passed]
        able = next((i for i, one in enumerate(waiting) if not one.down and not has(one, "surprised")), None)
        if able is None:
            _begin_round(play)
        else:
            _begin_turn(play, waiting[able].id, tuple(one.id for one in waiting[:able]))


def end_turn(play: Play) -> None:
    if (who := play.state.turn) is not None:
        turns = play[who].turns
        expire(play, lambda until: until.edge == "turn_end" and until.who == who and until.count <= turns)
        play.emit(TurnEnded(who))


def _begin_turn(play: Play, who: str, skipped: tuple[str, ...]) -> None:
    play.emit(TurnBegan(who, skipped))
    turns = play[who].turns
    expire(play, lambda until: until.edge == "turn_start" and until.who == who and until.count <= turns)
    if play[who].gauges.get("diagonals"):
        play.set(who, "diagonals", 0)
    play.system.turn_began(play, who)


def _begin_round(play: Play) -> None:
    ended = play.state.round
    expire(play, lambda until: until.edge == "round_end" and until.count <= ended)
    play.emit(RoundBegan(ended + 1))
    for who in play.state.fighters:
        if ended:
            relieve(play, who, "surprised")
        play.system.round_began(play, who)


def expire(play: Play, due: Callable[[Until], bool]) -> None:
    for one in play.state.fighters.values():
        for mark in one.marks:
            if mark.until is not None and due(mark.until):
                lose(play, one.id, mark, "because it has lapsed")
                mark.expire(play, one.id)
