"""What there is to take from a chest or a body (G50)."""

from collections import Counter

from msgspec.structs import replace

from counterturn_domain.engine.model.dungeon.chests import Chest
from counterturn_domain.engine.model.state import Combatant, Encounter, Item, Mark
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Value


class Haul(Value):
    """Some gear, by its definitions' ids, with loot and coins."""

    gear: tuple[str, ...] = ()
    loot: tuple[str, ...] = ()
    coins: int = 0

    def __bool__(self) -> bool:
        return bool(self.gear or self.loot or self.coins)

    def __add__(self, other: "Haul") -> "Haul":
        return Haul(self.gear + other.gear, self.loot + other.loot, self.coins + other.coins)

    def __sub__(self, other: "Haul") -> "Haul":
        gear, loot = Counter(self.gear) - Counter(other.gear), Counter(self.loot) - Counter(other.loot)
        return Haul(tuple(gear.elements()), tuple(loot.elements()), max(0, self.coins - other.coins))

    def holds(self, other: "Haul") -> bool:
        return not other - self

    def pieces(self) -> list[tuple["Haul", int]]:
        """Each different thing in it, with how many there are. The coins are one thing, and come first."""
        gear = [(Haul(gear=(what,)), copies) for what, copies in Counter(self.gear).items()]
        loot = [(Haul(loot=(text,)), copies) for text, copies in Counter(self.loot).items()]
        return [(Haul(coins=self.coins), 1)] * bool(self.coins) + gear + loot

    def names(self, state: Encounter) -> tuple[str, ...]:
        """Its pieces in words."""
        return tuple([piece._name(state) + f" ({copies})" * (copies > 1) for piece, copies in self.pieces()])

    def in_words(self, state: Encounter) -> str:
        *others, last = self.names(state) or ("nothing",)
        return f"{', '.join(others)} and {last}" if others else last

    def _name(self, state: Encounter) -> str:
        if self.gear:
            kind = state.content.kind_of(self.gear[0])
            return state.content.name_of(kind, self.gear[0]) if kind else self.gear[0]
        return self.loot[0] if self.loot else f"{self.coins:,} coin{'s' * (self.coins != 1)}"


class Searched(Mark, tag="laid_out"):
    """What its bearer carries has been laid out, for all to see and to take."""

    public = True

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        return not can_be_searched(bearer)


def can_be_searched(one: Combatant) -> bool:
    """Whether it is down or has yielded. What a summoned creature carries vanishes with it."""
    return (one.down or one.surrendered) and one.summoner is None


def loose_gear(state: Encounter, one: Combatant) -> list[Item]:
    """All of a combatant's gear that is no part of its body."""
    return [it for it in one.gear if it.kind != "weapon" or not state.content.weapons[it.what].natural]


def purse_of(one: Combatant) -> Haul:
    """The loot and the coins on a combatant's sheet."""
    return Haul((), one.sheet.loot, one.sheet.coins)


def on_body(state: Encounter, one: Combatant) -> Haul:
    return replace(purse_of(one), gear=tuple([item.what for item in loose_gear(state, one)]))


def in_chest(chest: Chest) -> Haul:
    return Haul(chest.gear, chest.loot, chest.coins)


def holding(chest: Chest, haul: Haul) -> Chest:
    """The chest with this in it, and nothing else."""
    return replace(chest, gear=haul.gear, loot=haul.loot, coins=haul.coins)


def chest_at(state: Encounter, at: Tile | None) -> Chest | None:
    return next((chest for chest in state.dungeon.chests if chest.at == at), None)
