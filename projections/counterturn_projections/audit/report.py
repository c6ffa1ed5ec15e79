"""Each combatant's encounter in numbers."""

import math
from collections import Counter, defaultdict

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.state import Fighter
from counterturn_projections.audit.annals import Annals, Happening, Viewer
from counterturn_projections.wire.audit import Career, Report, Spread, Tally
from counterturn_projections.wire.view import Named

_HITS = ("hit", "critical")
_MISSES = ("miss", "dodged", "parried", "jammed")


class _Counts:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.round = 0
        self.fighters: dict[str, Fighter] = {}
        """Those whose numbers the viewer could ever know, as they last were while it could."""
        self.trusted: set[str] = set()
        """Those whose numbers it could know at the entry that is being counted."""
        self.pools: dict[str, int] = {}
        self.rounds: defaultdict[tuple[str, int], Counter[str]] = defaultdict(Counter)
        self.faces: defaultdict[str, defaultdict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))

    def count_dice(self, happening: Happening) -> None:
        audience = self.viewer.audience(happening)
        for roll in happening.events:
            if isinstance(roll, ev.Rolled) and audience.perceived(roll):
                for place, (sides, face) in enumerate(zip(roll.sides, roll.faces, strict=True)):
                    self.faces[roll.who][sides][face] += place not in roll.kept

    def count_deeds(self, happening: Happening, dealer: str | None) -> str | None:
        """`dealer` is whoever last rolled damage, which an area deals over several entries."""
        pool = self.viewer.annals.system.pool
        self._follow_sides(happening)
        for event in happening.events:
            tally = self._tally(event.subject)
            match event:
                case ev.RoundBegan():
                    self.close_round()
                    self.round = event.round
                case ev.Joined():
                    self.pools[event.who] = event.fighter.gauges[pool]
                case ev.Changed() if event.gauge == pool:
                    self.pools[event.who] = event.to
                case ev.Ruled():
                    dealer = None
                case ev.Rolled(purpose="damage"):
                    dealer = event.who
                case ev.Harmed():
                    tally["taken"] += event.amount
                    self._tally(dealer)["dealt"] += event.amount
                case ev.Judged():
                    tally["attacks"] += event.outcome in _HITS + _MISSES
                    tally["hits"] += event.outcome in _HITS
                case ev.Declared(how="answer" | "order" | "readied") if event.step.do() not in ("pass", "price"):
                    tally["reactions"] += 1
        return dealer

    def close_round(self) -> None:
        for who, left in self.pools.items():
            self._tally(who)["pool"] = left

    def _follow_sides(self, happening: Happening) -> None:
        table, audience = self.viewer.sees(happening)
        own = {who: one for who, one in table.encounter.fighters.items() if audience.trusted_by(one)}
        self.fighters |= own
        self.trusted = {*own}

    def _tally(self, who: str | None) -> Counter[str]:
        """What a combatant did while its numbers were secret from the viewer is thrown away."""
        return self.rounds[who, self.round] if who in self.trusted else Counter()


def report(viewer: Viewer) -> Report:
    annals, counts, dealer = viewer.annals, _Counts(viewer), None
    for happening in annals.happenings:
        counts.count_dice(happening)
        if not annals.table.undid(happening.n):
            dealer = counts.count_deeds(happening, dealer)
    counts.close_round()
    records = tuple(_record(counts, one, exact=viewer.seat.role == "gm") for one in counts.fighters.values())
    return Report(_pool_name(annals), records)


def _pool_name(annals: Annals) -> str:
    system, state = annals.system, annals.table.encounter
    meters = (meter for one in state.fighters.values() for meter in system.meters(state, one))
    return next((meter.label for meter in meters if meter.key == system.pool), system.pool)


def _record(counts: _Counts, one: Fighter, *, exact: bool) -> Career:
    rounds = tuple(
        Tally(n, t["dealt"] if exact else None, t["taken"], t["attacks"], t["hits"], t["reactions"], t["pool"])
        for n, t in ((n, counts.rounds[one.id, n]) for n in range(1, counts.round + 1))
    )
    dice = tuple(_spread(sides, faces) for sides, faces in sorted(counts.faces[one.id].items()) if faces.total())
    return Career(Named(one.id, one.name), one.side, rounds, dice)


def _spread(sides: int, faces: Counter[int]) -> Spread:
    rolled = faces.total()
    mean = sum(face * times for face, times in faces.items()) / rolled
    margin = 1.96 * math.sqrt((sides**2 - 1) / 12 / rolled)
    return Spread(sides, tuple(faces[face] for face in range(1, sides + 1)), round(mean, 2), round(margin, 2))
