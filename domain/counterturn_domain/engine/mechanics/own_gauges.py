"""The gauges that a sheet defines for itself, and their refills (G24)."""

from collections.abc import Collection

from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play

BETWEEN_ENCOUNTERS = ("turn_start", "round_start", "encounter")
AT_A_REST = (*BETWEEN_ENCOUNTERS, "rest")


def refilled(one: Combatant, moments: Collection[str]) -> dict[str, int]:
    """Those of a combatant's own gauges that refill at any of these moments, each at the most that its sheet gives."""
    return {name: gauge.most for name, gauge in one.sheet.gauges.items() if gauge.refills in moments}


def refill_own_gauges(play: Play, who: str, *moments: str) -> None:
    """Fills those gauges to their most as it now is."""
    if play[who].sheet.gauges and (due := refilled(play[who], moments)):
        for meter in play.system.meters(play.state, play[who]):
            if meter.key in due and meter.most is not None:
                play.set(who, meter.key, meter.most)
