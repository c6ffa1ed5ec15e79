"""What a declaration shows of where its declarer is, with no map: whom it fights, and whom it can touch (G58)."""

from collections.abc import Callable

from counterturn_domain.engine.events import FightingSet
from counterturn_domain.engine.mapless.closeness import close_in
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.scene import Scene

HAND_TO_HAND = 10
"""What reaches no more feet than this is done hand to hand."""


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
        if reach <= HAND_TO_HAND:
            self.touched.append(other)
        return ()


def note_contact(play: Play, scene: Scene, checks: Callable[[Scene], Objections], *, harms: bool) -> None:
    """Logs what a declaration's `checks` show, before anybody reacts to it."""
    noting, me = _NotingScene(scene), play[scene.me.id]
    list(checks(noting))
    for other in noting.touched:
        close_in(play, me.id, other.id)
    foe = next((one.id for one in noting.targeted if one.side != me.side), None)
    latest = next(reversed(play.state.closeness.fighting.items()), None)
    if foe and harms and not me.hidden and latest != (me.id, foe):
        play.emit(FightingSet(me.id, foe))
