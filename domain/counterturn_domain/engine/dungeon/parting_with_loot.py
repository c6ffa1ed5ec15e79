"""Dropping and handing over the coins and the loot on a sheet (G40, G50)."""

from collections.abc import Iterable, Iterator

from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.dungeon.hauls import SomeCoins, check_room, fill_chest, haul_of, set_purse
from counterturn_domain.engine.dungeon.looting import Looting
from counterturn_domain.engine.forms import Form, FormField, number
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.handling import Drop, HandOver, takers
from counterturn_domain.engine.model.dungeon.chests import Chest, LootText
from counterturn_domain.engine.model.loot import Haul, chest_at, in_chest, purse_of
from counterturn_domain.engine.model.space import ARMS_LENGTH
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G50
from counterturn_domain.engine.scene import Scene


def purse_fields(one: Combatant) -> Iterator[tuple[str, str | None, int | None, FormField]]:
    """For a combatant's coins, and for its loot: a word for that, a `text` and `coins` to try, and its field."""
    if one.sheet.coins:
        yield "coins", None, 1, number("coins", "How many", 1, one.sheet.coins)
    if texts := tuple(dict.fromkeys(one.sheet.loot)):
        yield "loot", texts[0], None, FormField("text", "What", "choice", tuple(zip(texts, texts, strict=True)))


class Parting(Looting):
    """The base of the declarations that part with some `coins`, or with the loot that has this `text`."""

    text: LootText | None = None
    coins: SomeCoins | None = None

    @property
    def haul(self) -> Haul:
        return haul_of(None, self.text, self.coins)

    def objections(self, scene: Scene) -> Objections:
        if not self.haul:
            raise G50.rules_out("Say which loot, or how many coins")
        if lacking := self.haul - purse_of(scene.me):
            has = Haul(coins=scene.me.sheet.coins).in_words(scene.state) if scene.me.sheet.coins else "no coins"
            raise G50.rules_out(f"{scene.me.name} has {'no such thing' if lacking.loot else has}")
        return ()

    def give_up(self, play: Play, who: str) -> None:
        set_purse(play, who, purse_of(play[who]) - self.haul)


class DropLoot(Parting, tag="drop_loot"):
    """Leaves it in a pile underfoot, or in the open chest that stands there."""

    verb = "drops something"

    def cost(self, scene: Scene) -> Cost:
        return Drop.as_in(scene.system)().cost(scene)

    def _place(self, scene: Scene) -> Chest:
        """What is dropped on a shut chest lands beside it. With no map there is one pile."""
        state, me = scene.state, scene.me
        for at in state.space.places((*me.tiles, *state.space.steps_from(me.at))):
            if (chest := chest_at(state, at) or Chest(at, pile=True)).is_open:
                return chest
        raise G50.rules_out("There is no room to drop it here")

    def aim(self, scene: Scene) -> Objections:
        self._place(scene)
        return ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        place = self._place(scene)
        chest = chest_at(play.state, place.at) or place
        self.give_up(play, scene.me.id)
        fill_chest(play, chest, in_chest(chest) + self.haul)
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"drops {self.haul.in_words(scene.state)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for what, text, coins, field in purse_fields(scene.me):
            yield Form(cls(text, coins), f"Drop {what}", (field,))


class HandOverLoot(Parting, tag="hand_over_loot", kw_only=True):
    """Passes it to somebody adjacent."""

    verb = "hands something over"

    target: str

    def cost(self, scene: Scene) -> Cost:
        return HandOver.as_in(scene.system)("", "").cost(scene)

    def aim(self, scene: Scene) -> Objections:
        taker = scene.victim(self.target)
        check_room(taker, self.haul)
        return scene.beyond(taker, ARMS_LENGTH, "a hand", G50)

    def perform(self, play: Play, scene: Scene) -> Frames:
        self.give_up(play, scene.me.id)
        set_purse(play, self.target, purse_of(play[self.target]) + self.haul)
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"hands {self.haul.in_words(scene.state)} to {scene.name(self.target)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for what, text, coins, field in purse_fields(scene.me):
            if (near := takers(scene)).choices:
                yield Form(cls(text, coins, target=""), f"Hand over {what}", (field, near))
