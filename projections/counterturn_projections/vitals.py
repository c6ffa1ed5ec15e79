"""What a combatant's own side knows of it."""

from collections.abc import Iterator

from counterturn_domain.engine.forms import spoken
from counterturn_domain.engine.readied import Readied
from counterturn_domain.engine.state import Encounter, Fighter, Item
from counterturn_domain.engine.system import System
from counterturn_domain.engine.table import Table
from counterturn_projections.wire.view import Gauge, Gear, Order, Vitals


def vitals(system: System, table: Table, seen: Encounter, one: Fighter) -> Vitals:
    readied = one.mark(Readied)
    return Vitals(
        initiative=one.initiative,
        gauges=tuple(gauges(system, seen, one)),
        readied=readied.summary(seen, one) if readied else None,
        effects=tuple(text for mark in one.marks if (text := mark.describe(seen))),
        gear=tuple(Gear(item.what, seen.name_of(item), item.slot, _note(seen, item)) for item in one.gear),
        orders=tuple(_orders(system, table, one)),
        bot=one.id in table.bots,
    )


def gauges(system: System, state: Encounter, one: Fighter) -> Iterator[Gauge]:
    for meter in system.meters(state, one):
        yield Gauge(meter.key, meter.label, meter.role, meter.value, meter.most, meter.part, meter.armor)
    if weapon := one.held("main"):
        for key, most in state.content.weapons[weapon.what].full.items():
            yield Gauge(key, key.capitalize(), "other", weapon.gauges.get(key, 0), most)


def _note(state: Encounter, item: Item) -> str:
    if item.kind != "weapon":
        return ""
    weapon = state.content.weapons[item.what]
    notes = [weapon.damage, f"{weapon.range} ft", *(f"{item.gauges.get(key, 0)} {key}" for key in weapon.full)]
    return ", ".join(notes + ["jammed"] * bool(item.gauges.get("jammed")) + ["poisoned"] * bool(item.coat))


def _orders(system: System, table: Table, one: Fighter) -> Iterator[Order]:
    state = table.encounter
    for prompt, answers in system.orders.items():
        if prompt != "dice" or state.house_rules.entered_dice:
            order = table.order_for(state, one.id, prompt)
            answer, this_round = (order.answer, order.round is not None) if order else (answers[0], False)
            yield Order(prompt, spoken(prompt).capitalize(), answer, answers, this_round)
