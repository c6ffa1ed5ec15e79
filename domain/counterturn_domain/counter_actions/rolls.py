"""What attack, defense and check rolls add, and the feint that can spoil any of them (C8, C31)."""

from counterturn_domain.counter_actions.content import armor_of, sheet
from counterturn_domain.counter_actions.rulebook import C8, C19, C31
from counterturn_domain.dice import Dice, parse
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.interrupts.reactions import reactions
from counterturn_domain.engine.model.conditions import has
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


def skill_term(one: Combatant, skill: str) -> Term:
    return C8.term(humanize(skill), sheet(one).skills.get(skill, 0))


def defense(state: Encounter, one: Combatant) -> tuple[Dice, tuple[Term, ...]]:
    """The dice and the terms of a defense roll."""
    armor, stance = armor_of(state, one), C19.term("defensive stance", 2 * has(one, "defensive_stance"))
    return parse(armor.defense) if armor else D10, (skill_term(one, "defense"), stance)
