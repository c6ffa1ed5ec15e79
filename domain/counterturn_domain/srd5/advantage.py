"""What gives an attack advantage or disadvantage, besides the modifiers of conditions (S9, S11, S14, S15, S19)."""

from collections.abc import Iterator

from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.rule import Term
from counterturn_domain.srd5.rulebook import S9, S11, S14, S15, S19
from counterturn_domain.srd5.states import can_act, sees


class JustRevealed(Mark, tag="just_revealed"):
    """Says that its bearer was hidden until its latest declaration, and has not attacked since (S9)."""


class Helping(Mark, tag="helping"):
    """Says on whom the next attack by an ally of its bearer has advantage (S15)."""

    target: str

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        return bearer.down

    def describe(self, state: Encounter) -> str:
        return f"helping{state.naming(self.target, ' against')}"


def helpers(state: Encounter, attacker: Combatant, target: str) -> list[tuple[Combatant, Helping]]:
    """The allies whose help an attack on this target uses up."""
    allies = (one for one in state.fighters.values() if one.side == attacker.side and one.id != attacker.id)
    return [(one, mark) for one in allies for mark in one.all(Helping) if mark.target == target]


def circumstances(state: Encounter, me: Combatant, target: Combatant, *, ranged: bool) -> Iterator[Term]:
    """A 1 for each thing that gives an attack advantage, and a -1 for each that gives disadvantage."""
    unseen = me.mark(JustRevealed) is not None or not state.space.sees(target, me)
    if unseen:
        yield S9.term("the target is down" if target.down else "unseen", 1)
    elif has(target, "dodging") and sees(state, target, me):
        yield S14.term("the target is dodging", -1)
    for helper, _ in helpers(state, me, target.id)[:1]:
        yield S15.term(f"{helper.name}'s help", 1)
    if has(me, "squeezing"):
        yield S19.term("squeezing", -1)
    if has(target, "squeezing"):
        yield S19.term("the target is squeezing", 1)
    if ranged and not me.mark(JustRevealed) and any(_crowds(state, one, me) for one in state.fighters.values()):
        yield S11.term("an enemy within 5 ft", -1)


def _crowds(state: Encounter, one: Combatant, shooter: Combatant) -> bool:
    hostile = one.side != shooter.side and not (one.hidden or one.surrendered)
    return hostile and state.space.adjacent(one, shooter) and can_act(state, one) and sees(state, one, shooter)
