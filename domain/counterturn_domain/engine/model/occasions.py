"""What abilities and modifiers see of something that happens, and what an effect knows as it runs."""

from typing import Literal

from counterturn_domain.engine.model.amounts import Role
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
