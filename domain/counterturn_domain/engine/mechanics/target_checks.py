"""Checking an attack's target again, after others have reacted (G18)."""

from counterturn_domain.engine.model.bearing import is_untargetable
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.rulebook import G12, G13, G18


def target_objections(state: Encounter, who: str, target: str, reach: int, rule: Rule, *, was_down: bool) -> Objections:
    """Why something that is aimed at a creature can no longer go on. `rule` is the one that gives its reach."""
    me, other = state.fighters[who], state.fighters[target]
    if me.down:
        raise G12.rules_out(f"{me.name} is down")
    if not state.space.sees(me, other):
        raise G18.rules_out(f"{me.name} no longer sees the target")
    if is_untargetable(state, other, who):
        yield G13.forbids(f"{other.name} cannot be targeted")
    if other.down and not was_down:
        yield G18.forbids(f"{other.name} has gone down")
    if not state.space.reaches(me, other, reach):
        yield rule.forbids(f"{other.name} is out of range")
