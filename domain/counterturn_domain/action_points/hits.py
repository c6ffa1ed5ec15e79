"""What a hit does: damage, or a maneuver's effect (A22, A26, A29)."""

from counterturn_domain.action_points.body import armor
from counterturn_domain.action_points.rulebook import A22
from counterturn_domain.action_points.strike import (
    Strike,
    abilities_of,
    struck_with,
    to_damage,
)
from counterturn_domain.dice import parse
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.attempts.attack_results import AttackResult
from counterturn_domain.engine.mechanics.consequences import Inflict
from counterturn_domain.engine.mechanics.displacing import displace
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.model.occasions import Harm
from counterturn_domain.engine.model.space import closest_tiles
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.grid.geometry import Tile, heading, shifted
from counterturn_domain.tussles import win_tussle


def shoved_to(shover: Combatant, target: Combatant) -> Tile:
    return shifted(target.at, heading(*closest_tiles(shover, target)))


class ApplyHit(Frame, tag="blow"):
    """Brings about what a hit does: damage, or a maneuver's effect."""

    strike: Strike
    result: AttackResult | None = None

    def others(self) -> tuple[str, ...]:
        return (self.strike.target,)

    def run(self, play: Play) -> Frames:
        target = self.strike.target
        match self.strike.maneuver:
            case None:
                self._deal_damage(play, self.result or AttackResult(target, True, 0, ("attack", "hit")))
            case "shove":
                displace(play, target, shoved_to(play[self.who], play[target]), "push")
            case tussle:
                win_tussle(play, tussle, self.who, target)
        return ()

    def _deal_damage(self, play: Play, result: AttackResult) -> None:
        """Rolls the damage, takes off the part's armor, and adds a special move's conditions (A22, A26)."""
        strike, state = self.strike, play.state
        target, part, abilities = play[strike.target], strike.part or "torso", abilities_of(state, strike)
        weapon = struck_with(state, strike)
        occasion = result.damage_occasion(self.who, weapon.type)
        damage = roll(play, self.who, "damage", parse(weapon.damage), *to_damage(state, strike), occasion=occasion)
        stopped = (
            None if any(ability.ignore_armor for ability in abilities) else A22.term("armor", -armor(target, part))
        )
        result.deal(play, self.who, Harm(weapon.type, (A22.term("damage", damage.total),)), stopped, part)
        play.schedule(*[Inflict(one.condition, self.who, who=target.id) for one in abilities if one.condition])
