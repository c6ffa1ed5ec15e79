"""Hit points."""

from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.system_parts.health import Health
from counterturn_domain.srd5.content import Sheet


class HitPoints(Health):
    """What damage and healing do."""

    def full(self, stats: common.Sheet) -> int:
        assert isinstance(stats, Sheet)
        return stats.hp
