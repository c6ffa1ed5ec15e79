"""Tripping, disarming, grappling and escaping, which both bundled games have (A29, C15)."""

from typing import Literal, get_args

from msgspec.structs import replace

from counterturn_domain.engine.forms import FormField
from counterturn_domain.engine.mechanics.consequences import add_condition, break_hold
from counterturn_domain.engine.mechanics.gear import drop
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


def nothing_to_win(tussle: Tussle, me: Combatant, target: Combatant) -> str | None:
    """Why winning would change nothing, if it would not."""
    if tussle == "trip" and has(target, "prone"):
        return f"{target.name} is prone already."
    if tussle == "disarm" and not (target.held("main") or target.held("off")):
        return f"{target.name} holds no weapon."
    if tussle == "grapple" and me.id in holders(target):
        return f"{me.name} is holding {target.name} already."
    return None


def tussle_targets(scene: Scene, *, escaping: bool) -> FormField:
    """To escape from an ally does them no harm, so it carries no warning."""
    return replace(scene.targets(), warnings=()) if escaping else scene.targets()


def win_tussle(play: Play, tussle: Tussle, who: str, target: str) -> None:
    """Brings about what `who` has won against `target`."""
    match tussle:
        case "trip":
            add_condition(play, target, "prone")
        case "disarm":
            drop(play, target, play[target].held("main") or play[target].held("off"))
        case "grapple":
            add_condition(play, target, "grappled", who)
        case "escape":
            break_hold(play, who, target)
