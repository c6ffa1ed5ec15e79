"""What a monster's hit can do for good: corrode armor, and wither a creature's most hit points (S41)."""

from counterturn_domain.engine.events import Affected
from counterturn_domain.engine.mechanics.consequences import remove_condition
from counterturn_domain.engine.mechanics.gear import set_gauge
from counterturn_domain.engine.mechanics.supplies import use_up
from counterturn_domain.engine.model.conditions import Condition, has
from counterturn_domain.engine.model.gauges import most_gauge
from counterturn_domain.engine.model.state import Combatant, Item
from counterturn_domain.engine.play import Play
from counterturn_domain.srd5.content import content
from counterturn_domain.srd5.vitals_rules import S41

CORRODING = "corroding"
"""The condition that takes a point from its bearer's armor, and is then over."""
WITHERED = "withered"
"""The condition that keeps its bearer's most hit points down, and the gauge of by how many."""
_CORRODED = "corroded"
_USELESS = 10


def corrosion(armor: Item) -> int:
    """The points of AC that a piece of armor has lost."""
    return armor.gauges.get(_CORRODED, 0)


def withering(one: Combatant) -> int:
    """The points that a creature's most hit points have lost until it is cured."""
    return one.gauges.get(WITHERED, 0) if WITHERED in one.gauges and has(one, WITHERED) else 0


def afflict(play: Play, who: str, condition: str) -> None:
    """Carries out a condition that has just been put on, if it is one of these two."""
    if condition == CORRODING:
        _corrode(play, who)
    elif condition == WITHERED:
        _wither(play, who)


def _corrode(play: Play, who: str) -> None:
    remove_condition(play, who, CORRODING)
    if (worn := play[who].held("worn")) is None:
        return
    armor, lost = content(play.state).armors[worn.what], corrosion(worn) + 1
    if armor.ac - lost > _USELESS:
        set_gauge(play, who, worn, _CORRODED, lost)
        play.emit(Affected(who, f"has {armor.name} that now gives {lost} less AC", S41.id), "side")
    else:
        use_up(play, who, worn)
        play.emit(Affected(who, f"loses the {armor.name}, which is eaten through", S41.id), "sight")


def _wither(play: Play, who: str) -> None:
    """Moves what has been drained from its most hit points out of a rest's reach."""
    one, drain = play[who], most_gauge("health")
    earlier = withering(one) if sum(mark.name == WITHERED for mark in one.all(Condition)) > 1 else 0
    drained = max(0, -one.gauges.get(drain, 0))
    play.set(who, WITHERED, earlier + drained)
    if drained:
        play.set(who, drain, 0)
