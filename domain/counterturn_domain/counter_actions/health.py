"""Losing and regaining health (C9, C33)."""

from counterturn_domain.counter_actions.content import Sheet, armor_of
from counterturn_domain.counter_actions.pool import Task
from counterturn_domain.counter_actions.rulebook import C9
from counterturn_domain.engine.mechanics.rolls import score, total
from counterturn_domain.engine.mechanics.unused_marks import lose
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.system_parts.health import Health


class ActionHealth(Health):
    """One gauge of health, from the sheet. A wound also loses the progress on most long tasks."""

    armor_score = "reduction"

    def full(self, stats: common.Sheet) -> int:
        assert isinstance(stats, Sheet)
        return stats.health

    def armor(self, state: Encounter, one: Combatant, part: str | None) -> Term:
        """The term by which armor and the GM's modifiers reduce damage (C9)."""
        armor = armor_of(state, one)
        worn = C9.term(armor.name, armor.reduction) if armor else C9.term("armor", 0)
        return C9.term(worn.label, -max(0, total(score(one, "reduction", worn))))

    def apply_damage(self, play: Play, who: str, amount: int, terms: tuple[Term, ...], part: str | None) -> None:
        super().apply_damage(play, who, amount, terms, part)
        if amount and (task := play[who].mark(Task)) and task.wounds_restart:
            lose(play, who, task, "by being wounded")
