"""The gauges that any combatant can come by: temporary health, and changes to the most of its others (G33)."""

from msgspec.structs import replace

from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.state import Combatant

TEMPORARY = "temporary"
"""The gauge of temporary health. A combatant has none until it first gains some."""
_MOST = "most."


def most_gauge(gauge: str) -> str:
    """The gauge that holds how far another's most has been changed."""
    return _MOST + gauge


def most_of(one: Combatant, gauge: str, usual: int) -> int:
    """The most of a gauge just now. `usual` is what the sheet gives."""
    change = one.gauges.get(_MOST + gauge)
    return max(0, usual + change) if change else usual


def as_changed(one: Combatant, meters: list[Meter]) -> list[Meter]:
    """A combatant's meters with the changes to their most, and with its temporary health if it has any."""
    if not passing_gauges(one):
        return meters
    changed = [it if it.most is None else replace(it, most=most_of(one, it.key, it.most)) for it in meters]
    temporary = one.gauges.get(TEMPORARY)
    return [*changed, Meter(TEMPORARY, "Temporary health", "other", temporary)] if temporary else changed


def passing_gauges(one: Combatant) -> list[str]:
    """Those of a combatant's gauges that a rest sets back to 0."""
    return [gauge for gauge, value in one.gauges.items() if value and (gauge == TEMPORARY or gauge.startswith(_MOST))]
