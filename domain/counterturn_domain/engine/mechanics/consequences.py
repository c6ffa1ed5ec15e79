"""What rules commonly bring about: a condition (G13), making way (G4) and the end of a turn (G11)."""

from counterturn_domain.engine.events import Moved, TurnYielded
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.model.conditions import Condition
from counterturn_domain.engine.model.state import Until
from counterturn_domain.engine.play import Play


def add_condition(play: Play, who: str, name: str, by: str | None = None, until: Until | None = None) -> None:
    """Puts on a condition. A hold lasts while its holder is adjacent, and one laid on from afar has no holder."""
    holding = name == "grappled" and by is not None and by != who and play.state.space.adjacent(play[by], play[who])
    condition = Condition(name, by if holding else None, name in play.system.stances, until=until)
    if condition not in play[who].marks:
        play.mark(who, condition)


class Inflict(Frame, tag="inflict"):
    """Puts a condition on `who`, where that has to come after damage."""

    name: str
    by: str | None = None

    def run(self, play: Play) -> Frames:
        add_condition(play, self.who, self.name, self.by if self.by in play.state.fighters else None)
        return ()


def remove_condition(play: Play, who: str, name: str) -> None:
    play.unmark(who, *(mark for mark in play[who].all(Condition) if mark.name == name))


def break_hold(play: Play, who: str, holder: str) -> None:
    holds = [mark for mark in play[who].all(Condition) if mark.name == "grappled" and mark.holder in (holder, None)]
    play.unmark(who, *holds)


def step_aside(play: Play, who: str) -> None:
    """Moves a combatant to the nearest vacant tile, if its own is taken (G4)."""
    one = play[who]
    if not play.state.space.vacant(one, one.at) and (tile := play.state.space.nearest_vacant(one)):
        play.emit(Moved(who, tile, "aside"))


def yield_turn(play: Play, who: str) -> None:
    """Has a combatant's turn end, once everything open has resolved (G11, G12)."""
    if play.state.turn == who and not play.state.yielded:
        play.emit(TurnYielded(who))
