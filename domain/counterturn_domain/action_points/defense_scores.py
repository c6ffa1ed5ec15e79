"""Tells a defender their own scores against one attack, from what their side knows (A12, A15, A16)."""

from counterturn_domain.action_points.defenses import Dodge, Parry, dodge_score, parry_score
from counterturn_domain.action_points.strike import Strike, struck_with
from counterturn_domain.engine.mechanics.modifiers import Applied, modifiers
from counterturn_domain.engine.mechanics.roll_modifiers import flat_terms, scale_terms
from counterturn_domain.engine.mechanics.rolls import ruled_terms, total
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.scene import Scene


def own_score(scene: Scene, answer: Step, strike: Strike, *, same_part: bool) -> str | None:
    """What an answer to this strike defends with, in a few words. Nothing is said of one that does not defend."""
    state, me = scene.state, scene.me
    applied = _applied(scene, strike, "dodge" if isinstance(answer, Dodge) else "parry") if me.marks else []
    dice = "".join([f" + {one}" for it in applied for one in it.dice])
    if isinstance(answer, Dodge):
        score = total((*dodge_score(state, me), *flat_terms(applied)))
        return f"Your score: {score + total(scale_terms(applied, score))}{dice}"
    if isinstance(answer, Parry) and (weapon := answer.weapon(state, me)):
        terms = parry_score(state, strike, weapon, same_part=same_part)
        bonus = total((*terms, *ruled_terms(me, "parry"), *flat_terms(applied)))
        return f"You roll d20 {'-' if bonus < 0 else '+'} {abs(bonus)}{dice}"
    return None


def _applied(scene: Scene, strike: Strike, purpose: str) -> list[Applied]:
    """What the defender's conditions do to this defense."""
    tags = ("attack", "ranged" if struck_with(scene.state, strike).ranged else "melee")
    occasion = Occasion(actor=strike.attacker, subject=scene.me.id, tags=tags)
    return [it for on in (purpose, "guard") for it in modifiers(scene.system, scene.state, scene.me, on, occasion)]
