"""Moving gear, loot and coins between sheets and chests (G50)."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.engine.events import ChestSet, LootSet
from counterturn_domain.engine.mechanics.gear import MOST_GEAR
from counterturn_domain.engine.model.dungeon.chests import MOST_CHESTS, MOST_COINS, MOST_LOOT, Chest
from counterturn_domain.engine.model.loot import Haul, chest_at, holding, purse_of
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G50

SomeCoins = Annotated[int, Meta(ge=1, le=MOST_COINS)]


def haul_of(item: str | None, text: str | None, coins: int | None) -> Haul:
    """What a step's fields name."""
    return Haul((item,) if item else (), (text,) if text else (), coins or 0)


def check_room(one: Combatant, more: Haul) -> None:
    """Raises `Impossible` unless a combatant can carry this as well."""
    if more.gear and len(one.gear) + len(more.gear) > MOST_GEAR:
        raise G50.rules_out(f"Nobody carries more than {MOST_GEAR} things")
    _check_size(one.name, purse_of(one) + replace(more, gear=()))


def _check_size(holder: str, haul: Haul) -> None:
    if max(len(haul.loot), len(haul.gear)) > MOST_LOOT:
        raise G50.rules_out(f"{holder} has room for no more than {MOST_LOOT} such things")
    if haul.coins > MOST_COINS:
        raise G50.rules_out(f"{holder} has room for no more than {MOST_COINS:,} coins")


def set_purse(play: Play, who: str, haul: Haul) -> None:
    """Has a combatant's sheet hold the loot and the coins of this haul."""
    if (haul := replace(haul, gear=())) != purse_of(play[who]):
        _check_size(play[who].name, haul)
        play.emit(LootSet(who, haul.coins, haul.loot))


def fill_chest(play: Play, chest: Chest, haul: Haul) -> None:
    """Puts a chest on its tile with this in it. An empty pile is cleared away."""
    _check_size(f"The {chest.title}", haul)
    if chest_at(play.state, chest.at) is None and len(play.state.dungeon.chests) >= MOST_CHESTS:
        raise G50.rules_out(f"A map has room for no more than {MOST_CHESTS} chests and piles")
    play.emit(ChestSet(holding(chest, haul), gone=chest.pile and not haul))
