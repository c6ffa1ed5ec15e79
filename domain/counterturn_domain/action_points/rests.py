"""Resting in `action-points` (A28)."""

from collections.abc import Iterable

from counterturn_domain.action_points import special_moves
from counterturn_domain.engine.commands.rulings import gauges
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.values import Count, Word


class Rest(gauges.Rest, tag="rest"):
    """A rest restores the uses of special moves, and may share out the extra uses anew."""

    extra_uses: dict[Word, Count] | None = None
    essence: bool = False
    """It does nothing in this system, but scripts and stored logs may hold it."""

    def recover(self, play: Play, resting: list[Combatant]) -> None:
        special_moves.rest(play, resting, self.extra_uses)

    @classmethod
    def restores_unticked(cls, resting: Iterable[Combatant]) -> bool:
        return any(gauge.startswith("uses.") for one in resting for gauge in one.gauges)
