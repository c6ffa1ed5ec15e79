"""Ground that does something to whoever steps on it."""

from typing import Annotated, Literal

from msgspec import Meta, field

from counterturn_domain.engine.model.amounts import Amount, check_amounts
from counterturn_domain.engine.model.effects import Effects
from counterturn_domain.engine.model.filters import CreatureFilter
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Count, Name, Text, Value, Word, Words

MOST_TRAPS = 200
TrapKind = Literal["pit", "darts", "gas", "lava"]
TrapMoment = Literal["enters", "step", "turn_start", "turn_end"]
TrapTiles = Annotated[tuple[Tile, ...], Meta(min_length=1, max_length=2_000)]


class Trap(Value, kw_only=True):
    """An entry of `[[traps]]`: a trap, a hazard that is plain to see, or tiles that only stop a mover (G48).

    What a file leaves out is filled in as it is loaded, from its `kind` and the rule system.
    """

    id: Word | None = None
    name: Name = ""
    kind: TrapKind | None = None
    tiles: TrapTiles
    check: Word | None = None
    """The check that avoids its `damage` and its `effects`."""
    difficulty: Count | None = None
    half: bool | None = None
    """Whether one who passes the check takes half of the damage."""
    damage: Amount | None = None
    type: Word | None = None
    effects: Effects = ()
    condition: Word | None = None
    """What everybody on it bears."""
    tell: Text = ""
    """What the GM is told, while play waits."""
    when: TrapMoment | Annotated[tuple[TrapMoment, ...], Meta(max_length=4)] = ()
    once: bool | None = None
    stops: bool = True
    """Whether it ends the move that sets it off."""
    spares: Words = ()
    """The sides that never set it off."""
    affects: CreatureFilter | None = None
    origin: Tile | None = field(default=None, name="from")
    """Where its cones, lines, pushes, pulls and summonings start, and where it teleports to."""
    hidden: bool | None = None
    find: Count | None = None
    disarm: Count | None = None
    """The difficulty of disarming it. Without one, only the GM can."""
    armed: bool = True
    found_by: Words = ()
    """The sides that have found it."""

    def __post_init__(self) -> None:
        check_amounts(self.damage)

    @property
    def moments(self) -> tuple[TrapMoment, ...]:
        return (self.when,) if isinstance(self.when, str) else self.when

    @property
    def only_tells(self) -> bool:
        """Whether it does no more than stop a mover and tell the GM. No side ever knows of such a one."""
        return not (self.damage or self.effects or self.condition)
