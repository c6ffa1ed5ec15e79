"""The base class of all events. The kinds of event are in `events/`."""

from typing import ClassVar, Literal

from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.values import Value

EVERYBODY = ("*",)

Scope = Literal["everybody", "sight", "side", "gm"]
"""Who perceives an event: all, those who see its subject, its subject's side, or the GM alone."""


class Event(Value, tag_field="is", kw_only=True):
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
        return None

    def reached(self, side: str) -> bool:
        return self.seen_by == EVERYBODY or side in self.seen_by

    def change(self, state: Encounter) -> Encounter:
        return state


class SubjectEvent(Event):
    """An event with a subject."""

    scope: ClassVar[Scope] = "sight"

    who: str

    @property
    def subject(self) -> str | None:
        return self.who
