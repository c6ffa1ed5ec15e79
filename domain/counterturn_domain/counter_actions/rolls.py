"""Attack, defense and check rolls: the ones that a feint makes unlucky (C8, C31)."""

from collections.abc import Iterable

from counterturn_domain.counter_actions.content import armor_of, sheet
from counterturn_domain.counter_actions.pool import record
from counterturn_domain.counter_actions.rulebook import C8, C19, C31
from counterturn_domain.dice import Dice, parse
from counterturn_domain.engine.events import Judged
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import reactions
from counterturn_domain.engine.mechanics.consequences import remove_condition
from counterturn_domain.engine.mechanics.rolls import roll
from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.stack import RollResult
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Term

D10 = parse("1d10")
ANY_ROLL = "any_roll"


class AboutToRoll(Trigger):
    """A combatant is about to roll a defense or a check. Before an attack's die comes `Declaring`."""

    noun = "A roll"

    purpose: str
    feinters: tuple[str, ...]
    """Those whose standing order has them asked about it."""


def before_roll(play: Play, who: str, purpose: str) -> Frames:
    """The chances to feint at a defense or a check, for those whose standing order is `any_roll` (C31)."""
    state, table = play.state, play.table
    ordered = {order.who for order in table.orders if order.answer == ANY_ROLL}
    feinters = [
        one.id
        for one in state.fighters.values()
        if (one.id in ordered or one.sheet.orders) and (order := table.order_for(state, one.id, "feint"))
        if order.answer == ANY_ROLL
    ]
    return reactions(play, AboutToRoll(play[who], purpose, tuple(feinters))) if feinters else ()


def feint_luck(one: Combatant) -> tuple[Term, ...]:
    return (C31.term("feinted", -1),) if has(one, "feinted") else ()


def feintable_roll(
    play: Play, who: str, purpose: str, *terms: Term, dice: Dice = D10, luck: Iterable[Term] = (), secret: bool = False
) -> RollResult:
    result = roll(play, who, purpose, dice, *terms, luck=(*luck, *feint_luck(play[who])), secret=secret)
    remove_condition(play, who, "feinted")
    return result


def skill_term(one: Combatant, skill: str) -> Term:
    return C8.term(humanize(skill), sheet(one).skills.get(skill, 0))


def defense(state: Encounter, one: Combatant) -> tuple[Dice, tuple[Term, ...]]:
    """The dice and the terms of a defense roll."""
    armor, stance = armor_of(state, one), C19.term("defensive stance", 2 * has(one, "defensive_stance"))
    return parse(armor.defense) if armor else D10, (skill_term(one, "defense"), stance)


def attack_roll(play: Play, who: str, skill: str, luck: Iterable[Term] = ()) -> RollResult:
    result = feintable_roll(play, who, "attack", skill_term(play[who], skill), luck=luck)
    if play.state.turn == who:
        record(play, who, "attack_roll")
    return result


def roll_defense(play: Play, attack: RollResult, target: str, *, critical: bool) -> bool:
    """Rolls the defense, and says whether the attack hits."""
    defender, hits = play[target], True
    if not defender.down:
        dice, terms = defense(play.state, defender)
        hits = attack.total >= feintable_roll(play, target, "defense", *terms, dice=dice).total
    play.emit(Judged(attack.who, "miss" if not hits else "critical" if critical else "hit", C8.id, target))
    return hits


def doubled(notation: str) -> Dice:
    """The dice of a critical: the dice twice, and the flat bonus once (C9)."""
    return parse(notation).doubled()
