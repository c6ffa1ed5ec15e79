"""Opening chests, searching bodies, and taking what is there (G50)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.dungeon.hauls import SomeCoins, check_room, fill_chest, haul_of, set_purse
from counterturn_domain.engine.events import ChestSet, Found, ItemSet
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics import gear
from counterturn_domain.engine.mechanics.handling import Handling, PickUpItem, place_for
from counterturn_domain.engine.model.dungeon.chests import Chest, LootText
from counterturn_domain.engine.model.fog.secrets import carried_key
from counterturn_domain.engine.model.loot import (
    Haul,
    Searched,
    can_be_searched,
    chest_at,
    in_chest,
    loose_gear,
    on_body,
    purse_of,
)
from counterturn_domain.engine.model.space import ARMS_LENGTH
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G50
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import NOWHERE, Tile
from counterturn_domain.values import Word


def _chest(scene: Scene, at: Tile) -> Chest:
    if (chest := chest_at(scene.state, at)) is None:
        raise G50.rules_out(f"{scene.me.name} sees no chest or pile at {list(at)}")
    return chest


def _chest_name(scene: Scene, at: Tile) -> str:
    chest = chest_at(scene.state, at)
    return chest.called if chest else "something unseen"


def _out_of_reach(scene: Scene, chest: Chest) -> Objections:
    """Nobody can waive this, since a chest that is only remembered may have changed."""
    if not scene.state.space.adjacent(scene.me, chest.at):
        raise G50.rules_out(f"{scene.me.name} is not next to {chest.called}")
    return ()


def _chests_in_reach(scene: Scene) -> list[Chest]:
    return [chest for chest in scene.state.dungeon.chests if scene.state.space.adjacent(scene.me, chest.at)]


def _bodies_in_reach(scene: Scene) -> list[Combatant]:
    me, state = scene.me, scene.state
    bodies = (one for one in state.fighters.values() if can_be_searched(one) and one.id != me.id)
    return [one for one in bodies if state.space.reaches(me, one, ARMS_LENGTH) and state.space.sees(me, one)]


class Looting(Handling):
    """The base of the declarations on chests, bodies and loot."""

    rule = G50
    readiable = False


class OpenChest(Looting, tag="open_chest"):
    """Opens a chest, or finds it locked."""

    verb = "opens a chest"
    at_hand = True
    staged = False

    at: Tile

    def aim(self, scene: Scene) -> Objections:
        chest = _chest(scene, self.at)
        yield from _out_of_reach(scene, chest)
        if chest.is_open:
            raise G50.rules_out("That is open already")
        if chest.locked and not carried_key(scene.state, scene.me, chest.key):
            yield G50.forbids(f"It is locked, and {scene.me.name} has no key to it")

    def perform(self, play: Play, scene: Scene) -> Frames:
        me, chest = scene.me, chest_at(play.state, self.at)
        assert chest is not None
        key = carried_key(play.state, me, chest.key) if chest.locked else None
        if chest.locked and not (key or G50.id in play.waived(me.id)):
            play.emit(ChestSet(replace(chest, tried_by=tuple(sorted({*chest.tried_by, me.side})))))
            play.emit(Found(me.id, "finds it locked", G50.id))
            return ()
        play.emit(ChestSet(replace(chest, open=True, locked=False, tried_by=())))
        unlocking = f"unlocks it with the {play.state.name_of(key)}, and " if key else ""
        play.emit(Found(me.id, f"{unlocking}finds {in_chest(chest).in_words(play.state)}", G50.id))
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"tries the lid of {_chest_name(scene, self.at)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for chest in _chests_in_reach(scene):
            if not chest.is_open:
                yield Form(cls(chest.at), f"{'Unlock' if chest.locked else 'Open'} {chest.called}")


class SearchBody(Looting, tag="search_body"):
    """Lays out what somebody carries who is down, or has yielded."""

    verb = "searches somebody"
    at_hand = True

    target: str

    def aim(self, scene: Scene) -> Objections:
        body = scene.victim(self.target)
        if not can_be_searched(body):
            why = "was summoned, and has nothing to leave" if body.summoner else "is not down, and has not yielded"
            raise G50.rules_out(f"{body.name} {why}")
        if body.mark(Searched):
            raise G50.rules_out(f"{body.name} has been searched already")
        return scene.beyond(body, ARMS_LENGTH, "a hand", G50)

    def perform(self, play: Play, scene: Scene) -> Frames:
        play.mark(self.target, Searched())
        play.emit(Found(scene.me.id, f"finds {on_body(play.state, play[self.target]).in_words(play.state)}", G50.id))
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"searches {scene.name(self.target)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        for body in _bodies_in_reach(scene):
            if not body.mark(Searched):
                yield Form(cls(body.id), f"Search {body.name}")


class TakeLoot(Looting, tag="loot"):
    """Takes from the open chest `at` a tile, or from a searched `target`: what it names, or else all.

    With no map, one that names neither takes from the pile.
    """

    verb = "takes loot"
    at_hand = True

    at: Tile | None = None
    target: str | None = None
    item: Word | None = None
    text: LootText | None = None
    coins: SomeCoins | None = None

    def cost(self, scene: Scene) -> Cost:
        return PickUpItem.as_in(scene.system)("").cost(scene)

    def _wanted(self, there: Haul) -> Haul:
        return haul_of(self.item, self.text, self.coins) or there

    def _tile(self, state: Encounter) -> Tile | None:
        """The place of its chest or pile, unless it takes from a body."""
        return self.at or (NOWHERE if self.target is None and chest_at(state, NOWHERE) else None)

    def _there(self, scene: Scene) -> Haul:
        """What the source is known to hold. Raises `Impossible` if it has not been opened or searched."""
        if (at := self._tile(scene.state)) and self.target is None:
            if not (chest := _chest(scene, at)).is_open:
                raise G50.rules_out(f"Open {chest.called} first")
            return in_chest(chest)
        if self.at is not None or self.target is None:
            raise G50.rules_out("Name either a chest's tile or a body to take from")
        if not (body := scene.victim(self.target)).mark(Searched):
            raise G50.rules_out(f"Search {body.name} first")
        return on_body(scene.state, body)

    def aim(self, scene: Scene) -> Objections:
        if self.at is not None:
            yield from _out_of_reach(scene, _chest(scene, self.at))
        there = self._there(scene)
        if not (there and there.holds(self._wanted(there))):
            raise G50.rules_out("That is not there, or not any more" if there else "There is nothing left to take")
        check_room(scene.me, self._wanted(there))
        if self.target is not None:
            yield from scene.beyond(scene.victim(self.target), ARMS_LENGTH, "a hand", G50)

    def perform(self, play: Play, scene: Scene) -> Frames:
        who, taken, content = scene.me.id, self._wanted(self._there(scene)), play.state.content
        if chest := chest_at(play.state, self._tile(play.state)):
            fill_chest(play, chest, in_chest(chest) - taken)
        elif self.target is not None:
            set_purse(play, self.target, purse_of(play[self.target]) - taken)
        for what in taken.gear:
            if self.target is None:
                item = gear.new_item(content, play.next_id, content.kind_of(what) or "item", what, "pack")
            else:
                item = next(it for it in loose_gear(play.state, play[self.target]) if it.what == what)
                play.emit(ItemSet(self.target, item, gone=True), "side")
            play.emit(ItemSet(who, replace(item, slot=place_for(item))), "side")
        set_purse(play, who, purse_of(play[who]) + taken)
        return ()

    def phrase(self, scene: Scene) -> str:
        """A listener who does not see the source, or only remembers it, is not told what "all" was."""
        source = scene.name(self.target) if self.target else _chest_name(scene, self.at or NOWHERE)
        named = haul_of(self.item, self.text, self.coins)
        article = "the " if self.item and not self.coins else ""
        return f"takes {article}{named.in_words(scene.state) if named else 'everything'} from {source}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        state = scene.state
        sources = [(cls(at=None if it.at == NOWHERE else it.at), in_chest(it)) for it in _chests_in_reach(scene)]
        sources += [(cls(target=it.id), on_body(state, it)) for it in _bodies_in_reach(scene) if it.mark(Searched)]
        for step, there in sources:
            pieces = there.pieces()
            if sum(copies for _, copies in pieces) > 1:
                yield Form(step, "Take all")
            for piece, copies in pieces:
                item, text = next(iter(piece.gear), None), next(iter(piece.loot), None)
                one = replace(step, item=item, text=text, coins=piece.coins or None)
                yield Form(one, f"Take {piece.in_words(state)}", note=f"One of {copies}" if copies > 1 else None)
