"""Resting in `counter-actions`."""

from collections.abc import Iterable, Iterator
from typing import Self

from counterturn_domain.engine.commands.rulings import gauges
from counterturn_domain.engine.forms import FormField, flag
from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.values import Count, Word


class Rest(gauges.Rest, tag="rest"):
    """A rest can also restore essence."""

    essence: bool = False
    extra_uses: dict[Word, Count] | None = None
    """It is refused in this system, but stored logs may hold it."""

    @classmethod
    def in_full(cls) -> Self:
        return cls(health=True, ammunition=True, essence=True)

    def recover(self, play: Play, resting: list[Combatant]) -> None:
        if self.extra_uses:
            raise GM.rules_out(f"{play.system.name} has no special moves")

    def refills(self, meter: Meter) -> bool:
        return super().refills(meter) or (self.essence and meter.key == "essence")

    @classmethod
    def own_flags(cls, resting: Iterable[Combatant]) -> Iterator[FormField]:
        if list(resting):
            yield flag("essence", "Restore essence")
