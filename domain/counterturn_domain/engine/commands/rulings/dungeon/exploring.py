"""Rulings on play between fights: going over to it, and waking the groups that wait (G38, G39, G45)."""

from collections.abc import Iterable

from msgspec import field

from counterturn_domain.engine.abilities.casting.uses import spent, spent_until_rest
from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext
from counterturn_domain.engine.dungeon.grouping import groups_of
from counterturn_domain.engine.dungeon.waking import can_wait, group_names, may_wait, members_of, put_to_wait, wake
from counterturn_domain.engine.events import ExploringBegan, GroupSet
from counterturn_domain.engine.forms import Form, FormField
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.own_gauges import BETWEEN_ENCOUNTERS, refill_own_gauges
from counterturn_domain.engine.mechanics.turns import ExpireMark, Refresh, lies_in_wait
from counterturn_domain.engine.mechanics.zones import ExpireZone
from counterturn_domain.engine.model.conditions import Condition, Implied, Sourced
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G38, G39
from counterturn_domain.values import Name, Word


class Explore(Ruling, tag="explore"):
    """Shows the scene, or ends the fight, and has play go on without turns."""

    group = "Fight"
    common = 5
    keywords = "finish peace combat"

    def enact(self, play: Play) -> Frames:
        if play.state.phase == "exploring":
            raise G38.rules_out("The table is exploring already")
        if play.stack:
            raise G38.rules_out("Answer the open prompt first")
        fought = play.state.phase == "fighting"
        play.emit(ExploringBegan())
        ending = _end_with_the_fight(play) if fought else []
        return [*ending, *(Refresh(who=who) for who in play.state.fighters), Settle(fought, who="gm")]

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "ends the fight, and exploring goes on" if state.phase == "fighting" else "shows the scene"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        state = context.state
        if state.phase in ("staging", "fighting") and state.waiting is None:
            yield Form(cls(), "End the fight, and explore" if state.phase == "fighting" else "Explore")


def _end_with_the_fight(play: Play) -> list[Frame]:
    """Gives back the uses that go by fight, and returns the frames that end all else that does (G45)."""
    for one in play.state.fighters.values():
        play.unmark(one.id, *(mark for mark in spent(one) if mark not in spent_until_rest(one)))
    state = play.state
    marks: list[Frame] = [
        ExpireMark(mark, announced=True, who=one.id)
        for one in state.fighters.values()
        for mark in one.marks
        if _goes_by_fight(play, mark) and not lies_in_wait(state, one, mark)
    ]
    return marks + [ExpireZone(zone.id, who="gm") for zone in state.zones if zone.until or zone.source]


def _goes_by_fight(play: Play, mark: Mark) -> bool:
    if mark.until is not None:
        return True
    if isinstance(mark, Condition):
        lasting = (mark.lasting or mark.name in play.system.lasting_conditions) and not mark.limits
        return mark.name == "surprised" or (mark.source is not None and not lasting)
    return isinstance(mark, Sourced) and not isinstance(mark, Implied) and mark.source is not None


class Settle(Frame, tag="settle"):
    """Fills the pools as exploring begins, and has the foes wait who do not see the party."""

    essential = True

    after_a_fight: bool = False

    def run(self, play: Play) -> Frames:
        for who in play.state.fighters:
            play.system.economy.refill(play, who)
            if self.after_a_fight:
                refill_own_gauges(play, who, *BETWEEN_ENCOUNTERS)
        put_to_wait(play, groups_of(play.state, may_wait(play)))
        return ()


class Wake(Ruling, tag="wake"):
    """Wakes a waiting `group`, or that of `target`. With `awake = false`, it has `target`'s group wait again."""

    group = "Fight"
    scope = "gm"

    target: Word | None = None
    named: Name | None = field(default=None, name="group")
    awake: bool = True

    def about(self, play: Play) -> str | None:
        return self.target

    def enact(self, play: Play) -> Frames:
        if not self.awake:
            self._put_back(play)
            return ()
        state = play.state
        who = self.target or next(iter(members_of(state, self.named or "")), None)
        if who is None:
            raise G39.rules_out("No such group is waiting")
        if who not in state.dormant:
            raise G39.rules_out(f"{play[who].name} is not waiting")
        return wake(play, who, "is roused")

    def _put_back(self, play: Play) -> None:
        if not play.state.in_play:
            raise G39.rules_out("Nobody waits until the scene is shown")
        for group, members in groups_of(play.state, may_wait(play)).items():
            ids = tuple(one.id for one in members)
            if self.target in ids or group == self.named:
                if play.state.turn in ids:
                    raise G39.rules_out(f"End {play[play.state.turn or ''].name}'s turn first")
                play.emit(GroupSet(ids, group))
                return
        raise G39.rules_out("Only foes who are up and awake, and have no player, can be made to wait")

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        whom = f"{name}'s group" if self.target else group_names(state).get(self.named or "", self.named)
        return f"wakes {whom}" if self.awake else f"has {whom} wait"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if names := group_names(context.state):
            groups = FormField("group", "Group", "choice", tuple(names.items()), deliberate=True)
            yield Form(cls(), "Wake a group", (groups,))

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        state, table = context.state, context.table
        if one.id in state.dormant:
            yield Form(cls(one.id), "Wake its group")
        elif state.phase == "exploring" and state.turn is None and can_wait(table, one):
            yield Form(cls(one.id, awake=False), "Have its group wait")
