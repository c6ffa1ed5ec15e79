"""What abilities and modifiers see of something that happens, and what an effect knows as it runs."""

from typing import Literal

from counterturn_domain.engine.model.amounts import Role
from counterturn_domain.engine.rule import Term
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Value

When = Literal[
    "declared", "rolled", "hit", "missed", "harming", "dropping", "harmed", "dropped", "leaving", "appears", "in_reach",
    "enters", "turn_start", "turn_end", "round_end",
]  # fmt: skip


class Occasion(Value, kw_only=True):
    """Something that happens, in the terms that a filter tests. It is stored in the frames that react to it."""

    when: When | None = None
    """None for a roll or a score that only modifiers are asked about."""
    actor: str | None = None
    """Who acts, rolls or deals the damage."""
    subject: str | None = None
    """Who is on the receiving end."""
    tags: tuple[str, ...] = ()
    amount: int = 0
    """The damage."""
    margin: int = 0
    """By how much the roll beat what it had to. It is negative for one that fell short."""
    rank: int = 0
    """That of the spell or the ability that is being used."""
    open: str | None = None
    """The id of the frame that can still be changed or canceled, if there is one."""


class Harm(Value):
    """The part of a blow that is of one type, or of none."""

    type: str | None
    terms: tuple[Term, ...]


class TrapSource(Value):
    """The trap whose effects are running. They have no owner, and `me` is whoever set it off (G48)."""

    ids: tuple[str, ...]
    """Those of the traps that led to it, and then its own."""
    origin: Tile | None = None
    heading: Tile = (0, 0)
    """The way that its victim was going."""


class Context(Value, kw_only=True):
    """The creatures and the numbers that a filter, an amount or an effect can name."""

    me: str
    """The owner of the ability, or the bearer of the condition."""
    target: str | None = None
    source: str | None = None
    """Who put on the condition that this comes from."""
    occasion: Occasion = Occasion()
    ability: tuple[str, str] | None = None
    """The section and the id of the definition that is running."""
    at: Tile | None = None
    """The tile that it was aimed at."""
    rank: int = 0
    stacks: int = 1
    dealt: int = 0
    """What the last damage or drain really took."""
    hits: int = 0
    """How many of the ability's attacks have hit so far."""
    name: str = ""
    """That of the ability, for the terms of its rolls and for the story."""
    rule: str = ""
    """The id of the rule that the terms of its damage cite, if its rule system has one of its own."""
    announced: bool = False
    """Whether its declaration stood for that of its first attack too, so that others have reacted to it already."""
    tags: tuple[str, ...] = ()
    """Those of the ability, and of the attack or the check that these effects follow. Its damage carries them."""
    targets: tuple[str, ...] = ()
    """All whom it is aimed at, or whom its area has caught. Each is `target` in turn."""
    in_area: bool = False
    """Whether they were caught by an area, whose damage and healing are rolled once for all."""
    critical: bool = False
    """Whether these effects follow a critical hit, which doubles the dice of their damage."""
    halved: bool = False
    """Whether they follow a check that was passed for half of the damage."""
    armored: bool = False
    """Whether armor counts against their next damage."""
    extra: tuple[Harm, ...] = ()
    """What the hit that they follow deals besides. It lands in one blow with their next damage."""
    bonus: tuple[Term, ...] = ()
    """What reactions to the declaration have added to its attacks."""
    lucks: tuple[Term, ...] = ()
    """The same, for advantage and disadvantage."""
    part: str | None = None
    """The part of the body that was hit, for damage that names none."""
    run: str = ""
    """Tells this use of the ability from all others. One that it uses has a longer id, which starts with this."""
    in_branch: bool = False
    """Whether these effects follow an attack or a check, and so belong to a `run` that has begun."""
    was_down: tuple[str, ...] = ()
    """Those of the owner and the targets who were down from the start."""
    taken: dict[str, int] = {}
    """What the last damage or drain took, by the target for whom it ran, or under "" if it ran for no one target."""
    trap: TrapSource | None = None

    @property
    def owner(self) -> str | None:
        """Whose effects these are. A trap's are nobody's."""
        return None if self.trap else self.me

    def who(self, role: Role) -> str | None:
        """The combatant in this role, if there is one."""
        match role:
            case "me":
                return self.me
            case "target":
                return self.target
            case "source":
                return self.source
            case "actor":
                return self.occasion.actor
            case "subject":
                return self.occasion.subject
