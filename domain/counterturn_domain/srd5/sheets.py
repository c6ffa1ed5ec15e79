"""What makes a sheet wrong, and the gauges that follow from one."""

from collections.abc import Iterable, Iterator

from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.figures import Figure
from counterturn_domain.engine.model.state import Combatant, Encounter, Slot
from counterturn_domain.engine.system_parts.sheet_rules import SheetRules
from counterturn_domain.srd5.content import Sheet
from counterturn_domain.srd5.figures import fighting_figures


class ScoreSheets(SheetRules):
    """Checks `srd5` sheets, and works out their gauges and figures."""

    def worn(self, stats: common.Sheet) -> Iterator[tuple[common.GearKind, str, Slot]]:
        assert isinstance(stats, Sheet)
        if stats.armor:
            yield "armor", stats.armor, "worn"

    def figures(self, state: Encounter, one: Combatant) -> Iterable[Figure]:
        return fighting_figures(state, one)
