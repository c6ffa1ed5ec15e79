"""A zone's coming and going."""

from msgspec.structs import replace

from counterturn_domain.engine.model.event import Event
from counterturn_domain.engine.model.state import Encounter, Zone


class ZoneSet(Event, tag="zone_set"):
    """A zone now lies on the ground, or is `gone`. Others than its own side learn of it by seeing it."""

    scope = "gm"

    zone: Zone
    gone: bool = False

    @property
    def subject(self) -> str | None:
        return self.zone.source

    def change(self, state: Encounter) -> Encounter:
        others = tuple(zone for zone in state.zones if zone.id != self.zone.id)
        return replace(state, zones=others if self.gone else (*others, self.zone))
