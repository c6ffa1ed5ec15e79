"""From a sheet to a combatant on the map."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import product

from counterturn_domain.engine.conditions import CONDITIONS, afflict
from counterturn_domain.engine.content import RESERVED_IDS, Content, GearKind, Sheet
from counterturn_domain.engine.events import Joined
from counterturn_domain.engine.gear import new_item
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.state import Fighter, Slot
from counterturn_domain.engine.steps import suggestion
from counterturn_domain.engine.system import System
from counterturn_domain.values import spelled_out


def sheet_faults(system: System, content: Content, sheet: Sheet) -> Iterator[str]:
    if sheet.id in RESERVED_IDS:
        yield f"{sheet.id!r} is a word that the rules use, and cannot be an id"
    if sheet.side == "*":
        yield "a side must be a word"
    shelves = dict(content.shelves())
    for kind, what, slot in kit(system, content, sheet):
        if what not in shelves[kind]:
            yield f"there is no {kind} {what!r}{suggestion(what, list(shelves[kind]))}"
            return
        if slot in ("main", "off") and content.weapons[what].fills_both_hands and sheet.off_hand:
            yield f"{what!r} fills both hands: it goes in main_hand, with no off_hand"
    for prompt, answer in sheet.orders.items():
        if prompt not in system.orders:
            yield f"there is no standing order for {prompt!r}; {system.name} has {', '.join(system.orders)}"
        elif answer not in system.orders[prompt]:
            yield f"orders.{prompt} cannot be {answer!r}, only {', '.join(system.orders[prompt])}"
    for name in sheet.conditions:
        yield from misspelled_condition(system, name)
    yield from system.faults(content, sheet)


def misspelled_condition(system: System, name: str) -> Iterator[str]:
    """Any word can be a condition, but one that is nearly a rule's would silently do nothing."""
    ruled = (*CONDITIONS, *system.conditions)
    if name not in ruled and (near := get_close_matches(name.strip().lower(), ruled, n=1, cutoff=0.8)):
        yield f"the condition {name!r} looks like a slip for {near[0]!r}"


def kit(system: System, content: Content, sheet: Sheet) -> Iterator[tuple[GearKind, str, Slot]]:
    if sheet.main_hand:
        yield "weapon", sheet.main_hand, "main"
    if sheet.off_hand:
        yield "weapon", sheet.off_hand, "off"
    yield from system.worn(sheet)
    for what in sheet.carries:
        yield "armor" if content.kind_of(what) == "armor" else "weapon", what, "stowed"
    yield from (("item", what, "belt") for what in sheet.belt)
    yield from (("item", what, "pack") for what in sheet.pack)


def relied_on(one: Fighter) -> set[tuple[str, str]]:
    """The section and id of each definition that its sheet or its gear may name."""

    def named(raw: object, sections: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        if isinstance(raw, dict):
            for key, part in raw.items():
                yield from named(part, one.sheet.draws_on.get(key, ()))
        elif isinstance(raw, str | tuple):
            yield from product(sections, (raw,) if isinstance(raw, str) else raw)

    return {*named(spelled_out(one.sheet), ()), *((f"{item.kind}s", item.what) for item in one.gear)}


def fresh(system: System, content: Content, sheet: Sheet, serial: str) -> Fighter:
    """`serial` makes its items' ids unique."""
    gear = tuple(new_item(content, f"{serial}.{i}", *piece) for i, piece in enumerate(kit(system, content, sheet)))
    name, gauges = sheet.name or sheet.id, system.gauges(content, sheet)
    return Fighter(sheet.id, name, sheet.side, sheet.at, sheet.size, sheet, gauges, gear=gear, hidden=sheet.hidden)


def join(play: Play, fighter: Fighter) -> None:
    play.emit(Joined(fighter.id, fighter))
    for name in fighter.sheet.conditions:
        afflict(play, fighter.id, name)
    play.system.reckon(play, fighter.id)
