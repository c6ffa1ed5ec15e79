"""An attack that has been declared: what it is made with, and what it adds up to (A9, A19, A20, A22)."""

from collections.abc import Iterable

from counterturn_domain.action_points.anatomy import roles
from counterturn_domain.action_points.body import pain_term, useless
from counterturn_domain.action_points.content import FIST, USUAL_HP, Ability, Effect, Weapon, content, house, sheet
from counterturn_domain.action_points.rulebook import A7, A8, A9, A19, A20, A22, A23, A26, A29
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.mechanics.rolls import total
from counterturn_domain.engine.mechanics.target_checks import target_objections
from counterturn_domain.engine.model.hints import average, odds
from counterturn_domain.engine.model.state import Combatant, Encounter, Hand, Item, Mark, Stake
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.rulebook import G18
from counterturn_domain.engine.system_parts.attacks import Means
from counterturn_domain.values import Value

OFF_HAND_PENALTIES = {"one_handed": (-5, -3), "light": (-3, -1)}
"""What an attack with the off hand adds to its roll and to its damage, by the kind of weapon."""
_AT_THE_HEAD = -4
_USUAL_DEFENSE = 3
"""By how much a middling defense beats an even chance."""
_HEAD_MARGIN = 1.5
"""How much sooner the head must fell a creature, since allies may be going for the torso."""


class LastAim(Mark, tag="last_aim"):
    """Where its bearer's latest rolled attack went (A16)."""

    target: str
    part: str | None = None


class FollowUp(Mark, tag="follow_up"):
    """Its bearer may make the free off-hand attack (A20)."""

    def stake(self, state: Encounter) -> Stake:
        return Stake("the free off-hand attack", A20)

    def describe(self, state: Encounter) -> str:
        return "may attack with the off hand next"


class Strike(Value):
    """One declared attack or maneuver, as the frames that resolve it carry it."""

    attacker: str
    target: str
    part: str | None = None
    hand: Hand = "main"
    weapon: str | None = None
    """The item in that hand when it was declared. A punch and a maneuver have none."""
    abilities: tuple[str, ...] = ()
    maneuver: Effect | None = None
    counter: bool = False
    follows_up: bool = False
    target_was_down: bool = False
    means: Means | None = None
    """What an ability makes it with, in place of a weapon."""


def weapon_of(state: Encounter, item: Item | None) -> Weapon:
    return FIST if item is None else content(state).weapons[item.what]


def struck_with(state: Encounter, strike: Strike) -> Weapon:
    if means := strike.means:
        return Weapon(name=means.name, kind="bow" if means.ranged else "light", damage="0", range=means.reach)
    found = state.item(strike.weapon) if strike.weapon else None
    return weapon_of(state, found[0] if found else None)


def abilities_of(state: Encounter, strike: Strike) -> list[Ability]:
    return [content(state).abilities[name] for name in strike.abilities]


def hand_objections(state: Encounter, me: Combatant, hand: Hand) -> Objections:
    """What keeps a hand from attacking anybody."""
    if useless(me, hand):
        yield A23.forbids(f"{me.name}'s {hand} hand is useless")
    if (item := me.held(hand)) and item.gauges.get("loaded") == 0:
        yield A7.forbids(f"{me.name}'s {state.name_of(item)} is empty")


def off_hand_objections(me: Combatant, abilities: list[Ability]) -> Objections:
    for ability in abilities:
        if ability.needs_off_hand and me.held("off") is None:
            yield A26.forbids(f"{ability.name.capitalize()} needs a weapon in the off hand")


def fizzle_objections(state: Encounter, strike: Strike) -> Objections:
    """Why a strike can no longer be made, after others have reacted to it (G18)."""
    me = state.fighters[strike.attacker]
    reach, rule = (5, A29) if strike.maneuver else (struck_with(state, strike).range, A8)
    yield from target_objections(state, me.id, strike.target, reach, rule, was_down=strike.target_was_down)
    if strike.maneuver is None and strike.means is None:
        held = me.held(strike.hand)
        if (held.id if held else None) != strike.weapon:
            raise G18.rules_out(f"{me.name} no longer holds the weapon")
        yield from hand_objections(state, me, strike.hand)
        yield from off_hand_objections(me, abilities_of(state, strike))


def attack_bonus(one: Combatant, weapon: Weapon) -> list[Term]:
    return [
        A9.term(weapon.stat.upper(), sheet(one).bonus(weapon.stat)),
        A9.term(humanize(weapon.skill or "skill"), sheet(one).skill(weapon.skill)),
        A9.term(weapon.name, weapon.bonus),
    ]


def to_hit(state: Encounter, strike: Strike) -> list[Term]:
    me = state.fighters[strike.attacker]
    if strike.maneuver:
        stats = sheet(me)
        return [
            A29.term("STR", stats.bonus("str")),
            A29.term("athletics", stats.skill("athletics")),
            pain_term(state, me),
        ]
    weapon = struck_with(state, strike)
    terms = [*attack_bonus(me, weapon), pain_term(state, me)]
    target = state.fighters.get(strike.target)
    if strike.part and target and roles(target.sheet).get(strike.part) == "head":
        terms.append(A9.term("at the head", _AT_THE_HEAD))
    if strike.hand == "off":
        terms.append(A20.term("off hand", _off_hand(weapon)[0]))
    elif me.held("off"):
        terms.append(A19.term("two weapons", -2))
    return terms + [A26.term(ability.name, ability.to_hit) for ability in abilities_of(state, strike)]


def to_damage(state: Encounter, strike: Strike) -> list[Term]:
    weapon = struck_with(state, strike)
    terms = [A22.term(weapon.stat.upper(), sheet(state.fighters[strike.attacker]).bonus(weapon.stat))]
    if strike.hand == "off":
        terms.append(A20.term("off hand", _off_hand(weapon)[1]))
    return terms + [A26.term(ability.name, ability.damage) for ability in abilities_of(state, strike)]


def expected_damage(one: Combatant, weapon: Weapon, abilities: Iterable[Ability] = ()) -> float:
    """The damage to expect of an attack on a middling defense."""
    edge, damage = total(attack_bonus(one, weapon)), average(weapon.damage) + sheet(one).bonus(weapon.stat)
    for ability in abilities:
        edge, damage = edge + ability.to_hit, damage + ability.damage + 2 * ability.ignore_armor
    return odds(edge, 20) * max(1, damage)


def best_part(state: Encounter, one: Combatant, weapon: Weapon) -> dict[str, str | int | tuple[int, int]]:
    """The `aim` of a hint: the head, if a usual creature is felled sooner that way than by the torso (A9, A23)."""
    edge = total([*attack_bonus(one, weapon), pain_term(state, one)]) - _USUAL_DEFENSE
    sooner = odds(edge + _AT_THE_HEAD, 20) / USUAL_HP["head"] > _HEAD_MARGIN * odds(edge, 20) / USUAL_HP["torso"]
    return {"part": "head"} if sooner and house(state).head_knocks_out else {}


def _off_hand(weapon: Weapon) -> tuple[int, int]:
    return OFF_HAND_PENALTIES.get(weapon.kind, OFF_HAND_PENALTIES["one_handed"])
