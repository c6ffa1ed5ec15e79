"""What attacks have in common in every system: checking the target again, and the effects that deal no damage."""

from typing import Literal, get_args

from msgspec.structs import replace

from counterturn_domain.engine.conditions import afflict, break_hold, has, holders
from counterturn_domain.engine.forms import Blank
from counterturn_domain.engine.gear import drop
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.rulebook import G12, G18
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.state import Encounter, Fighter

Tussle = Literal["trip", "disarm", "grapple", "escape"]
TUSSLES: tuple[Tussle, ...] = get_args(Tussle)


def out_of_play(state: Encounter, who: str, target: str, reach: int, rule: Rule, *, was_down: bool) -> Objections:
    """G18, for anything that is aimed at a creature. `rule` is the one that gives its reach."""
    me, other = state.fighters[who], state.fighters[target]
    if me.down:
        raise G12.rules_out(f"{me.name} is down")
    if not state.space.sees(me, other):
        raise G18.rules_out(f"{me.name} no longer sees the target")
    if other.down and not was_down:
        yield G18.forbids(f"{other.name} has gone down")
    if not state.space.within(me, other, reach):
        yield rule.forbids(f"{other.name} is out of range")


def holder_of(one: Fighter) -> str | None:
    """Whom an escape is against, unless it names a target."""
    return next(filter(None, holders(one)), None)


def check_held(one: Fighter, rule: Rule, by: Fighter | None = None) -> None:
    if not has(one, "grappled"):
        raise rule.rules_out(f"Nobody is holding {one.name}")
    if by is not None and {by.id, None}.isdisjoint(holders(one)):
        raise rule.rules_out(f"{by.name} is not holding {one.name}")


def nothing_to_win(tussle: Tussle, me: Fighter, target: Fighter) -> str | None:
    """Why winning would change nothing, if it would not."""
    if tussle == "trip" and has(target, "prone"):
        return f"{target.name} is prone already."
    if tussle == "disarm" and not (target.held("main") or target.held("off")):
        return f"{target.name} holds no weapon."
    if tussle == "grapple" and me.id in holders(target):
        return f"{me.name} is holding {target.name} already."
    return None


def tussle_targets(scene: Scene, *, escaping: bool) -> Blank:
    """To escape from an ally does them no harm, so it carries no warning."""
    return replace(scene.targets(), warnings=()) if escaping else scene.targets()


def win(play: Play, tussle: Tussle, who: str, target: str) -> None:
    """A29, C15."""
    match tussle:
        case "trip":
            afflict(play, target, "prone")
        case "disarm":
            drop(play, target, play[target].held("main") or play[target].held("off"))
        case "grapple":
            afflict(play, target, "grappled", who)
        case "escape":
            break_hold(play, who, target)
