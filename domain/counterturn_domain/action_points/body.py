"""Wounds, pain, and what a part at 0 does (A22 to A25)."""

from counterturn_domain.action_points.content import Part, house, sheet
from counterturn_domain.action_points.rulebook import A23, A24
from counterturn_domain.engine.conditions import pinned, set_down
from counterturn_domain.engine.events import Harmed, Healed
from counterturn_domain.engine.gear import HANDS, drop, in_hand
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rolls import rating, total
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.state import Encounter, Fighter, Hand, Mark

ARMS: dict[Hand, Part] = {"main": "right_arm", "off": "left_arm"}


class Pain(Mark, tag="pain"):
    amount: int


def hp(one: Fighter, part: Part) -> int:
    return one.gauges[f"hp.{part}"]


def pain(state: Encounter, one: Fighter) -> int:
    wounds = [mark.amount for mark in one.all(Pain)]
    return sum(wounds) if house(state).pain == "sum" else max(wounds, default=0)


def pain_term(state: Encounter, one: Fighter) -> Term:
    return A24.term("pain", -pain(state, one))


def useless(one: Fighter, hand: Hand) -> bool:
    return hp(one, ARMS[hand]) == 0


def legs(one: Fighter) -> int:
    return (hp(one, "left_leg") > 0) + (hp(one, "right_leg") > 0)


def speed(one: Fighter) -> int:
    return rating(one, "speed", one.sheet.speed) * legs(one) // 2


def armor(one: Fighter, part: Part) -> int:
    return rating(one, "armor", sheet(one).armor.get(part, 0))


def rooted(one: Fighter) -> Objections:
    yield from pinned(one)
    if not legs(one):
        yield A23.forbids(f"Both of {one.name}'s legs are at 0")


def wound(play: Play, who: str, terms: tuple[Term, ...], part: Part) -> None:
    damage = max(0, total(terms))
    play.emit(Harmed(who, damage, part, terms))
    if damage:
        rules, one = house(play.state), play[who]
        weight = rules.pain_weights.get(part, 1)
        amount = max(1, damage * weight // max(1, rules.pain_base + sheet(one).endurance))
        play.spend(who, f"hp.{part}", damage)
        play.mark(who, Pain(amount, until=one.next_turn("turn_end")))
        reckon(play, who)


def mend(play: Play, who: str, amount: int, part: Part) -> None:
    now = hp(play[who], part)
    gained = max(0, min(amount, sheet(play[who]).full_hp(part) - now))
    play.emit(Healed(who, gained, part))
    play.set(who, f"hp.{part}", now + gained)
    reckon(play, who)


def reckon(play: Play, who: str) -> None:
    """A23."""
    for hand in HANDS:
        if useless(play[who], hand):
            drop(play, who, in_hand(play.state, play[who], hand))
    set_down(play, who, hp(play[who], "torso") == 0 or hp(play[who], "head") == 0)
