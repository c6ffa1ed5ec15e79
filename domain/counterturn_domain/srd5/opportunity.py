"""The opportunity attack (S20)."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from counterturn_domain.engine.abilities.casting.declaring import release_unpaid
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.prompts import Question
from counterturn_domain.engine.interrupts.reactions import Reaction
from counterturn_domain.engine.mechanics.movement import Leaving, MoveStep
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.space import ARMS_LENGTH
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objection, Objections
from counterturn_domain.engine.rulebook import G18
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.srd5.actions import Disengaged
from counterturn_domain.srd5.attacks import Attack
from counterturn_domain.srd5.economy import REACTION
from counterturn_domain.srd5.rulebook import S13, S20
from counterturn_domain.srd5.states import held_by, sees
from counterturn_domain.srd5.weapons import UNARMED, melee_reach, melee_reaches, melee_weapons
from counterturn_domain.values import Word


def _outreached(state: Encounter, watcher: Combatant, mover: Combatant, to: Tile) -> tuple[str, ...]:
    """The ids of those whose reach a step leaves."""
    within, moved = state.space.within, replace(mover, at=to)
    reaches = melee_reaches(state, watcher).items()
    return tuple([it for it, feet in reaches if within(watcher, mover, feet) and not within(watcher, moved, feet)])


class OpportunityAttack(Declaration, tag="opportunity_attack"):
    """Attacks an enemy who is leaving one's reach. `weapon` may also name an ability that is an attack (S20)."""

    rule = S20
    verb = "makes an opportunity attack"
    group = "Answer"
    purposes = ("attack",)
    on_turn = False

    weapon: Word | None = None

    def _means(self, scene: Scene) -> str:
        offered = scene.asked(OpportunityChance).means
        if (means := self.weapon or offered[0]) not in offered:
            raise S20.rules_out(f"{scene.me.name} cannot make the attack with that")
        return means

    def _by_weapon(self, scene: Scene) -> Attack | None:
        """The same as an ordinary attack, unless it is made with an ability."""
        means, enemy = self._means(scene), scene.asked(OpportunityChance).enemy
        armed = means == UNARMED or any(item.what == means for item in melee_weapons(scene.state, scene.me))
        return Attack(means, target=enemy) if armed or means not in scene.state.content.abilities else None

    def cost(self, scene: Scene) -> Cost:
        return REACTION

    def tags(self, scene: Scene) -> tuple[str, ...]:
        """An audit asks for these again when the question is gone, and then gets only what all such attacks have."""
        attack = self._by_weapon(scene) if scene.question else None
        return (*(attack.tags(scene) if attack else ("attack", "melee")), "opportunity")

    def objections(self, scene: Scene) -> Objections:
        scene.target(scene.asked(OpportunityChance).enemy)
        attack = self._by_weapon(scene)
        return attack.objections(scene) if attack else ()

    def reveals(self, scene: Scene) -> bool:
        return True

    def perform(self, play: Play, scene: Scene) -> Frames:
        if attack := self._by_weapon(scene):
            return [attack.attack_roll(scene, "opportunity")]
        key, enemy = ("abilities", self._means(scene)), scene.asked(OpportunityChance).enemy
        return [release_unpaid(play.system, play.state, Context(me=scene.me.id), key, enemy)]

    def phrase(self, scene: Scene) -> str:
        weapon = scene.state.content.weapons.get(self.weapon or "")
        return f"{self.verb} with the {weapon.name}" if weapon else self.verb

    def hint(self, scene: Scene) -> Hint | None:
        attack = self._by_weapon(scene)
        return attack.hint(scene) if attack else Hint("attack", worth=5, reach=ARMS_LENGTH)

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        known = scene.state.content
        for means in scene.asked(OpportunityChance).means:
            thing = known.weapons.get(means) or known.abilities.get(means)
            yield Form(cls(means), f"Attack with {thing.name}" if thing else "Unarmed strike")


class OpportunityChance(Question, Reaction, tag="opportunity_attack"):
    """Asks whether to make an opportunity attack (S20)."""

    triggers = (Leaving,)
    answers = (OpportunityAttack,)
    orders = {"ask": (), "never": (), "always": (OpportunityAttack,)}
    declining = "Let them go"

    enemy: str
    move: MoveStep
    means: tuple[str, ...]
    """The ids of the weapons and abilities whose reach the step leaves."""

    def others(self) -> tuple[str, ...]:
        return (self.enemy,)

    @classmethod
    def watchers(cls, state: Encounter, trigger: Trigger) -> list[Combatant]:
        return [one for one in state.fighters.values() if one.side != trigger.actor.side]

    @classmethod
    def step_reach(cls, state: Encounter, watcher: Combatant) -> int:
        return melee_reach(state, watcher)

    @classmethod
    def set_off(cls, system: System, state: Encounter, watcher: Combatant, trigger: Trigger) -> Self | Objection | None:
        assert isinstance(trigger, Leaving)
        mover = trigger.actor
        if watcher.side == mover.side:
            return S20.forbids(f"{mover.name} is an ally")
        if not (means := _outreached(state, watcher, mover, trigger.to)):
            return S20.forbids(f"No step took {mover.name} out of {watcher.name}'s reach")
        if not sees(state, watcher, mover):
            return S20.forbids(f"{watcher.name} did not see {mover.name}")
        if any(one.id == watcher.id for one in held_by(state, mover)):
            return S20.forbids(f"{mover.name} was dragging {watcher.name} along")
        return cls(mover.id, replace(trigger.move, chain=()), means, who=watcher.id)

    def evident_objections(self, state: Encounter, actor: Combatant) -> Objections:
        if actor.mark(Disengaged):
            yield S13.forbids(f"{actor.name} has disengaged")

    def barred(self, play: Play) -> Objections:
        state, me, enemy = play.state, play[self.who], play[self.enemy]
        if not sees(state, me, enemy):
            raise G18.rules_out(f"{me.name} no longer sees the enemy")
        if not (self.move.goes_on(play) and me.side != enemy.side and _outreached(state, me, enemy, self.move.path[0])):
            yield G18.forbids(f"{enemy.name} is no longer leaving {me.name}'s reach")
        yield from self.evident_objections(state, enemy)

    def wording(self, scene: Scene) -> str:
        return f"{scene.name(self.enemy)} is leaving {scene.me.name}'s reach."
