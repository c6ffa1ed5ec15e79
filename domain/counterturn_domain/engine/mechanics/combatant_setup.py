"""Checks a sheet, and makes a combatant from it."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from counterturn_domain.engine.events import Joined
from counterturn_domain.engine.mapless.closeness import new_spot
from counterturn_domain.engine.mechanics.consequences import add_condition, take_on_traits
from counterturn_domain.engine.mechanics.damage import check_health
from counterturn_domain.engine.mechanics.faults.definitions import (
    ability_faults_of_sheet,
    definition_faults,
    misspelled,
    unpayable,
)
from counterturn_domain.engine.mechanics.faults.scores import misspelled_scores
from counterturn_domain.engine.mechanics.gear import new_item
from counterturn_domain.engine.mechanics.orders import order_faults
from counterturn_domain.engine.model.content import RESERVED_IDS, Content, GearKind, Sheet
from counterturn_domain.engine.model.icons import icon_faults
from counterturn_domain.engine.model.lighting import shining
from counterturn_domain.engine.model.state import Combatant, Slot
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.system import System
from counterturn_domain.error_messages import suggestion
from counterturn_domain.grid.geometry import NOWHERE


def sheet_faults(system: System, content: Content, sheet: Sheet) -> Iterator[str]:
    """What is wrong with a sheet, in words for the GM."""
    if sheet.id in RESERVED_IDS:
        yield f"{sheet.id!r} is a word that the rules use, and cannot be an id"
    if sheet.side == "*":
        yield "a side must be a word"
    yield from icon_faults(sheet.icon)
    sections = dict(content.sections())
    for kind, what, slot in starting_gear(system, content, sheet):
        if what not in sections[kind]:
            yield f"there is no {kind} {what!r}{suggestion(what, list(sections[kind]))}"
            return
        if slot in ("main", "off") and content.weapons[what].fills_both_hands and sheet.off_hand:
            yield f"{what!r} fills both hands: it goes in the main hand, with the off hand empty"
    if sheet.lit and not any(what in shining(content) for _, what, _ in starting_gear(system, content, sheet)):
        yield "it cannot start with a light burning, since it carries no torch or other light"
    yield from order_faults(system, content, sheet)
    for name in sheet.conditions:
        yield from misspelled_condition(system, name)
    yield from (faults := [*ability_faults_of_sheet(system, content, sheet), *system.sheets.faults(content, sheet)])
    if not faults:
        yield from unpayable(system, content, sheet)
        yield from misspelled_scores(system, content, new_combatant(system, content, sheet, ""))
    if sheet.starts_with and not faults:
        gauges = full_gauges(system, content, sheet)
        for gauge in (gauge for gauge in sheet.starts_with if gauge not in gauges):
            yield f"it cannot start with less {gauge!r}, since it has only {', '.join(gauges)}"


def content_faults(system: System, content: Content) -> Iterator[str]:
    """What is wrong with an encounter's definitions."""
    for definitions in asdict(content).values():
        for key, thing in definitions.items():
            yield from (f"{thing.name or key}: {fault}" for fault in icon_faults(thing.icon))
    for where, name in system.sheets.named_conditions(content):
        yield from (f"{where}: {typo}" for typo in misspelled_condition(system, name))
    yield from system.sheets.content_faults(content)
    yield from definition_faults(system, content)


def misspelled_condition(system: System, name: str) -> Iterator[str]:
    """A fault if a condition's name is nearly that of a rule's, since it would silently do nothing."""
    return misspelled(name, system.conditions)


def starting_gear(system: System, content: Content, sheet: Sheet) -> Iterator[tuple[GearKind, str, Slot]]:
    """Each piece of gear that a sheet lists, with its kind and its slot."""
    if sheet.main_hand:
        yield "weapon", sheet.main_hand, "main"
    if sheet.off_hand:
        yield "weapon", sheet.off_hand, "off"
    yield from system.sheets.worn(sheet)
    for what in sheet.carries:
        yield "armor" if content.kind_of(what) == "armor" else "weapon", what, "stowed"
    yield from (("item", what, "belt") for what in sheet.belt)
    yield from (("item", what, "pack") for what in sheet.pack)


def full_gauges(system: System, content: Content, sheet: Sheet) -> dict[str, int]:
    """All that `starts_with` can name, each at its most: the sheet's own gauges, and those of its main weapon."""
    return (content.weapons[sheet.main_hand].full if sheet.main_hand else {}) | system.gauges(content, sheet)


def new_combatant(system: System, content: Content, sheet: Sheet, serial: str) -> Combatant:
    """A combatant as its sheet starts it. `serial` makes its items' ids unique."""

    def at_the_start(full: dict[str, int]) -> dict[str, int]:
        return {gauge: min(most, sheet.starts_with.get(gauge, most)) for gauge, most in full.items()}

    items = (
        new_item(content, f"{serial}.{i}", *piece) for i, piece in enumerate(starting_gear(system, content, sheet))
    )
    gear = tuple(replace(item, gauges=at_the_start(item.gauges)) if item.slot == "main" else item for item in items)
    if sheet.lit and (torch := next((item for item in gear if item.what in shining(content)), None)):
        gear = tuple(replace(item, lit=item is torch) for item in gear)
    name, gauges = sheet.name or sheet.id, at_the_start(system.gauges(content, sheet))
    return Combatant(sheet.id, name, sheet.side, sheet.at, sheet.size, sheet, gauges, gear=gear, hidden=sheet.hidden)


def join(play: Play, combatant: Combatant, after: str | None = None) -> None:
    """Brings a combatant into the encounter, with its sheet's conditions. It is listed last, or `after`."""
    if not play.state.has_map:
        combatant = replace(combatant, at=new_spot(play), sheet=replace(combatant.sheet, at=NOWHERE))
    play.emit(Joined(combatant.id, combatant, after))
    take_on_traits(play, combatant.id)
    for name in combatant.sheet.conditions:
        add_condition(play, combatant.id, name)
    check_health(play, combatant.id, joining=True)
