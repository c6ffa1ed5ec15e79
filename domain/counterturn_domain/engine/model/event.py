"""The base class of all events. The kinds of event are in `events/`."""

from typing import ClassVar, Literal

from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.values import Value

EVERYBODY = ("*",)

Scope = Literal["everybody", "sight", "side", "gm"]
"""Who perceives an event: all, those who see its subject, its subject's side, or the GM alone."""


class Event(Value, tag_field="is", kw_only=True):
    """One thing that happened. An entry of the log is a list of events, and all state is folded from them."""

    scope: ClassVar[Scope] = "everybody"
    cues: ClassVar[bool] = False
    """Whether it changes who may declare."""

    id: str = ""
    """The entry's number, a dot, and the event's place in the entry."""
    cause: str | None = None
    seen_by: tuple[str, ...] = ()
    """The sides that perceived it. The GM perceives everything."""

    @property
    def subject(self) -> str | None:
        """The combatant that it is about, if any."""
        return None

    def reached(self, side: str) -> bool:
        """Whether this side perceived it."""
        return self.seen_by == EVERYBODY or side in self.seen_by

    def change(self, state: Encounter) -> Encounter:
        """The encounter as this event leaves it."""
        return state


class SubjectEvent(Event):
    """An event that is about one combatant. By default, those who see that one perceive it."""

    scope: ClassVar[Scope] = "sight"

    who: str

    @property
    def subject(self) -> str | None:
        return self.who
