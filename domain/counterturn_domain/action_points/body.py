"""Wounds, pain, and what a part at 0 does (A22 to A25)."""

from collections.abc import Iterable
from typing import cast

from counterturn_domain.action_points.content import PARTS, Part, Sheet, house, sheet
from counterturn_domain.action_points.rulebook import A23, A24
from counterturn_domain.engine.events import Harmed, Healed
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.mechanics.gear import HANDS, drop, in_hand
from counterturn_domain.engine.mechanics.rolls import score_total
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.conditions import held_in_place
from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.system_parts.health import Health

ARMS: dict[Hand, Part] = {"main": "right_arm", "off": "left_arm"}
_GAUGES = [(part, f"hp.{part}", humanize(part).capitalize()) for part in PARTS]
"""Each part with its gauge and its label."""


class Pain(Mark, tag="pain"):
    """The pain of one wound, which lasts until its bearer's next turn ends (A24)."""

    amount: int


def hp(one: Combatant, part: Part) -> int:
    return one.gauges[f"hp.{part}"]


def pain(state: Encounter, one: Combatant) -> int:
    wounds = [mark.amount for mark in one.all(Pain)]
    return sum(wounds) if house(state).pain == "sum" else max(wounds, default=0)


def pain_term(state: Encounter, one: Combatant) -> Term:
    return A24.term("pain", -pain(state, one))


def useless(one: Combatant, hand: Hand) -> bool:
    """Whether this hand's arm is at 0 (A23)."""
    return hp(one, ARMS[hand]) == 0


def legs(one: Combatant) -> int:
    return (hp(one, "left_leg") > 0) + (hp(one, "right_leg") > 0)


def speed(one: Combatant) -> int:
    return score_total(one, "speed", one.sheet.speed) * legs(one) // 2


def armor(one: Combatant, part: Part) -> int:
    return score_total(one, "armor", sheet(one).armor.get(part, 0))


def move_objections(one: Combatant) -> Objections:
    yield from held_in_place(one)
    if not legs(one):
        yield A23.forbids(f"Both of {one.name}'s legs are at 0")


class BodyParts(Health):
    """Each part of the body has health of its own. What names no part goes to the torso."""

    parts = PARTS

    def gauges(self, stats: common.Sheet) -> dict[str, int]:
        assert isinstance(stats, Sheet)
        return {f"hp.{part}": stats.full_hp(part) for part in PARTS}

    def meters(self, one: Combatant) -> Iterable[Meter]:
        full_hp = sheet(one).full_hp
        for part, gauge, label in _GAUGES:
            yield Meter(gauge, label, "health", one.gauges[gauge], full_hp(part), part, armor(one, part))

    def apply_damage(self, play: Play, who: str, amount: int, terms: tuple[Term, ...], part: str | None) -> None:
        part = cast("Part", part or "torso")
        play.emit(Harmed(who, amount, part, terms))
        if amount:
            rules, one = house(play.state), play[who]
            weight = rules.pain_weights.get(part, 1)
            hurt = max(1, amount * weight // max(1, rules.pain_base + sheet(one).endurance))
            play.spend(who, f"hp.{part}", amount)
            play.mark(who, Pain(hurt, until=one.next_turn("turn_end")))

    def apply_healing(self, play: Play, who: str, amount: int, part: str | None) -> None:
        part = cast("Part", part or "torso")
        now = hp(play[who], part)
        gained = max(0, min(amount, sheet(play[who]).full_hp(part) - now))
        play.emit(Healed(who, gained, part))
        play.set(who, f"hp.{part}", now + gained)

    def after_health_change(self, play: Play, who: str) -> None:
        """An arm at 0 drops what it holds (A23)."""
        for hand in HANDS:
            if useless(play[who], hand):
                drop(play, who, in_hand(play.state, play[who], hand))

    def is_down(self, one: Combatant) -> bool:
        return hp(one, "torso") == 0 or hp(one, "head") == 0

    def vitality(self, one: Combatant) -> float:
        """The worse of head and torso. A ruined limb counts as half."""
        worst, full_hp = 1.0, sheet(one).full_hp
        for part, gauge, _ in _GAUGES:
            left = one.gauges[gauge] / ((most := full_hp(part)) or 1)
            if part in ("head", "torso"):
                worst = min(worst, left)
            elif most and left < 1:
                worst = min(worst, 0.5 + left / 2)
        return worst

    def wounded_parts(self, one: Combatant) -> tuple[str, ...]:
        """By the share of each that is left. Among equals, those that put one down come first."""
        gauges, full_hp = one.gauges, sheet(one).full_hp
        left = {part: gauges[gauge] / most for part, gauge, _ in _GAUGES if gauges[gauge] < (most := full_hp(part))}
        return tuple(sorted(left, key=left.__getitem__))
