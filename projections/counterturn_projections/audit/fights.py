"""Finds the fights in a history, and follows how each went as far as one viewer could see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.stopping import stop_if_asked
from counterturn_projections.audit.history import AppliedEntry, History, Viewer
from counterturn_projections.views.combatants import health_word
from counterturn_projections.wire.recap import Fate

_STRENGTHS = {"unhurt": 1.0, "hurt": 0.75, "badly hurt": 0.4, "down": 0.0, "dead": 0.0}


def fights_in(history: History) -> Iterator[list[AppliedEntry]]:
    """Each fight's entries that still count, with the one that ended it. The last fight may not be over."""
    fight: list[AppliedEntry] = []
    for entry in history.entries:
        stop_if_asked()
        fighting = entry.after.encounter.phase == "fighting"
        if (fight or fighting) and not history.table.undid(entry.n):
            fight.append(entry)
            if not fighting:
                yield fight
                fight = []
    if fight:
        yield fight


@dataclass(frozen=True)
class Sighting:
    """A sighting is how a combatant last looked. Its strength follows from the word for its health, and no number."""

    one: Combatant
    strength: float
    fate: Fate | None
    summoned: bool


@dataclass(frozen=True)
class Change:
    """This says that somebody looked stronger or weaker after an entry."""

    entry: int
    who: str
    by: float


@dataclass
class Course:
    """A course is how one fight went: who took part, how each looked at first and at last, and the changes between."""

    first: dict[str, float] = field(default_factory=dict)
    last: dict[str, Sighting] = field(default_factory=dict)
    in_sight: set[str] = field(default_factory=set)
    changes: list[Change] = field(default_factory=list)

    def standing(self) -> set[str]:
        """The sides with somebody who was still in the fight when last seen."""
        return {it.one.side for it in self.last.values() if not it.fate}

    def winner(self) -> str | None:
        """The one side that holds the field. A side that has had losses, and whose rest is out of sight, does not."""
        beaten = {it.one.side for it in self.last.values() if it.fate}
        present = {it.one.side for who, it in self.last.items() if who in self.in_sight and not it.fate}
        holding = self.standing() - (beaten - present) or self.standing()
        return next(iter(holding)) if len(holding) == 1 and beaten - holding else None

    def leads(self, side: str) -> list[float]:
        """A side's mean strength less that of all others: at first, and after each of the `changes`."""
        own = {who for who, it in self.last.items() if it.one.side == side}
        others = self.last.keys() - own
        leads = [sum(sign * fmean(self.first[who] for who in of) for sign, of in ((1, own), (-1, others)) if of)]
        for change in self.changes:
            leads.append(leads[-1] + change.by / (len(own) if change.who in own else -len(others)))
        return [round(lead, 6) for lead in leads]

    def note(self, n: int, sighting: Sighting) -> None:
        who = sighting.one.id
        self.first.setdefault(who, sighting.strength)
        if who in self.last and (by := sighting.strength - self.last[who].strength):
            self.changes.append(Change(n, who, by))
        self.last[who] = sighting

    def forget(self, who: str) -> None:
        del self.first[who], self.last[who]
        self.changes = [change for change in self.changes if change.who != who]


def course_of(viewer: Viewer, fight: Sequence[AppliedEntry]) -> Course:
    """Those who wait in another room take no part, nor do those who lie where they fell before."""
    course, system = Course(), viewer.history.system
    for entry in fight:
        table, audience = viewer.sees(entry)
        state = table.encounter
        seen = audience.knows(state).fighters
        course.in_sight = set(seen)
        for who in seen:
            one = state.fighters[who]
            if who in course.last or not (one.down or one.surrendered or who in state.dormant):
                fate: Fate | None = "dead" if one.dead else "down" if one.down else None
                fate = fate or ("yielded" if one.surrendered else None)
                strength = 0 if fate else _STRENGTHS[health_word(system, one)]
                course.note(entry.n, Sighting(one, strength, fate, seen[who].summoner is not None))
        for event in entry.events:
            if isinstance(event, ev.Left) and event.who in course.last and viewer.audience(entry).perceived(event):
                was = course.last[event.who]
                if any(it.fled and it.one.id == event.who for it in state.absent):
                    course.note(entry.n, replace(was, strength=0, fate="fled"))
                elif not was.fate:
                    course.forget(event.who)
    return course
