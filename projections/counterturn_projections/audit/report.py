"""Builds the report: each combatant's damage, hits, reactions, pools and dice, round by round."""

import math
from collections import Counter, defaultdict
from typing import Literal

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.model.state import Combatant
from counterturn_projections.audit.history import AppliedEntry, History, Viewer
from counterturn_projections.wire.audit import CombatantStats, DiceStats, Report, RoundStats
from counterturn_projections.wire.view import Named


class _Counts:
    """The running totals of a report, as it goes through the entries."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.spans = [(1, 0)]
        """Each stretch of play so far, as its fight and its round. Round 0 is what comes before that fight."""
        self.fighters: dict[str, Combatant] = {}
        """Those whose numbers the viewer could ever know, as they last were while it could."""
        self.trusted: set[str] = set()
        """Those whose numbers it could know at the entry that is being counted."""
        self.fled: set[str] = set()
        """Those of `fighters` who have fled, and not come back."""
        self.pools = _pool_labels(viewer.history)
        self.left: dict[tuple[str, str], int] = {}
        """What each combatant has left of each pool."""
        self.explored: set[tuple[int, int]] = set()
        """The stretches of exploring. Setting up is none."""
        self.rounds: defaultdict[tuple[str, tuple[int, int]], Counter[str]] = defaultdict(Counter)
        self.faces: defaultdict[str, defaultdict[int, Counter[int]]] = defaultdict(lambda: defaultdict(Counter))

    def count_dice(self, entry: AppliedEntry) -> None:
        audience = self.viewer.audience(entry)
        for roll in entry.events:
            if isinstance(roll, ev.Rolled) and audience.perceived(roll):
                for place, (sides, face) in enumerate(zip(roll.sides, roll.faces, strict=True)):
                    self.faces[roll.who][sides][face] += place not in roll.kept

    def count_play(self, entry: AppliedEntry, dealer: str | None) -> str | None:
        """Counts one entry, and returns whoever last rolled damage.

        That `dealer` is passed on to the next entry, since an area deals its damage over several.
        """
        self._follow_sides(entry)
        for event in entry.events:
            tally = self._tally(event.subject)
            match event:
                case ev.RoundBegan():
                    self.close_round()
                    self.spans.append((self.spans[-1][0], event.round))
                case ev.ExploringBegan():
                    self.close_round()
                    if self.spans[-1][1]:
                        self.spans.append((self.spans[-1][0] + 1, 0))
                    self.explored.add(self.spans[-1])
                case ev.Joined():
                    self.left |= {(event.who, pool): event.fighter.gauges.get(pool, 0) for pool in self.pools}
                case ev.GaugeChanged() if event.gauge in self.pools:
                    self.left[event.who, event.gauge] = event.to
                case ev.Left():
                    self.left = {key: left for key, left in self.left.items() if key[0] != event.who}
                case ev.Ruled():
                    dealer = None
                case ev.Rolled(purpose="damage"):
                    dealer = event.who
                case ev.Harmed():
                    tally["taken"] += event.amount
                    self._tally(dealer)["dealt"] += event.amount
                case ev.Judged():
                    counts_as = self.viewer.history.system.content.sentences.outcome(event.outcome).counts_as
                    tally["attacks"] += counts_as is not None
                    tally["hits"] += counts_as == "hit"
                case ev.Declared(how="answer" | "order" | "readied") if event.step.do() not in ("pass", "price"):
                    tally["reactions"] += 1
        return dealer

    def close_round(self) -> None:
        for (who, pool), left in self.left.items():
            self._tally(who)[f"pool {pool}"] = left

    def _follow_sides(self, entry: AppliedEntry) -> None:
        table, audience = self.viewer.sees(entry)
        own = {who: one for who, one in table.encounter.fighters.items() if audience.trusted_by(one)}
        self.fighters |= own
        fled = {it.one.id for it in table.encounter.absent if it.fled and it.one.id in self.trusted}
        self.fled = (self.fled | fled) - own.keys()
        self.trusted = {*own} | fled

    def _tally(self, who: str | None) -> Counter[str]:
        """A combatant's counts for this round. While its numbers are secret from the viewer, they are discarded."""
        return self.rounds[who, self.spans[-1]] if who in self.trusted else Counter()


def report(viewer: Viewer) -> Report:
    history, counts, dealer = viewer.history, _Counts(viewer), None
    for entry in history.entries:
        counts.count_dice(entry)
        if not history.table.undid(entry.n):
            dealer = counts.count_play(entry, dealer)
    counts.close_round()
    records = tuple(_combatant_stats(counts, one, exact=viewer.seat.role == "gm") for one in counts.fighters.values())
    main, *others = counts.pools.values()
    return Report(main, records, tuple(others))


def _pool_labels(history: History) -> dict[str, str]:
    """The label of each pool that any combatant has had, by its gauge, the main pool first."""
    system, state = history.system, history.table.encounter
    labels = {meter.key: meter.label for one in state.fighters.values() for meter in system.meters(state, one)}
    pools = [
        system.economy.pool,
        *(pool for one in history.participants.values() for pool in system.economy.pools(one.sheet)),
    ]
    return {pool: labels.get(pool, pool) for pool in pools}


def _round(counts: _Counts, who: str, span: tuple[int, int], *, exact: bool) -> RoundStats:
    tally, (fight, n) = counts.rounds[who, span], span
    main, *others = (tally[f"pool {pool}"] for pool in counts.pools)
    dealt = tally["dealt"] if exact else None
    return RoundStats(
        n, dealt, tally["taken"], tally["attacks"], tally["hits"], tally["reactions"], main, tuple(others), fight
    )


def _combatant_stats(counts: _Counts, one: Combatant, *, exact: bool) -> CombatantStats:
    spans = (span for span in counts.spans if span[1] or span in counts.explored)
    rounds = tuple(_round(counts, one.id, span, exact=exact) for span in spans)
    dice = tuple(_dice_stats(sides, faces) for sides, faces in sorted(counts.faces[one.id].items()) if faces.total())
    return CombatantStats(Named(one.id, one.name), one.side, rounds, dice, _fate(counts, one))


def _fate(counts: _Counts, one: Combatant) -> Literal["down", "dead", "fled", "yielded"] | None:
    if one.id in counts.fled:
        return "fled"
    return "dead" if one.dead else "down" if one.down else "yielded" if one.surrendered else None


def _dice_stats(sides: int, faces: Counter[int]) -> DiceStats:
    rolled = faces.total()
    mean = sum(face * times for face, times in faces.items()) / rolled
    margin = 1.96 * math.sqrt((sides**2 - 1) / 12 / rolled)
    return DiceStats(sides, tuple(faces[face] for face in range(1, sides + 1)), round(mean, 2), round(margin, 2))
