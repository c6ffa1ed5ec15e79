"""Foes who flee or yield (G52)."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import AbsenteeSet, Affected, GroupSet, Left
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.consequences import yield_turn
from counterturn_domain.engine.mechanics.removal import end_of_its_turns, timed_by
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.state import Absentee, Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G52
from counterturn_domain.engine.scene import Scene


def check_may_flee(one: Combatant) -> None:
    """Raises `Impossible` for a hero, who would be missing from the next encounter."""
    if one.side == PARTY and not one.summoner:
        raise G52.rules_out(f"{one.name} is of the party, and so stays on the map")


class TakeFlight(Frame, tag="take_flight"):
    """Ends `who`'s turn and what is timed by its turns, and then has it leave."""

    essential = True

    def run(self, play: Play) -> Frames:
        play.emit(Affected(self.who, "flees", G52.id))
        return [*end_of_its_turns(play.state, self.who), GetAway(who=self.who)]


class GetAway(Frame, tag="get_away"):
    """Takes one who flees off the map. It keeps its wounds and its gear, in case the GM calls it back."""

    essential = True

    def run(self, play: Play) -> Frames:
        one = play[self.who]
        if one.summoner is None and all(it.one.id != one.id for it in play.state.absent):
            sheet = replace(one.sheet, conditions=())
            away = replace(one, sheet=sheet, marks=(), initiative=None, surrendered=False, placed="")
            play.emit(AbsenteeSet(Absentee(away, fled=True)))
        play.emit(Left(self.who))
        return ()


def surrender(play: Play, who: str) -> Frames:
    """Has a combatant yield, and returns the frames that end what is timed by the turns that it will not have."""
    if who in play.state.dormant:
        play.emit(GroupSet((who,)))
    play.flag(who, "surrendered", True)
    yield_turn(play, who)
    return timed_by(play.state, who)


class GivingUp(Declaration):
    """The base of the declarations by which a foe leaves the fight. What comes of it is told in place of itself."""

    rule = G52
    group = "Turn"
    readiable = False
    outcome: ClassVar[str]
    """What follows "would" in its warning."""

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        if scene.me.side != PARTY and not scene.me.surrendered:
            yield Form(cls(), cls.do().capitalize(), warning=f"{scene.me.name} would {cls.outcome}.")


class Flee(GivingUp, tag="flee"):
    """Leaves the map, from where no enemy is adjacent."""

    verb = "flees"
    outcome = "leave the map"

    def objections(self, scene: Scene) -> Objections:
        me, state = scene.me, scene.state
        check_may_flee(me)
        for one in state.order:
            if one.side != me.side and not one.down and state.space.adjacent(me, one):
                yield G52.forbids(f"{me.name} has to get clear of {one.name} first")

    def perform(self, play: Play, scene: Scene) -> Frames:
        return [TakeFlight(who=scene.me.id)]


class Yield(GivingUp, tag="yield"):
    """Gives up the fight, and stays where it is."""

    verb = "yields"
    outcome = "take no more turns"

    def objections(self, scene: Scene) -> Objections:
        if scene.me.surrendered:
            raise G52.rules_out(f"{scene.me.name} has yielded already")
        if scene.me.side == PARTY:
            yield G52.forbids("The GM decides whether one of the party can yield")

    def perform(self, play: Play, scene: Scene) -> Frames:
        return surrender(play, scene.me.id)
