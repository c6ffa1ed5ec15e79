"""Tripping, disarming, grappling and escaping, for a game to take in (A29, C15)."""

from typing import Literal, get_args

from msgspec.structs import replace

from counterturn_domain.engine.forms import FormField
from counterturn_domain.engine.mechanics.consequences import add_condition, break_hold
from counterturn_domain.engine.mechanics.gear import drop, loose_weapons, weapons_held
from counterturn_domain.engine.model.conditions import has, holders
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Rule
from counterturn_domain.engine.scene import Scene

Tussle = Literal["trip", "disarm", "grapple", "escape"]
TUSSLES: tuple[Tussle, ...] = get_args(Tussle)


def holder_of(one: Combatant) -> str | None:
    """Whom an escape is against, unless it names a target."""
    return next(filter(None, holders(one)), None)


def check_held(one: Combatant, rule: Rule, by: Combatant | None = None) -> None:
    if not has(one, "grappled"):
        raise rule.rules_out(f"Nobody is holding {one.name}")
    if by is not None and {by.id, None}.isdisjoint(holders(one)):
        raise rule.rules_out(f"{by.name} is not holding {one.name}")


def nothing_to_win(tussle: Tussle, scene: Scene, target: Combatant) -> str | None:
    """Why winning would change nothing, if it would not."""
    if tussle == "trip" and has(target, "prone"):
        return f"{target.name} is prone already."
    if tussle == "disarm" and not loose_weapons(scene.state, target):
        return f"{target.name} {'has only natural weapons' if weapons_held(target) else 'holds no weapon'}."
    if tussle == "grapple" and scene.me.id in holders(target):
        return f"{scene.me.name} is holding {target.name} already."
    return None


def tussle_targets(scene: Scene, *, escaping: bool) -> FormField:
    """The field of a tussle's target. To escape from an ally does them no harm, so it carries no warning."""
    return replace(scene.targets(), warnings=()) if escaping else scene.targets()


def win_tussle(play: Play, tussle: Tussle, who: str, target: str) -> None:
    """Brings about what `who` has won against `target`."""
    match tussle:
        case "trip":
            add_condition(play, target, "prone")
        case "disarm":
            drop(play, target, next((item for _, item in loose_weapons(play.state, play[target])), None))
        case "grapple":
            add_condition(play, target, "grappled", who)
        case "escape":
            break_hold(play, who, target)
