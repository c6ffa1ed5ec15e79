"""The advantage attack and the feint, and what bars any counter action (C24, C31)."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from counterturn_domain.counter_actions.armor import busy_donning
from counterturn_domain.counter_actions.attack_sources import AttackSource, Strike, attack_hint
from counterturn_domain.counter_actions.content import house
from counterturn_domain.counter_actions.melee import engaged_with, in_melee_reach, melee_reach
from counterturn_domain.counter_actions.pool import did
from counterturn_domain.counter_actions.rolls import ANY_ROLL, AboutToRoll
from counterturn_domain.counter_actions.rulebook import C1, C18, C24, C31
from counterturn_domain.counter_actions.strike import begin_attack
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.interrupts.triggers import Declaring
from counterturn_domain.engine.mechanics.consequences import add_condition
from counterturn_domain.engine.mechanics.movement import Leaving, MoveStep
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objection, Objections, Rule
from counterturn_domain.engine.rulebook import G7, G18
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile


class CounterChance(Question):
    """The base of the prompts that offer a counter action. Nobody gets one on their own turn (C1)."""

    def barred(self, play: Play) -> Objections:
        if play.state.turn == self.who:
            yield C1.forbids(f"It is {play[self.who].name}'s own turn")
        yield from busy_donning(play[self.who])


class EnemyCounterChance(CounterChance, Reaction):
    """A chance of a counter action that one enemy has set off."""

    enemy: str

    def others(self) -> tuple[str, ...]:
        return (self.enemy,)

    def barred(self, play: Play) -> Objections:
        yield from super().barred(play)
        if not play.state.space.sees(play[self.who], play[self.enemy]):
            raise G18.rules_out(f"{play[self.who].name} no longer sees the enemy")
        if play[self.enemy].down:
            yield G18.forbids(f"{play[self.enemy].name} has gone down")


class CounterAnswer(Declaration):
    """The base of the declarations that only answer such a chance."""

    group = "Answer"
    on_turn = False


class TookAdvantage(Mark, tag="took_advantage"):
    """Says that its bearer has had an advantage attack on one enemy this round (C24)."""

    of: str


class AdvantageAttack(CounterAnswer, tag="advantage_attack"):
    """Attacks an enemy who is leaving one's melee reach (C24)."""

    rule = C24
    verb = "makes an advantage attack"
    purposes = ("attack",)

    def tags(self, scene: Scene) -> tuple[str, ...]:
        return ("attack", *AttackSource.of(scene.me).tags(scene.state))

    def objections(self, scene: Scene) -> Objections:
        scene.target(scene.asked(AdvantageChance).enemy)
        yield from ()

    def cost(self, scene: Scene) -> Cost:
        return Cost(1)

    def reveals(self, scene: Scene) -> bool:
        return True

    def perform(self, play: Play, scene: Scene) -> Frames:
        me, enemy = scene.me, scene.asked(AdvantageChance).enemy
        play.mark(me.id, TookAdvantage(enemy, until=play.state.this_round))
        return begin_attack(play, Strike(me.id, enemy, AttackSource.of(me)), engages=False)

    def hint(self, scene: Scene) -> Hint | None:
        return attack_hint(scene.me, AttackSource.of(scene.me).weapon(scene.state))

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), f"Attack with {AttackSource.of(scene.me).weapon(scene.state).name}")


class AdvantageChance(EnemyCounterChance, tag="advantage_attack"):
    """Asks whether to make an advantage attack (C24)."""

    triggers = (Leaving,)
    before_round_one = True  # Only a readied move that the GM fires raises `Leaving` then.
    answers = (AdvantageAttack,)
    orders = {"ask": (), "never": (), "always": (AdvantageAttack,)}
    declining = "Let them go"

    move: MoveStep

    @classmethod
    def watchers(cls, state: Encounter, trigger: Trigger) -> list[Combatant]:
        return [one for one in state.fighters.values() if one.side != trigger.actor.side]

    @classmethod
    def step_reach(cls, state: Encounter, watcher: Combatant) -> int:
        return melee_reach(state, watcher) or 0

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | Objection | None:
        assert isinstance(trigger, Leaving)
        mover = trigger.actor
        if objection := _no_melee_counter(state, watcher, mover, C24):
            return objection
        if not _leaves_reach(state, watcher, mover, trigger.to):
            return C24.forbids(f"No step took {mover.name} from inside {watcher.name}'s melee reach to outside it")
        return cls(mover.id, replace(trigger.move, chain=()), who=watcher.id)

    def evident_objections(self, state: Encounter, actor: Combatant) -> Objections:
        if did(actor, "disengage"):
            yield C18.forbids(f"{actor.name} has disengaged")
        if engaged_with(state, actor) == self.who:
            yield C24.forbids(f"{actor.name} is engaged with {state.fighters[self.who].name}")

    def barred(self, play: Play) -> Objections:
        yield from super().barred(play)
        state, me, enemy = play.state, play[self.who], play[self.enemy]
        if not (
            self.move.goes_on(play) and me.side != enemy.side and _leaves_reach(state, me, enemy, self.move.path[0])
        ):
            yield G18.forbids(f"{enemy.name} is no longer leaving {me.name}'s reach")
        yield from self.evident_objections(state, enemy)
        if house(state).one_advantage_attack and any(mark.of == enemy.id for mark in me.all(TookAdvantage)):
            yield C24.forbids(f"{me.name} has had an advantage attack on {enemy.name} this round")

    def wording(self, scene: Scene) -> str:
        return f"{scene.name(self.enemy)} is leaving {scene.me.name}'s reach."


def _no_melee_counter(state: Encounter, watcher: Combatant, actor: Combatant, rule: Rule) -> Objection | None:
    """Why `watcher` has no counter by hand against `actor`, however near they stand."""
    if watcher.side == actor.side:
        return rule.forbids(f"{actor.name} is an ally")
    if melee_reach(state, watcher) is None:
        return rule.forbids(f"{watcher.name} holds a ranged weapon, and so has no melee reach")
    return None


def _leaves_reach(state: Encounter, watcher: Combatant, mover: Combatant, to: Tile) -> bool:
    return (
        in_melee_reach(state, watcher, mover)
        and not in_melee_reach(state, watcher, replace(mover, at=to))
        and state.space.sees(watcher, mover)
    )


class Feint(CounterAnswer, tag="feint"):
    """Makes an enemy's next roll unlucky (C31)."""

    rule = C31
    verb = "feints"
    purposes = ("hinder",)

    def cost(self, scene: Scene) -> Cost:
        return Cost(2)

    def perform(self, play: Play, scene: Scene) -> Frames:
        add_condition(play, scene.asked(FeintChance).enemy, "feinted")
        return ()

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        yield Form(cls(), "Feint")


class FeintChance(EnemyCounterChance, tag="feint"):
    """Asks whether to feint at an enemy in one's melee reach who attacks or, under `any_roll`, rolls at all (C31)."""

    triggers = (Declaring, AboutToRoll)
    answers = (Feint,)
    orders = {"ask": (), "never": (), ANY_ROLL: ()}

    purpose: str = "attack"

    @classmethod
    def watchers(cls, state: Encounter, trigger: Trigger) -> list[Combatant]:
        return [one for one in state.fighters.values() if one.side != trigger.actor.side]

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | Objection | None:
        if isinstance(trigger, AboutToRoll) and watcher.id not in trigger.feinters:
            return None
        actor = trigger.actor
        if objection := _no_melee_counter(state, watcher, actor, C31):
            return objection
        if not in_melee_reach(state, watcher, actor):
            return C31.forbids(f"{actor.name} was not in {watcher.name}'s melee reach")
        if not state.space.sees(watcher, actor):
            return G7.forbids(f"{watcher.name} did not see {actor.name}")
        if isinstance(trigger, AboutToRoll):
            return cls(actor.id, trigger.purpose, who=watcher.id)
        assert isinstance(trigger, Declaring)
        return cls(actor.id, who=watcher.id) if "attack" in trigger.tags else C31.forbids("It rolled no attack die")

    def barred(self, play: Play) -> Objections:
        yield from super().barred(play)
        me, enemy = play[self.who], play[self.enemy]
        if not in_melee_reach(play.state, me, enemy):
            yield G18.forbids(f"{enemy.name} is no longer in {me.name}'s reach")
        if has(enemy, "feinted"):
            yield C31.forbids(f"{enemy.name} is feinted already")

    def wording(self, scene: Scene) -> str:
        doing = "attacks" if self.purpose == "attack" else f"is about to roll a {self.purpose}"
        return f"{scene.name(self.enemy)} {doing} within {scene.me.name}'s reach. A feint makes the roll unlucky."
