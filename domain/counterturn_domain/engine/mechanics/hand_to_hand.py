"""What a declaration shows of where its declarer is, with no map: whom it fights, and whom it can touch (G58)."""

from typing import TYPE_CHECKING

from counterturn_domain.engine.events import FightingSet
from counterturn_domain.engine.mechanics.closeness import close_in
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system_parts.attacks import LONGEST_MELEE

if TYPE_CHECKING:
    from counterturn_domain.engine.declarations import Declaration


class _NotingScene(Scene):
    """A scene that notes whom a declaration's `aim` targets, and whom it has to reach by hand.

    Every rule asks its scene for those anyway, so none has to say more for a fight with no map.
    """

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene.system, scene.state, scene.me, scene.how, scene.question)
        self.targeted: list[Combatant] = []
        self.touched: list[Combatant] = []

    def target(self, who: str | None) -> Combatant:
        self.targeted.append(other := super().target(who))
        return other

    def beyond(self, other: Combatant, reach: int, what: str, rule: Rule) -> Objections:
        if reach <= LONGEST_MELEE:
            self.touched.append(other)
        return ()


def note_contact(play: Play, scene: Scene, step: "Declaration") -> None:
    """Logs what a declaration shows, before anybody reacts to it."""
    noting, me = _NotingScene(scene), play[scene.me.id]
    list(step.objections(noting))
    list(step.aim(noting))
    for other in noting.touched:
        close_in(play, me.id, other.id)
    foe = next((one.id for one in noting.targeted if one.side != me.side), None)
    latest = next(reversed(play.state.closeness.fighting.items()), None)
    if foe and not me.hidden and latest != (me.id, foe) and (step.harms(scene) or "attack" in step.tags(scene)):
        play.emit(FightingSet(me.id, foe))
