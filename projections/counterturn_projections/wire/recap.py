"""These types look back on play: the recap of a fight, and one exchange to pass on."""

from typing import Literal

from msgspec import Struct

from counterturn_projections.wire.story import Line
from counterturn_projections.wire.view import Named, View

Feat = Literal["fells", "rescues", "stops", "counters", "wounds", "heals", "defends", "hinders", "helps", "tries"]
"""What a combatant did that is worth telling."""
Fate = Literal["down", "dead", "yielded", "fled"]


class Highlight(Struct, frozen=True):
    """A highlight is one action of a fight."""

    round: int
    lines: tuple[Line, ...]
    """Its own lines, with the target's defense and without the reactions to it. One that `stops` ends with that."""
    feat: Feat | None = None


class Participant(Struct, frozen=True):
    """A participant is somebody whom the viewer saw take part in a fight."""

    id: str
    name: str
    side: str
    icon: str
    picture: str | None
    fate: Fate | None
    """How it was out of the fight when it was last seen, if it was."""
    is_character: bool
    """Whether it is of the party or of the viewer's own side, and was not summoned."""
    best: Highlight | None = None
    """A character's best moment, unless it did nothing."""


class Recap(Struct, frozen=True):
    """A recap sums up one fight, from what one viewer knew of it."""

    fight: int
    """Which of the encounter's fights it is, from 1."""
    last: int
    """The entry that ended it or, if the GM has yet to, the one that decided it."""
    rounds: int
    winner: str | None
    """A side, or null if the fight was broken off."""
    participants: tuple[Participant, ...]
    turning_point: Highlight | None
    """Null if nobody's health changed."""
    side: str
    """The side whose `lead` is given: the viewer's, or for the GM the party."""
    lead: tuple[int, ...]
    """How much healthier that side looked than all others, from -100 to 100: at first, and after each change."""
    turned_at: int
    """The place in `lead` that the turning point led to."""


class SharedMoment(Struct, frozen=True):
    """A shared moment is one exchange with all the reactions to it, as spectators were told it."""

    entry: int
    """The entry of its last line."""
    round: int
    """0 outside a fight."""
    lines: tuple[Line, ...]
    names: tuple[Named, ...]
    """Those of whom the lines tell, since some may be out of sight by the end."""
    view: View
    """A spectator's, after that entry."""
    viewer: str
    """The `as` with which to ask for the pieces of that view's picture."""
    undone: bool
    amended: bool
    """Whether this is how a verdict had it resolved again."""
