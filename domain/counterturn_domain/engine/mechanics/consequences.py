"""What rules commonly bring about: a condition (G13), making way (G4) and the end of a turn (G11)."""

from counterturn_domain.engine.events import Lapsed, Moved, TurnYielded
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.mechanics.implied_conditions import update_conditions
from counterturn_domain.engine.model.bearing import condition_of, is_immune, label_of
from counterturn_domain.engine.model.conditions import (
    LASTING,
    Condition,
    ConditionMark,
    ConditionTotals,
    SecretCondition,
    holds,
)
from counterturn_domain.engine.model.state import Until
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G13


def add_condition(play: Play, who: str, name: str, by: str | None = None, until: Until | None = None) -> None:
    """Puts on a condition, unless the combatant is immune to it."""
    put_on(play, who, new_condition(play, who, name, by, until))


def new_condition(play: Play, who: str, name: str, by: str | None, until: Until | None) -> Condition:
    """A condition's mark. A hold lasts while its holder is adjacent, and one laid on from afar has no holder."""
    holding = name == "grappled" and by is not None and by != who and play.state.space.adjacent(play[by], play[who])
    definition = condition_of(play.state.content, name)
    kind, lasting = SecretCondition if definition.secret else Condition, LASTING in definition.tags
    return kind(name, by if holding else None, name in play.system.stances, lasting=lasting, until=until)


def put_on(play: Play, who: str, condition: Condition) -> None:
    """Adds one application of a condition, unless it would change nothing, being the same as enough others."""
    content, one = play.state.content, play[who]
    if is_immune(content, one, one.all(ConditionMark), condition.name):
        label = label_of(content, condition.name).lower()
        play.emit(Lapsed(who, f"is immune to {label}", G13.id), "sight" if condition.public else "side")
    elif one.marks.count(condition) < condition_of(content, condition.name).stacks:
        play.mark(who, condition)
        update_conditions(play)
        play.system.health.after_condition(play, who, condition.name)


class Inflict(Frame, tag="inflict"):
    """Puts a condition on `who`, where that has to come after damage."""

    name: str
    by: str | None = None

    def run(self, play: Play) -> Frames:
        add_condition(play, self.who, self.name, self.by if self.by in play.state.fighters else None)
        return ()


def take_on_traits(play: Play, who: str) -> None:
    """Has a newcomer bear its traits. If its main pool is full, it is as large as they make it."""
    update_conditions(play)
    one, economy = play[who], play.system.economy
    if one.mark(ConditionTotals) and one.gauges[economy.pool] == economy.pools(one.sheet)[economy.pool]:
        play.set(who, economy.pool, economy.full(one, economy.pool))


def remove_condition(play: Play, who: str, name: str) -> None:
    play.unmark(who, *(mark for mark in play[who].all(Condition) if mark.name == name))


def break_hold(play: Play, who: str, holder: str) -> None:
    play.unmark(who, *[mark for mark in holds(play[who]) if mark.holder in (holder, None)])


def step_aside(play: Play, who: str) -> None:
    """Moves a combatant to the nearest vacant tile, if its own is taken (G4)."""
    one = play[who]
    if not play.state.space.vacant(one, one.at) and (tile := play.state.space.nearest_vacant(one)):
        play.emit(Moved(who, tile, "aside"))


def yield_turn(play: Play, who: str) -> None:
    """Has a combatant's turn end, once everything open has resolved (G11, G12)."""
    if play.state.turn == who and not play.state.yielded:
        play.emit(TurnYielded(who))
