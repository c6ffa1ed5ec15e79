"""Hit points (S22, S25, S32)."""

from collections.abc import Iterable

from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.consequences import add_condition
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.amounts import Scale
from counterturn_domain.engine.model.conditions import ConditionMark, has
from counterturn_domain.engine.model.gauges import TEMPORARY, most_of
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.system_parts.health import Health
from counterturn_domain.srd5.afflictions import afflict, withering
from counterturn_domain.srd5.content import Sheet, sheet
from counterturn_domain.srd5.defenses import damage_scales
from counterturn_domain.srd5.dying import Fall, count_death_saves, die, is_hero, update_dying
from counterturn_domain.srd5.first_aid import chance_to_knock_out
from counterturn_domain.srd5.vitals_rules import S25, S32
from counterturn_domain.srd5.wounds import close_wounds

_HALVING_EXHAUSTION, _FATAL_EXHAUSTION = 4, 6


class HitPoints(Health):
    """What damage and healing do."""

    def full(self, stats: common.Sheet) -> int:
        assert isinstance(stats, Sheet)
        return stats.hp

    def most(self, one: Combatant) -> int:
        full = max(0, self.full(one.sheet) - withering(one))
        return (full // 2 or full) if _exhaustion(one) >= _HALVING_EXHAUSTION else full

    def has_scales(self, one: Combatant) -> bool:
        stats = sheet(one)
        return bool(stats.resistant or stats.immune or stats.vulnerable)

    def scales(self, one: Combatant, tags: tuple[str, ...]) -> Iterable[tuple[str, Scale]]:
        return damage_scales(sheet(one), tags)

    def apply_healing(self, play: Play, who: str, amount: int, part: str | None) -> None:
        super().apply_healing(play, who, 0 if play[who].dead else amount, part)

    def after_healing(self, play: Play, who: str, tags: tuple[str, ...]) -> None:
        close_wounds(play, who, tags)

    def after_damage(self, play: Play, before: Combatant, amount: int, tags: tuple[str, ...]) -> None:
        if before.dead or play[before.id].gauges["health"]:
            return
        left_over = amount - before.gauges.get(TEMPORARY, 0) - before.gauges["health"]
        if not is_hero(before):
            if before.down:
                die(play, before.id, "dies")
        elif left_over >= self._most_now(before):
            die(play, before.id, "takes so much damage as to die outright", S32)
        elif before.down:
            count_death_saves(play, before.id, failures=2 if "critical" in tags else 1)

    def after_condition(self, play: Play, who: str, name: str) -> None:
        afflict(play, who, name)
        one = play[who]
        if name != "prone" and has(one, "unconscious"):
            add_condition(play, who, "prone")
        if name == "exhaustion" and _exhaustion(one) >= _FATAL_EXHAUSTION:
            die(play, who, "succumbs to exhaustion", S25)
        elif name == "exhaustion" and _exhaustion(one) >= _HALVING_EXHAUSTION:
            play.set(who, "health", min(one.gauges["health"], self._most_now(one)))

    def after_health_change(self, play: Play, who: str) -> None:
        if not (self._most_now(play[who]) or play[who].dead) and self.full(play[who].sheet):
            play.flag(who, "dead", True)
        update_dying(play, who)

    def after_going_down(self, play: Play, who: str, source: str | None, tags: tuple[str, ...]) -> Frames:
        return [*chance_to_knock_out(play, who, source, tags), Fall(who=who)]

    def keeps_turn(self, one: Combatant) -> bool:
        return has(one, "dying")

    def _most_now(self, one: Combatant) -> int:
        return most_of(one, "health", self.most(one))


def _exhaustion(one: Combatant) -> int:
    return sum(mark.name == "exhaustion" for mark in one.all(ConditionMark))
