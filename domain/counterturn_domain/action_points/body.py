"""Wounds, pain, and what a part at 0 does (A22 to A25)."""

from collections.abc import Iterable

from counterturn_domain.action_points.anatomy import armor_on, full_hp, part_named, part_or_main, parts_with, roles
from counterturn_domain.action_points.content import PARTS, Sheet, house, sheet
from counterturn_domain.action_points.pain import pain_of_wound
from counterturn_domain.action_points.rulebook import A22, A23, A24
from counterturn_domain.engine.events import Harmed, Healed
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.mechanics.gear import HANDS, drop, in_hand
from counterturn_domain.engine.mechanics.rolls import score_total
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.bodies import Role
from counterturn_domain.engine.model.conditions import held_in_place
from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.gauges import most_of
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.system_parts.health import Health

_ARMS: dict[Hand, Role] = {"main": "main_hand", "off": "off_hand"}


class Pain(Mark, tag="pain"):
    """The pain of one wound, which lasts until its bearer's next turn ends (A24)."""

    amount: int


def hp(one: Combatant, part: str) -> int:
    return one.gauges[f"hp.{part}"]


def pain(state: Encounter, one: Combatant) -> int:
    wounds = [mark.amount for mark in one.all(Pain)]
    return sum(wounds) if house(state).pain == "sum" else max(wounds, default=0)


def pain_term(state: Encounter, one: Combatant) -> Term:
    return A24.term("pain", -pain(state, one))


def useless(one: Combatant, hand: Hand) -> bool:
    """Whether this hand's arm is at 0 (A23). A natural weapon that is in no hand is never useless."""
    arms = parts_with(one.sheet, _ARMS[hand])
    return bool(arms) and not any(hp(one, arm) for arm in arms)


def legs(one: Combatant) -> tuple[int, int]:
    """How many legs still work, and of how many. A body with none moves as if on one that cannot be hurt."""
    health = [hp(one, leg) for leg in parts_with(one.sheet, "leg")] or [1]
    return len(health) - health.count(0), len(health)


def speed(one: Combatant) -> int:
    working, all_told = legs(one)
    return score_total(one, "speed", one.sheet.speed) * working // all_told


def armor(one: Combatant, part: str) -> int:
    return score_total(one, "armor", armor_on(sheet(one), part_or_main(one.sheet, part)))


def move_objections(one: Combatant) -> Objections:
    yield from held_in_place(one)
    if not legs(one)[0]:
        lamed = f"Both of {one.name}'s legs are" if one.sheet.body == "person" else f"All that {one.name} moves on is"
        yield A23.forbids(f"{lamed} at 0")


class BodyParts(Health):
    """Each part of the body has health of its own. What names no part goes to the main one, as a rule the torso."""

    parts = PARTS

    def gauges(self, stats: common.Sheet) -> dict[str, int]:
        assert isinstance(stats, Sheet)
        return {f"hp.{part}": full_hp(stats, part) for part in roles(stats)}

    def parts_of(self, one: Combatant) -> tuple[str, ...]:
        return tuple(roles(one.sheet))

    def part_named(self, one: Combatant, name: str) -> str | None:
        return part_named(one.sheet, name)

    def gauge(self, one: Combatant, part: str | None = None) -> str:
        return f"hp.{part_or_main(one.sheet, part)}"

    def armor(self, state: Encounter, one: Combatant, part: str | None) -> Term:
        return A22.term("armor", -armor(one, part_or_main(one.sheet, part)))

    def meters(self, one: Combatant) -> Iterable[Meter]:
        for part in roles(stats := sheet(one)):
            label = humanize(part).capitalize()
            yield Meter(f"hp.{part}", label, "health", hp(one, part), full_hp(stats, part), part, armor(one, part))

    def apply_damage(self, play: Play, who: str, amount: int, terms: tuple[Term, ...], part: str | None) -> None:
        part = part_or_main(play[who].sheet, part)
        play.emit(Harmed(who, amount, part, terms))
        if amount:
            one = play[who]
            play.spend(who, f"hp.{part}", amount)
            if hurt := pain_of_wound(house(play.state), sheet(one), part, amount):
                play.mark(who, Pain(hurt, until=one.next_turn("turn_end")))

    def apply_healing(self, play: Play, who: str, amount: int, part: str | None) -> None:
        part = part_or_main(play[who].sheet, part)
        now = hp(play[who], part)
        gained = max(0, min(amount, _most(play[who], part) - now))
        play.emit(Healed(who, gained, part))
        play.set(who, f"hp.{part}", now + gained)

    def after_health_change(self, play: Play, who: str) -> None:
        """An arm at 0 drops what it holds (A23)."""
        for hand in HANDS:
            if useless(play[who], hand):
                drop(play, who, in_hand(play.state, play[who], hand))

    def is_down(self, one: Combatant) -> bool:
        heads = [hp(one, head) for head in parts_with(one.sheet, "head")]
        return _vital_part_gone(one) or (bool(heads) and not any(heads))

    def puts_down(self, state: Encounter, one: Combatant) -> bool:
        return self.is_down(one) if house(state).head_knocks_out else _vital_part_gone(one)

    def vitality(self, one: Combatant) -> float:
        """The worst of the vital parts and the soundest head. Any other part that is ruined counts as half."""
        shares, worst, heads = _shares_left(one), 1.0, []
        for part, role in roles(one.sheet).items():
            left = shares.get(part, 1.0)
            worst = min(worst, left if role == "vital" else 0.5 + left / 2)
            if role == "head":
                heads.append(left)
        return min(worst, max(heads, default=1.0))

    def wounded_parts(self, one: Combatant) -> tuple[str, ...]:
        """Its wounded parts, by the share of each that is left. Among equals, those that put one down come first."""
        shares = _shares_left(one)
        return tuple(sorted(shares, key=shares.__getitem__))


def _vital_part_gone(one: Combatant) -> bool:
    return not all(hp(one, part) for part in parts_with(one.sheet, "vital"))


def _shares_left(one: Combatant) -> dict[str, float]:
    """Each part that is hurt, with the share of its health that is left."""
    return {part: left / most for part in roles(one.sheet) if (left := hp(one, part)) < (most := _most(one, part))}


def _most(one: Combatant, part: str) -> int:
    return most_of(one, f"hp.{part}", full_hp(sheet(one), part))
