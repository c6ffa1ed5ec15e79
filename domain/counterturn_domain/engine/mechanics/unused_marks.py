"""Ending a mark that was never put to use, with a line that tells its bearer's side what was lost."""

from counterturn_domain.engine.events.records import Lapsed
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.implied_conditions import update_conditions
from counterturn_domain.engine.mechanics.upkeep import Stage, Upkeep
from counterturn_domain.engine.mechanics.zones import end_zone
from counterturn_domain.engine.model.conditions import outlived
from counterturn_domain.engine.model.state import Mark
from counterturn_domain.engine.play import Play


class Consequential(Mark):
    """A mark whose end has consequences, however it comes about."""

    def consequences(self, who: str) -> Frames:
        raise NotImplementedError


def lose(play: Play, who: str, mark: Mark, how: str) -> None:
    """Ends the mark. `how` finishes the line, as in "by being wounded"."""
    stake = mark.stake(play.state)
    play.unmark(who, mark)
    if stake is not None:
        play.emit(Lapsed(who, f"loses {stake.what} {how}", stake.rule.id))
    if isinstance(mark, Consequential):
        play.stack[:0] = mark.consequences(who)


def lose_lapsed_marks(play: Play) -> None:
    """Ends every mark and zone that has nothing left to rest on, and brings implied conditions up to date."""
    state = play.state
    for one in state.fighters.values():
        for mark in one.marks:
            if mark.lapsed(state, one):
                lose(play, one.id, mark, "by going down" if one.down else "because it can no longer be finished")
    for zone in state.zones:
        if outlived(state, zone.source, zone.limits):
            end_zone(play, zone)
    update_conditions(play)


class LoseLapsedMarks(Upkeep, tag="lose_lapsed_marks"):
    """Does that after every stage that has changed something, and at the start of every command."""

    subject = "marks"

    @staticmethod
    def run(play: Play, stage: Stage) -> Frames:
        if stage.frame is None or play.state is not stage.before:
            lose_lapsed_marks(play)
        return ()
