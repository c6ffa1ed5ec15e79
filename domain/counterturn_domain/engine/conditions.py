"""Conditions (G13), making way (G4) and giving up a turn (G11)."""

from counterturn_domain.engine.events import Moved, TurnYielded
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G13
from counterturn_domain.engine.state import Encounter, Fighter, Mark, Until

CONDITIONS = ("prone", "grappled", "helpless", "poisoned", "surprised")


class Condition(Mark, tag="condition"):
    public = True

    name: str
    holder: str | None = None
    ends_when_down: bool = False

    def lapsed(self, state: Encounter, bearer: Fighter) -> bool:
        if self.holder is not None:
            holder = state.fighters.get(self.holder)
            return holder is None or holder.down or not state.space.adjacent(holder, bearer)
        return self.ends_when_down and bearer.down


def has(one: Fighter, name: str) -> bool:
    for mark in one.marks:
        if isinstance(mark, Condition) and mark.name == name:
            return True
    return False


def holders(one: Fighter) -> list[str | None]:
    """None stands for a hold that the GM or a sheet imposed, from which anybody adjacent may be escaped."""
    return [mark.holder for mark in one.all(Condition) if mark.name == "grappled"]


def afflict(play: Play, who: str, name: str, by: str | None = None, until: Until | None = None) -> None:
    """A hold lasts while its holder is adjacent. One laid on from afar has no holder."""
    holding = name == "grappled" and by is not None and by != who and play.state.space.adjacent(play[by], play[who])
    condition = Condition(name, by if holding else None, name in play.system.stances, until=until)
    if condition not in play[who].marks:
        play.mark(who, condition)


class Inflict(Frame, tag="inflict"):
    """Puts a condition on `who`, where that has to come after damage."""

    name: str
    by: str | None = None

    def run(self, play: Play) -> Frames:
        afflict(play, self.who, self.name, self.by if self.by in play.state.fighters else None)
        return ()


def relieve(play: Play, who: str, name: str) -> None:
    play.unmark(who, *(mark for mark in play[who].all(Condition) if mark.name == name))


def break_hold(play: Play, who: str, holder: str) -> None:
    holds = [mark for mark in play[who].all(Condition) if mark.name == "grappled" and mark.holder in (holder, None)]
    play.unmark(who, *holds)


def pinned(one: Fighter) -> Objections:
    for name in ("prone", "grappled"):
        if has(one, name):
            yield G13.forbids(f"{one.name} is {name}")


def step_aside(play: Play, who: str) -> None:
    one = play[who]
    if not play.state.space.vacant(one, one.at) and (tile := play.state.space.nearest_vacant(one)):
        play.emit(Moved(who, tile, "aside"))


def yield_turn(play: Play, who: str) -> None:
    """G11, G12: it ends once everything open has resolved."""
    if play.state.turn == who and not play.state.yielded:
        play.emit(TurnYielded(who))
