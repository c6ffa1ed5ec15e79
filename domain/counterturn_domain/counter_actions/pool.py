"""Actions, free actions, full turns and long tasks (C1, C4 to C6)."""

from typing import ClassVar, Literal

from counterturn_domain.counter_actions.content import house, sheet
from counterturn_domain.counter_actions.rulebook import C5, C6
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form, FormField
from counterturn_domain.engine.mechanics.consequences import yield_turn
from counterturn_domain.engine.mechanics.movement import Walk
from counterturn_domain.engine.mechanics.rolls import score_total
from counterturn_domain.engine.mechanics.unused_marks import lose
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark, Stake
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene

Activity = Literal["action", "counter_action", "step", "attack_roll", "quick_strike", "fast_walk", "run", "disengage"]


class ActionCost(Cost):
    """A cost that also counts free actions (C4), or takes a full turn (C5)."""

    free: int = 0
    full_turn: bool = False


def free_in(cost: Cost) -> int:
    return cost.free if isinstance(cost, ActionCost) else 0


def takes_full_turn(cost: Cost) -> bool:
    return isinstance(cost, ActionCost) and cost.full_turn


class DoneRecently(Mark, tag="did"):
    """Something that its bearer has done this turn or this round, which another rule asks about."""

    deed: Activity


class FreeActions(Mark, tag="free_actions"):
    """How many free actions its bearer has taken this turn (C4)."""

    count: int

    def describe(self, state: Encounter) -> str | None:
        return "the next free action costs 1" if self.count % 2 else None


class LastWeapon(Mark, tag="swung"):
    """The one-handed weapon or limb that its bearer's previous action attacked with (C12)."""

    means: str


class Task(Mark, kw_only=True):
    """The progress on something that takes several full turns. It is lost if a turn ends without it (C6)."""

    wounds_restart: ClassVar[bool] = True

    what: str
    done: int
    needed: int

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        return bearer.down

    def work(self, state: Encounter) -> str:
        """What is being done, as in "Continue donning the cuirass". It names no combatant."""
        raise NotImplementedError

    def stake(self, state: Encounter) -> Stake:
        return Stake(f"the progress on {self.work(state)}", C6)

    def survives_counters(self, bearer: Combatant) -> bool:
        return False


class LongTask(Declaration):
    """A declaration that may go on with a `Task`."""

    at_hand = True

    def progress(self, scene: Scene) -> Task | None:
        raise NotImplementedError

    def form(self, scene: Scene, label: str, turns: int, *fields: FormField) -> Form:
        """The form that begins it under this label. Once it is begun, the one that continues it, before all else."""
        if task := self.progress(scene):
            note = f"Turn {task.done + 1} of {task.needed}"
            return Form(self, f"Continue {task.work(scene.state)}", fields, front=True, note=note)
        return Form(self, label, fields, note=f"Turn 1 of {turns}" if turns > 1 else None)

    def spares_counters(self, scene: Scene) -> bool:
        """Whether a counter action can be taken in the same round (C34)."""
        return False


def did(one: Combatant, activity: Activity) -> bool:
    """Whether a combatant has done this in the present turn or round."""
    for mark in one.marks:
        if isinstance(mark, DoneRecently) and mark.deed == activity:
            return True
    return False


def record(play: Play, who: str, activity: Activity, *, for_round: bool = False) -> None:
    """Notes that a combatant has done this, until the turn ends or, `for_round`, the round."""
    if not did(play[who], activity):
        play.mark(who, DoneRecently(activity, until=play.state.this_round if for_round else play.state.this_turn))


def free_actions(one: Combatant) -> int:
    mark = one.mark(FreeActions)
    return mark.count if mark else 0


def full_actions(one: Combatant) -> int:
    return score_total(one, "pool", sheet(one).actions)


def full_turn_objections(scene: Scene, step: Declaration) -> Objections:
    me = scene.me
    spared = isinstance(step, LongTask) and step.spares_counters(scene)
    if did(me, "action") or (did(me, "counter_action") and not spared):
        yield C5.forbids(f"That takes a full turn, and {me.name} has spent an action this round")
    if (did(me, "step") and house(scene.state).step_spoils_full_turn) or free_actions(me):
        yield C5.forbids(f"That takes a full turn, and {me.name} has moved or taken a free action")


def task_ended_by(scene: Scene, step: Declaration) -> Task | None:
    """The declarer's long task, if this declaration loses its progress (C6)."""
    task = scene.me.mark(Task)
    if task is None or (isinstance(step, LongTask) and step.progress(scene) is not None):
        return None
    countering = scene.state.turn != scene.me.id
    if isinstance(step, Walk) and not house(scene.state).step_spoils_full_turn:
        return None
    return None if countering and task.survives_counters(scene.me) else task


def record_declaration(play: Play, scene: Scene, step: Declaration, cost: Cost) -> None:
    """What a declaration means for full turns (C5), a chain of attacks (C12) and a long task (C6)."""
    me = scene.me
    countering = play.state.turn != me.id
    paid = cost.pool or takes_full_turn(cost)
    if paid:
        record(play, me.id, "counter_action" if countering else "action", for_round=True)
    if paid or not (free_in(cost) or isinstance(step, Walk)):
        play.clear(me.id, LastWeapon)
    if task := task_ended_by(scene, step):
        lose(play, me.id, task, "by not going on with it")
    if takes_full_turn(cost):
        spared = isinstance(step, LongTask) and step.spares_counters(scene) and me.gauges["actions"] >= 2
        play.set(me.id, "actions", int(spared))
        yield_turn(play, me.id)


def has_mastery(one: Combatant, mastery: str) -> bool:
    return mastery in sheet(one).masteries
