"""Rulings on chests, and on the coins and loot of a sheet (G50)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import RulingContext, TargetedRuling
from counterturn_domain.engine.commands.rulings.dungeon.traps import MapRuling
from counterturn_domain.engine.dungeon.hauls import SomeCoins, fill_chest, haul_of, set_purse
from counterturn_domain.engine.dungeon.parting_with_loot import purse_fields
from counterturn_domain.engine.events import ChestSet
from counterturn_domain.engine.forms import Form, FormField, choice, flag, number, text
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.faults.loot import chest_and_room_faults
from counterturn_domain.engine.model.dungeon.chests import MOST_COINS, Chest, Lid, LootText
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.model.loot import chest_at, holding, in_chest, purse_of
from counterturn_domain.engine.model.references import title_of
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Word

_TEXT_AND_COINS = (
    text("text", "Loot, in your words", optional=True),
    number("coins", "Coins", 1, MOST_COINS, optional=True),
)
TO_TILE = FormField("to", "To", "tile")


def check_part(state: Encounter, part: Dungeon) -> None:
    if fault := next(chest_and_room_faults(state.content, state.board.plan, part), None):
        raise GM.rules_out(f"That cannot be used: {fault}")


def one_of(label: str, named: Iterable[tuple[Tile, str]]) -> FormField:
    return FormField("at", label, "tile", tuple([(at, f"{name} {list(at)}") for at, name in named]), deliberate=True)


class PlaceChest(MapRuling, tag="chest"):
    """Places a chest, written as in a file. It takes the place of the one on its tile, if there is one."""

    chest: Chest

    def enact(self, play: Play) -> Frames:
        check_part(play.state, Dungeon(chests=(self.chest,)))
        fill_chest(play, self.chest, in_chest(self.chest))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return (
            f"{'changes' if chest_at(state, self.chest.at) else 'places'} {self.chest.called} at {list(self.chest.at)}"
        )

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        where = FormField("chest.at", "Where", "tile"), text("chest.name", "Name", optional=True)
        what = number("chest.coins", "Coins", 0, MOST_COINS, optional=True), flag("chest.locked", "Locked")
        yield Form(cls(Chest((0, 0))), "Place a chest", (*where, *what))


class ChestRuling(MapRuling):
    """The base of the rulings on the chest `at` a tile."""

    at: Tile

    def chest(self, state: Encounter) -> Chest:
        if (chest := chest_at(state, self.at)) is None:
            raise GM.rules_out(f"There is no chest at {list(self.at)}")
        return chest

    @classmethod
    def which(cls, chests: Iterable[Chest]) -> FormField:
        return one_of("Chest", ((chest.at, chest.title) for chest in chests))


class StockChest(ChestRuling, tag="stock_chest"):
    """Puts an `item`, a piece of loot or some coins into a chest."""

    item: Word | None = None
    text: LootText | None = None
    coins: SomeCoins | None = None

    def enact(self, play: Play) -> Frames:
        chest, more = self.chest(play.state), haul_of(self.item, self.text, self.coins)
        check_part(play.state, Dungeon(chests=(holding(chest, more),)))
        fill_chest(play, chest, in_chest(chest) + more)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"puts {haul_of(self.item, self.text, self.coins).in_words(state)} into {self.chest(state).called}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if chests := context.state.dungeon.chests:
            sections = context.state.content.sections()
            things = tuple([(key, title_of(it, key)) for _, definitions in sections for key, it in definitions.items()])
            item = FormField("item", "Gear", "choice", things, optional=True)
            yield Form(cls(chests[0].at), "Put something into a chest", (cls.which(chests), item, *_TEXT_AND_COINS))


class SetLid(ChestRuling, tag="chest_lid"):
    """Opens, closes or locks a chest."""

    to: Lid

    def enact(self, play: Play) -> Frames:
        if (chest := self.chest(play.state)).pile:
            raise GM.rules_out("A pile has no lid")
        play.emit(ChestSet(replace(chest, open=self.to == "open", locked=self.to == "locked", tried_by=())))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"rules that {self.chest(state).called} is {self.to}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if chests := [chest for chest in context.state.dungeon.chests if not chest.pile]:
            fields = cls.which(chests), choice("to", "Is", ("open", "closed", "locked"))
            yield Form(cls(chests[0].at, "open"), "Open, close or lock a chest", fields)


class MoveChest(ChestRuling, tag="move_chest"):
    """Moves a chest or a pile to another tile, with all that is in it."""

    to: Tile

    def enact(self, play: Play) -> Frames:
        chest = self.chest(play.state)
        check_part(play.state, Dungeon(chests=(moved := replace(chest, at=self.to),)))
        if there := chest_at(play.state, self.to):
            raise GM.rules_out(f"There is {there.called} at {list(self.to)} already")
        play.emit(ChestSet(chest, gone=True))
        play.emit(ChestSet(moved))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"moves {self.chest(state).called} to {list(self.to)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if chests := context.state.dungeon.chests:
            yield Form(cls(chests[0].at, (0, 0)), "Move a chest", (cls.which(chests), TO_TILE))


class RemoveChest(ChestRuling, tag="remove_chest"):
    """Takes a chest or a pile off the map, with all that is in it."""

    def enact(self, play: Play) -> Frames:
        play.emit(ChestSet(self.chest(play.state), gone=True))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"removes {self.chest(state).called}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if chests := context.state.dungeon.chests:
            yield Form(cls(chests[0].at), "Remove a chest", (cls.which(chests),))


class GiveLoot(TargetedRuling, tag="give_loot"):
    """Gives a combatant a piece of loot or some coins, or takes that `away`."""

    group = "Place"
    scope = "side"
    after_the_end = True
    for_several = True
    keywords = "gold money treasure reward"

    text: LootText | None = None
    coins: SomeCoins | None = None
    away: bool = False

    def enact(self, play: Play) -> Frames:
        haul, purse = haul_of(None, self.text, self.coins), purse_of(play[self.target])
        if not haul:
            raise GM.rules_out("Say which loot, or how many coins")
        if self.away and not purse.holds(haul):
            raise GM.rules_out(f"{play[self.target].name} does not have {haul.in_words(play.state)}")
        set_purse(play, self.target, purse - haul if self.away else purse + haul)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return (
            f"{'takes from' if self.away else 'gives'} {name}: {haul_of(None, self.text, self.coins).in_words(state)}"
        )

    @classmethod
    def forms_on(cls, context: RulingContext, one: Combatant) -> Iterable[Form]:
        yield Form(cls(one.id), "Give coins or loot", _TEXT_AND_COINS)
        for what, _, _, field in purse_fields(one):
            yield Form(cls(one.id, away=True), f"Take {what} away", (field,))
