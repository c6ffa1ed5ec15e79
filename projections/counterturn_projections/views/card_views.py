"""Keeps up a view's cards, conditions and zones. Each is worked out again only when its source has changed."""

from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system import System
from counterturn_projections.audience import Audience
from counterturn_projections.views.cards.catalog import Catalog, Need, calls_for_others
from counterturn_projections.views.conditions import bearings, has_limits, zone_views
from counterturn_projections.wire.view import Bearing, RuleCard, Token, ZoneView


class CardViews:
    """This holds the cards that one audience may read, and what it knows of conditions, zones and auras."""

    def __init__(self, system: System, audience: Audience) -> None:
        self._system, self._audience = system, audience
        self._seen: Encounter | None = None
        self._needs: dict[str, tuple[Need, ...]] = {}
        self._shown: dict[str, tuple[str, ...]] = {}
        """The conditions on each token, among which are those that a system implies."""
        self._afflicted: set[str] = set()
        self.cards: dict[str, RuleCard] = {}
        self.bearings: dict[str, tuple[Bearing, ...]] = {}
        self.zones: tuple[ZoneView, ...] = ()

    def follow(self, seen: Encounter, tokens: dict[str, Token]) -> None:
        """Brings every part up to date. None is changed in place, since earlier views hold them."""
        before, self._seen = self._seen, seen
        was = before.fighters if before and before.content is seen.content else {}
        stale = not was or list(was) != list(seen.fighters) or (before is not None and before.zones != seen.zones)
        for who, one in seen.fighters.items():
            old = was.get(who)
            if old is not one and (old is None or calls_for_others(old, one)):
                needs = Catalog(self._system, seen.content).needs(seen, one, trusted=self._audience.trusted_by(one))
                stale, self._needs[who] = stale or needs != self._needs[who], needs
                (self._afflicted.add if one.mark(ConditionMark) else self._afflicted.discard)(who)
        shown = {who: token.conditions for who, token in tokens.items() if token.conditions}
        if stale or shown != self._shown:
            self._shown = shown
            self._make_cards(seen)
        afflicted = [one for who, one in seen.fighters.items() if who in self._afflicted] if self._afflicted else []
        if afflicted or self.bearings:
            self.bearings = {one.id: told for one in afflicted if (told := self._bearings(seen, one, was.get(one.id)))}
        if afflicted or seen.zones or self.zones:
            self.zones = zone_views(seen, afflicted, self._audience)

    def _bearings(self, seen: Encounter, one: Combatant, old: Combatant | None) -> tuple[Bearing, ...]:
        if old and old.marks == one.marks and not any(map(has_limits, one.marks)):
            return self.bearings.get(one.id, ())
        return bearings(seen, one)

    def _make_cards(self, seen: Encounter) -> None:
        self._needs = {who: self._needs[who] for who in seen.fighters}
        own = [who for who, one in seen.fighters.items() if self._audience.trusted_by(one)]
        names = [*(zone.condition for zone in seen.zones), *(name for names in self._shown.values() for name in names)]
        catalog = Catalog(self._system, seen.content)
        self.cards = catalog.cards(self._needs, own, (f"conditions.{name}" for name in names))
