"""How `action-points` makes the attack of a spell or an ability (A10)."""

from counterturn_domain.action_points.anatomy import part_or_main
from counterturn_domain.action_points.exchange import AttackRoll
from counterturn_domain.action_points.strike import (
    Strike,
    weapon_of,
)
from counterturn_domain.action_points.trap_defense import DefendedTrapAttack, TrapDefense
from counterturn_domain.engine.abilities.effects.trap_attack import TrapAttack
from counterturn_domain.engine.frames import Frame
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system_parts.attacks import Attacks, Means


class PointsAttacks(Attacks):
    """Makes an ability's attack as any other is made: at the main part, with the target's choice of defense (A10)."""

    def melee_reach(self, state: Encounter, one: Combatant) -> int:
        weapon = weapon_of(state, one.held("main"))
        return 5 if weapon.ranged else weapon.range

    def by_trap(self, attack: Frame) -> Frame:
        assert isinstance(attack, TrapAttack)
        defended = DefendedTrapAttack(attack.effect, attack.target, who=attack.who, context=attack.context)
        return TrapDefense(defended, who=attack.target)

    def frame(self, state: Encounter, attacker: Combatant, target: Combatant, means: Means | None) -> Frame:
        item = None if means else attacker.held("main")
        weapon, part = item.id if item else None, part_or_main(target.sheet, None)
        strike = Strike(attacker.id, target.id, part, weapon=weapon, target_was_down=target.down, means=means)
        return AttackRoll(strike, who=attacker.id)
