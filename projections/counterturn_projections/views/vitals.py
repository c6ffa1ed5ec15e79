"""Builds a combatant's vitals: the numbers, gear and orders that only its own side and the GM know."""

from collections.abc import Iterator

from counterturn_domain.engine.commands.rulings.new_sheets import Returned
from counterturn_domain.engine.mechanics.orders import orders_of
from counterturn_domain.engine.model.conditions import ConditionMark
from counterturn_domain.engine.model.state import Combatant, Encounter, Item
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_domain.readying.readied import Readied
from counterturn_projections.views.cards.words import title
from counterturn_projections.wire.view import Gauge, Gear, Order, Vitals


def vitals(
    system: System, table: Table, seen: Encounter, one: Combatant, was: tuple[Combatant, Vitals] | None
) -> Vitals:
    """A combatant's vitals. `was` is its earlier state and vitals, if known, whose unchanged parts are reused."""
    readied, returned = one.mark(Readied), one.mark(Returned)
    return Vitals(
        initiative=None if one.initiative_borrowed and seen is not table.encounter else one.initiative,
        gauges=gauges(table.encounter, system, one.id),
        readied=readied.summary(seen, one) if readied else None,
        effects=tuple([text for mark in one.marks if (text := mark.describe(seen))]),
        gear=was[1].gear if was and was[0].gear is one.gear else _gear(seen, one),
        orders=was[1].orders if was and _same_abilities(was[0], one) else tuple(_orders(system, table, one)),
        bot=one.id in table.bots,
        returned_sheet=returned.why if returned else None,
    )


def gauges(state: Encounter, system: System, who: str) -> tuple[Gauge, ...]:
    """A combatant's meters, and the gauges of the weapon in its main hand."""
    one = state.fighters[who]
    pools = system.economy.pools(one.sheet)
    found = [
        Gauge(
            it.key, it.label, it.role, it.value, it.most, it.part, it.armor, it.role == "pool" and it.key not in pools
        )
        for it in system.meters(state, one)
    ]
    if weapon := one.held("main"):
        for key, most in state.content.weapons[weapon.what].full.items():
            found.append(Gauge(key, key.capitalize(), "other", weapon.gauges.get(key, 0), most))
    return tuple(found)


def _gear(state: Encounter, one: Combatant) -> tuple[Gear, ...]:
    return tuple(Gear(item.what, state.name_of(item), item.slot, _note(state, item)) for item in one.gear)


def _note(state: Encounter, item: Item) -> str:
    if item.kind != "weapon":
        return ""
    weapon = state.content.weapons[item.what]
    notes = [weapon.damage, f"{weapon.range} ft", *(f"{item.gauges.get(key, 0)} {key}" for key in weapon.full)]
    states = [key for key in state.content.sentences.weapon_states if item.gauges.get(key)]
    return ", ".join(notes + states + [state.content.sentences.coated] * bool(item.coat))


def _same_abilities(was: Combatant, now: Combatant) -> bool:
    return was.sheet is now.sheet and (was.marks is now.marks or was.all(ConditionMark) == now.all(ConditionMark))


def _orders(system: System, table: Table, one: Combatant) -> Iterator[Order]:
    state = table.encounter
    for prompt, answers in orders_of(system, state, one).items():
        if prompt != "dice" or state.house_rules.entered_dice:
            order = table.order_for(state, one.id, prompt)
            answer, this_round = (order.answer, order.round is not None) if order else (answers[0], False)
            ability = state.content.spells.get(prompt) or state.content.abilities.get(prompt)
            label = title(None if prompt in system.orders else ability, prompt)
            yield Order(prompt, label, answer, answers, this_round)
