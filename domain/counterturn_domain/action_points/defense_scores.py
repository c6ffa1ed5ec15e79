"""Tells a defender their own scores against one attack, from what their side knows (A12, A15, A16)."""

from counterturn_domain.action_points.defenses import Dodge, Parry, dodge_score, parry_score
from counterturn_domain.action_points.strike import Strike, struck_with
from counterturn_domain.engine.mechanics.modifiers import modifiers
from counterturn_domain.engine.mechanics.roll_modifiers import flat_terms, scale_terms
from counterturn_domain.engine.mechanics.rolls import ruled_terms, total
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.scene import Scene


def own_score(scene: Scene, answer: Step, strike: Strike, *, same_part: bool) -> str | None:
    """What an answer to this strike defends with, in a few words. Nothing is said of one that does not defend."""
    state, me, ranged = scene.state, scene.me, struck_with(scene.state, strike).ranged
    occasion = Occasion(actor=strike.attacker, subject=me.id, tags=("attack", "ranged" if ranged else "melee"))
    purpose = "dodge" if isinstance(answer, Dodge) else "parry"
    applied = [it for on in (purpose, "guard") for it in modifiers(scene.system, state, me, on, occasion)]
    dice = "".join(f" + {one}" for it in applied for one in it.dice)
    if isinstance(answer, Dodge):
        score = total((*dodge_score(state, me), *flat_terms(applied)))
        return f"Your score: {score + total(scale_terms(applied, score))}{dice}"
    if isinstance(answer, Parry) and (weapon := answer.weapon(state, me)):
        terms = parry_score(state, strike, weapon, same_part=same_part)
        bonus = total((*terms, *ruled_terms(me, "parry"), *flat_terms(applied)))
        return f"You roll d20 {'-' if bonus < 0 else '+'} {abs(bonus)}{dice}"
    return None
