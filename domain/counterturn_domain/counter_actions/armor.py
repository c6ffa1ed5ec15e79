"""Donning armor (C37)."""

from collections.abc import Iterable

from counterturn_domain.counter_actions.content import ArmorKind, content
from counterturn_domain.counter_actions.pool import ActionCost, LongTask, Task
from counterturn_domain.counter_actions.rulebook import C37
from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics import gear
from counterturn_domain.engine.mechanics.turns import DelayedEffect
from counterturn_domain.engine.model.state import Combatant, Encounter, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Word

TURNS: dict[ArmorKind, int] = {
    "hauberk": 1,
    "banded": 3,
    "brigandine": 3,
    "cuirass": 3,
    "chain_mail": 4,
    "scale": 4,
    "lamellar": 6,
    "full_plate": 6,
}


class Donning(Task, tag="donning"):
    """The progress on putting armor on (C37)."""

    wounds_restart = False

    def work(self, state: Encounter) -> str:
        return f"donning the {state.content.name_of('armor', self.what)}"

    def describe(self, state: Encounter) -> str:
        return f"donning {state.content.name_of('armor', self.what)}: {self.done} of {self.needed} turns"


class Donned(DelayedEffect, tag="donned"):
    """The work is done, and the armor counts from the next turn."""

    item: str

    def describe(self, state: Encounter) -> str:
        return "the new armor protects from the next turn"

    def expire(self, play: Play, who: str) -> None:
        if new := next((item for item in play[who].gear if item.id == self.item), None):
            if old := play[who].held("worn"):
                play.change_item(who, old, slot="stowed")
            play.change_item(who, new, slot="worn")


def busy_donning(one: Combatant) -> Objections:
    if one.mark(Donning) or one.mark(Donned):
        yield C37.forbids(f"{one.name} is donning armor")


class Don(LongTask, tag="don"):
    """Spends a full turn on putting armor on (C37)."""

    rule = C37
    verb = "dons armor"
    group = "Gear"

    armor: Word

    def _item(self, scene: Scene) -> Item:
        spare = gear.carried(scene.me, "armor", "stowed")
        return gear.pick(spare, self.armor, C37, f"{scene.me.name} carries no such armor")

    def progress(self, scene: Scene) -> Task | None:
        task = scene.me.mark(Donning)
        return task if task and task.what == self.armor else None

    def cost(self, scene: Scene) -> Cost:
        return ActionCost(full_turn=True)

    def objections(self, scene: Scene) -> Objections:
        self._item(scene)
        yield from ()

    def perform(self, play: Play, scene: Scene) -> Frames:
        me, task = scene.me, self.progress(scene)
        done, needed = task.done + 1 if task else 1, TURNS[content(scene.state).armors[self.armor].kind]
        play.clear(me.id, Donning)
        if done < needed:
            play.mark(me.id, Donning(what=self.armor, done=done, needed=needed, until=me.next_turn("turn_end")))
        else:
            play.mark(me.id, Donned(self._item(scene).id, until=me.next_turn("turn_start")))
        return ()

    def phrase(self, scene: Scene) -> str:
        return f"spends the turn donning the {scene.state.content.name_of('armor', self.armor)}"

    @classmethod
    def forms(cls, scene: Scene) -> Iterable[Form]:
        worn = scene.me.held("worn")
        for item in gear.distinct(gear.carried(scene.me, "armor", "stowed")):
            armor = content(scene.state).armors[item.what]
            form = cls(item.what).form(scene, f"Don {armor.name}", TURNS[armor.kind])
            same = worn is not None and worn.what == item.what
            yield form.with_warning(f"{scene.me.name} wears the same armor already." if same else None)
