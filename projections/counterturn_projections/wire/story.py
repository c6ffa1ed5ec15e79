"""These types hold the story: what happened, in sentences and as data."""

from typing import Literal

from msgspec import Struct

from counterturn_projections.wire.view import Strip, Tile

Deed = Literal[
    "strike", "shoot", "cast", "move", "defend", "act",
    "hit", "heavy", "miss", "block", "evade", "success", "failure", "fizzle",
    "harm", "heal", "gain", "lose", "fall", "rise", "trap",
]  # fmt: skip
"""What a line tells of, in words that fit any game: an action that begins, how it comes out, or what it does."""


class Term(Struct, frozen=True, gc=False):
    label: str
    value: int
    rule: str


class Roll(Struct, frozen=True, gc=False):
    purpose: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    source: Literal["rolled", "entered", "kept"]
    first: int | None
    """The number of the first die among those drawn from the key that this entry reveals."""
    total: int | None
    """Null, like `terms`, for another side's roll."""
    terms: tuple[Term, ...] | None
    kept: tuple[int, ...] = ()
    """Which of `faces` an amendment kept from an undone entry. The others are drawn in order from `first`."""


class Line(Struct, frozen=True, gc=False, omit_defaults=True):
    """A line is one sentence of the story, about one event. From `who` on, it says the same as data."""

    entry: int
    kind: Literal["turn", "act", "roll", "outcome", "harm", "ruling", "refusal", "rewind", "contest", "chat", "note"]
    text: str
    depth: int = 0
    """How many interrupts deep it happened."""
    rule: str | None = None
    roll: Roll | None = None
    undoes_after: int | None = None
    """On a rewind: the entry that it went back to. The view's `undone` says which entries do not count now."""
    event: str = ""
    """The name of the event that it tells of. That is the same for every viewer, and says nothing of other events."""
    lasting: bool = False
    """Whether it holds even if its entry is undone, as chat, a contest or a standing order does."""
    who: str | None = None
    """The combatant that acts, rolls or is affected, or whose turn begins. Null if the audience does not see it."""
    deed: Deed | None = None
    whom: tuple[str, ...] = ()
    """The targets that the audience sees."""
    label: str = ""
    """The name of the weapon, the ability, the condition or the trap; or the game's word for an attack's outcome."""
    amount: int | None = None
    """The damage or the healing. Null for another side's, unless it is 0."""
    part: str = ""
    """The part of the body."""
    area: tuple[Strip, ...] = ()
    """The tiles that an action covers, on the map as the audience knows it."""
    act: str = ""
    """The key of the action that this line begins. If two share a key, it means the later one from then on."""
    of: str = ""
    """The key of the action that it happens within. An action within another is a reaction to that."""


class Stride(Struct, frozen=True, gc=False, omit_defaults=True):
    """One change of place that the audience saw, in order, for animation."""

    who: str
    to: Tile
    lines_after: int = 0
    """How many of the entry's lines come after it."""


class Reveal(Struct, frozen=True, gc=False):
    """The key behind an entry's open rolls, with the nonce that its command brought."""

    key: str
    nonce: str
