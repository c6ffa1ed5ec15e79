"""Events that change nothing. They are what narration and audits are made from."""

from typing import Literal

from counterturn_domain.engine.model.event import Event, SubjectEvent
from counterturn_domain.engine.model.luck import Luck
from counterturn_domain.engine.model.stack import How
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.model.table import KeyKind
from counterturn_domain.engine.rule import Objection, Term
from counterturn_domain.values import OneOf

Source = Literal["rolled", "entered", "kept"]


class Declared(SubjectEvent, tag="declared"):
    """A combatant has declared something. The events that it brings about name this one as their cause."""

    step: OneOf[Step]
    how: How
    waived: tuple[str, ...] = ()
    prompt: str | None = None
    """The kind of prompt that it answers."""


class Ruled(Event, tag="ruled"):
    """The GM has made a ruling. The events that it brings about name this one as their cause."""

    step: OneOf[Step]
    who: str | None = None
    reason: str = ""

    @property
    def subject(self) -> str | None:
        return self.who


class ReactionWithheld(SubjectEvent, tag="withheld"):
    """A reaction was set off, and `who` was not asked."""

    scope = "side"

    prompt: str
    objection: Objection
    ability: str = ""
    """The name of the spell or the ability, if it was only that which was withheld."""


class Overran(Event, tag="overran"):
    """One command has set off more effects than any may, and the rest were dropped (G27)."""

    scope = "gm"

    abilities: tuple[str, ...]
    """The names of those that were in progress."""
    rule: str


class Fizzled(SubjectEvent, tag="fizzled"):
    """Something that had been declared could not go on (G18)."""

    what: str
    objection: Objection


class Lapsed(SubjectEvent, tag="lapsed"):
    """Something of `who`'s ended unused, such as a readied action or the progress on a long task."""

    scope = "side"

    phrase: str
    """What follows the name in its line. It names no other combatant."""
    rule: str


class Affected(SubjectEvent, tag="affected"):
    """An ability has done something to a combatant that no other event has words for, such as draining a gauge."""

    phrase: str
    """What follows the name in its line. It names no other combatant."""
    rule: str


class Rolled(SubjectEvent, tag="rolled"):
    """Dice were rolled or entered. It holds all that an audit needs to check them."""

    purpose: str
    dice: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    natural: int
    total: int
    source: Source
    terms: tuple[Term, ...] = ()
    luck: Luck | None = None
    lucks: tuple[Term, ...] = ()
    """What gave it advantage (1) or disadvantage (-1), also where they cancel."""
    chain: KeyKind | None = None
    first: int | None = None
    """The number of its first fresh die on that key."""
    kept: tuple[int, ...] = ()
    """Which of `faces` were kept from an undone entry. `source` speaks for the others, if there are any."""
    title: str = ""
    """What the rule system calls it, where its purpose says too little."""


class Judged(SubjectEvent, tag="judged"):
    """An attack, a check or the like has had its outcome."""

    outcome: str
    """A key of the system's `Sentences.outcomes`, or of `COMMON_OUTCOMES`."""
    rule: str
    target: str | None = None
    against: tuple[Term, ...] = ()
    """The score that was to be beaten, where it was no roll."""


class Harmed(SubjectEvent, tag="harmed"):
    """A combatant has taken damage. The change to its health is an event of its own."""

    amount: int
    part: str | None = None
    terms: tuple[Term, ...] = ()


class Healed(SubjectEvent, tag="healed"):
    """A combatant has been healed. The change to its health is an event of its own."""

    amount: int
    part: str | None = None


class TimedOut(SubjectEvent, tag="timed_out"):
    """A player's time to answer a prompt has run out."""

    scope = "side"


class TookBack(SubjectEvent, tag="took_back"):
    """A player has taken back their latest declaration."""


class Said(Event, tag="said"):
    """Somebody has written a line of chat."""

    speaker: str
    text: str


class RolledInChat(Rolled, tag="rolled_in_chat", kw_only=True):
    """Somebody has rolled dice in the chat. No combatant is the roller, so `who` is "gm" (G53)."""

    scope = "everybody"

    speaker: str
    reason: str = ""

    @property
    def subject(self) -> str | None:
        return None


CHAT = (Said, RolledInChat)
"""The events that an entry of chat begins with."""
