"""What the rules of fighting ask about a combatant's conditions."""

from counterturn_domain.engine.mechanics.rolls import score_total
from counterturn_domain.engine.model.bearing import forbidding, words_for
from counterturn_domain.engine.model.conditions import ConditionMark, ConditionTotals, has, holds
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.rule import Objections
from counterturn_domain.srd5.rulebook import S4, S18


class LostFirstTurn(Mark, tag="lost_first_turn"):
    """Says, for the rest of the round, that its bearer was surprised (S2)."""


def was_surprised(one: Combatant) -> bool:
    """Whether a combatant began this round surprised, even if its place in the order has gone by."""
    return has(one, "surprised") or one.mark(LostFirstTurn) is not None


def bears_any(state: Encounter, one: Combatant, *words: str) -> bool:
    """Whether a combatant bears a condition with one of these ids or tags."""
    return any(word in words for mark in one.all(ConditionMark) for word in words_for(state.content, mark.name))


def can_act(state: Encounter, one: Combatant) -> bool:
    return not (one.down or any(forbidding(state, one, "acting")))


def sees(state: Encounter, watcher: Combatant, other: Combatant) -> bool:
    """Whether `watcher` sees `other` with its eyes, and does not only know where it is."""
    return state.space.sees(watcher, other) and not (has(watcher, "blinded") or has(other, "invisible"))


def speed(one: Combatant) -> int:
    return score_total(one, "speed", one.sheet.speed)


def rooted(one: Combatant) -> Objections:
    """What leaves a combatant with no speed at all. The prone can crawl (S4)."""
    if has(one, "grappled"):
        yield S18.forbids(f"{one.name} is grappled")
    for totals in one.all(ConditionTotals):
        yield from (S4.forbids(f"{name} keeps {one.name} from moving") for name in totals.rooted_by)


def can_move(one: Combatant) -> bool:
    return speed(one) > 0 and not any(rooted(one))


def held_by(state: Encounter, holder: Combatant) -> list[Combatant]:
    """Those whom a combatant is grappling."""
    return [one for one in state.fighters.values() if one.marks and any(it.holder == holder.id for it in holds(one))]


def true_size(one: Combatant) -> int:
    """The tiles a side that a combatant fills when it is not squeezing, as far as the asker knows its sheet."""
    return max(one.size, one.sheet.size)
