"""Finishing off the helpless (C16)."""

from collections.abc import Iterable

from counterturn_domain.counter_actions.attack_sources import AttackSource
from counterturn_domain.counter_actions.melee import in_melee_reach
from counterturn_domain.counter_actions.pool import ActionCost, LongTask, Task
from counterturn_domain.counter_actions.rulebook import C16
from counterturn_domain.dice import parse
from counterturn_domain.engine.declarations import Aimed, Cost
from counterturn_domain.engine.forms import Form, narrowed
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.attempts.attack_results import AttackResult
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.occasions import Harm
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene

_TURNS = 2


def at_mercy(one: Combatant) -> bool:
    return one.down or has(one, "helpless")


class CoupDeGraceTask(Task, tag="poised"):
    """The first turn of a coup de grace is done. It lapses if its bearer is moved, or the target recovers."""

    placed: str

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        target = state.fighters.get(self.what)
        if bearer.down or bearer.placed != self.placed or target is None:
            return True
        return not (at_mercy(target) and in_melee_reach(state, bearer, target))

    def work(self, state: Encounter) -> str:
        return "the coup de grace"

    def describe(self, state: Encounter) -> str:
        return "one turn into a coup de grace"


class CoupDeGrace(LongTask, Aimed, tag="coup_de_grace"):
    """Spends one of the two full turns that it takes to finish off the helpless (C16)."""

    rule = C16
    verb = "works at a coup de grace"
    group = "Specialty"

    def progress(self, scene: Scene) -> Task | None:
        task = scene.me.mark(CoupDeGraceTask)
        return task if task and task.what == self.target else None

    def cost(self, scene: Scene) -> Cost:
        return ActionCost(full_turn=True)

    def aim(self, scene: Scene) -> Objections:
        target = scene.victim(self.target)
        if not at_mercy(target):
            yield C16.forbids(f"{target.name} is neither down nor helpless")
        if not in_melee_reach(scene.state, scene.me, target):
            yield C16.forbids(f"{target.name} is not in {scene.me.name}'s melee reach")

    def warning_for(self, scene: Scene, target: Combatant) -> str | None:
        return super().warning_for(scene, target) if target.dead else None

    def perform(self, play: Play, scene: Scene) -> Frames:
        me, target = scene.me, scene.victim(self.target).id
        if self.progress(scene) is None:
            play.mark(
                me.id, CoupDeGraceTask(me.placed, what=target, done=1, needed=_TURNS, until=me.next_turn("turn_end"))
            )
            return ()
        play.clear(me.id, CoupDeGraceTask)
        return [FinishingBlow(target, who=me.id)]

    def phrase(self, scene: Scene) -> str:
        return f"spends the turn on a coup de grace against {scene.name(self.target)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        begun = task.what if (task := scene.me.mark(CoupDeGraceTask)) else None
        if begun:
            yield cls(target=begun).form(scene, "Coup de grace", _TURNS)
        enemies = (one for one in scene.state.fighters.values() if one.side != scene.me.side and one.id != begun)
        if any(map(at_mercy, enemies)):
            others = tuple([one for one in scene.targets().choices if one[0] != begun])
            yield cls().form(scene, "Coup de grace", _TURNS, narrowed(scene.targets(), others))


class FinishingBlow(Frame, tag="finish"):
    """Rolls and deals the damage of a coup de grace."""

    target: str

    def others(self) -> tuple[str, ...]:
        return (self.target,)

    def run(self, play: Play) -> Frames:
        means = AttackSource.of(play[self.who])
        weapon = means.weapon(play.state)
        result = AttackResult(self.target, True, 0, ("attack", *means.tags(play.state), "hit", "critical"))
        occasion = result.damage_occasion(self.who, weapon.type)
        rolled = roll(play, self.who, "damage", parse(weapon.damage).doubled(), occasion=occasion).total
        armor = play.system.health.armor(play.state, play[self.target], None)
        result.deal(play, self.who, Harm(weapon.type, (C16.term("a critical, doubled", 2 * rolled),)), armor)
        return ()
