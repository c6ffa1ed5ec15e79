"""Spells such as Sleep, which roll a number of hit points and take the weakest creatures that it covers (S43)."""

from msgspec.structs import replace

from counterturn_domain.dice import parse
from counterturn_domain.engine.abilities.areas import aim_of, caught
from counterturn_domain.engine.abilities.casting.release import LandArea, Release
from counterturn_domain.engine.abilities.effects.running import run_effects
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.model.bearing import is_immune
from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.effects import Apply
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play


class PoolRelease(Release, tag="release_pool", kw_only=True):
    """The release of a spell with a `hit_point_pool`."""

    dice: str

    def land(self, play: Play, landing: LandArea) -> Frames:
        return [LandPool(landing.effects, landing.area, who=self.who, context=landing.context, dice=self.dice)]


class LandPool(LandArea, tag="land_pool", kw_only=True):
    """Rolls the pool, and runs the spell's effects on those whom it covers."""

    dice: str

    def run(self, play: Play) -> Frames:
        left, state = roll(play, self.who, "hit points", parse(self.dice)).total, play.state
        context = replace(self.context, at=aim_of(state, self.context), target=None, in_area=True)
        inside = [play[who] for who in caught(play.system, state, context, self.area)]
        covered = []
        for one in sorted(inside, key=lambda one: one.gauges["health"]):
            if not one.down and one.gauges["health"] <= left and not self._spares(state, one):
                left -= one.gauges["health"]
                covered.append(one.id)
        return run_effects(self.effects, replace(context, targets=tuple(covered)))

    def _spares(self, state: Encounter, one: Combatant) -> bool:
        conditions = (effect.condition for effect in self.effects if isinstance(effect, Apply))
        return any(is_immune(state.content, one, one.all(ConditionMark), name) for name in conditions)
