"""Chests, and what is in them (G50)."""

from typing import Annotated, Literal

from msgspec import Meta

from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Name, Value, Word, Words

MOST_CHESTS = 200
MOST_COINS = 1_000_000_000
MOST_LOOT = 100

Lid = Literal["open", "closed", "locked"]
Coins = Annotated[int, Meta(ge=0, le=MOST_COINS)]
LootText = Annotated[str, Meta(min_length=1, max_length=100)]
"""A thing that has no definition, in the GM's own words."""
Loot = Annotated[tuple[LootText, ...], Meta(max_length=MOST_LOOT)]


class Chest(Value):
    """An entry of `[[chests]]`. Its tile names it, and it is in nobody's way."""

    at: Tile
    name: Name = ""
    gear: Words = ()
    """The ids of weapons, armor and items."""
    loot: Loot = ()
    coins: Coins = 0
    locked: bool = False
    key: Word | None = None
    """The item that unlocks it."""
    open: bool = False
    pile: bool = False
    """Whether it is only a heap on the floor, which is always open, and gone once it is empty."""
    tried_by: Words = ()
    """The sides that have found it locked."""

    @property
    def title(self) -> str:
        return self.name or ("pile" if self.pile else "chest")

    @property
    def called(self) -> str:
        """Its title within a sentence: "the chest", or a name that needs no article, such as "Ada's trunk"."""
        first, title = self.title.partition(" ")[0].lower(), self.title
        return (
            title
            if first in ("the", "a", "an") or first.endswith(("'s", "\N{RIGHT SINGLE QUOTATION MARK}s"))
            else f"the {title}"
        )

    @property
    def is_open(self) -> bool:
        return self.open or self.pile
