"""A table's next encounter, and what is carried into it from the last."""

from collections.abc import Iterable, Mapping
from itertools import count

from msgspec.structs import asdict, replace

from counterturn_domain.engine.abilities.casting.uses import spent_until_rest
from counterturn_domain.engine.commands.rulings.new_sheets import Proposal
from counterturn_domain.engine.commands.server_commands import Open
from counterturn_domain.engine.mechanics.own_gauges import BETWEEN_ENCOUNTERS, refilled
from counterturn_domain.engine.model.conditions import LASTING, Condition
from counterturn_domain.engine.model.content import MOST_COMBATANTS, PARTY, Content, Setup, Sheet
from counterturn_domain.engine.model.dungeon.chests import Chest
from counterturn_domain.engine.model.references import (
    Reference,
    only,
    overlaid,
    private_ids,
    relied_on,
    renamed,
)
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.model.variants import kept_apart
from counterturn_domain.engine.system import System
from counterturn_domain.grid.board import NO_MAP
from counterturn_domain.grid.geometry import NOWHERE


def next_encounter_step(system: System, table: Table, setup: Setup, starter: Content) -> Open:
    """The next encounter, with this one's seats and party, their wounds, gear and spent uses kept.

    `starter` is what the file would have defined by saying nothing.
    """
    last = table.encounter
    if last.phase != "ended":
        raise Rejected("forbidden", "End this encounter before beginning the next.")
    if table.waiting_contests:
        raise Rejected("forbidden", "A contest is waiting. Rule on it first: the next encounter would drop it.")
    if setup.rules != last.rules:
        raise Rejected("malformed", f"This table plays {last.rules}, and that encounter is for {setup.rules}.")
    party = party_in(last)
    setup = _with_party_definitions(setup, last, starter)
    listed = _with_namesakes_numbered(_with_foes_apart(setup.combatants, party), party)
    veterans = _placed(system, setup, party, [sheet for sheet in listed if sheet.side == PARTY])
    sheets = {sheet.id: sheet for sheet in listed if not gives_way(sheet, party)}
    sheets |= {one.id: one.sheet for one in veterans}
    if len(sheets) > MOST_COMBATANTS:
        raise Rejected("malformed", f"An encounter has at most {MOST_COMBATANTS} combatants.")
    # A seat keeps only the party: the next encounter may give a foe's id to somebody else.
    seats = tuple(
        replace(seat, combatants=tuple(who for who in seat.combatants if who in party)) for seat in table.seats.values()
    )
    orders = tuple(order for order in table.orders if order.round is None and order.who in party)
    return Open(replace(setup, combatants=tuple(sheets.values())), veterans, seats, orders, table.clock)


def party_in(state: Encounter) -> dict[str, Combatant]:
    """The party, with those of it who have yet to come. Their sheets say that they are reinforcements."""
    to_come = [replace(it.one, sheet=replace(it.one.sheet, reinforcement=True)) for it in state.absent]
    everybody = *state.fighters.values(), *(one for one in to_come if one.id not in state.fighters)
    return {one.id: one for one in everybody if one.side == PARTY and not one.summoner}


def gives_way(sheet: Sheet, party: dict[str, Combatant]) -> bool:
    """Whether this is a stand-in that only leaves its place to somebody of the party."""
    return bool(party) and sheet.stand_in and sheet.side == PARTY and sheet.id not in party


def lasting_conditions(system: System, one: Combatant) -> tuple[Condition, ...]:
    """The conditions that outlast the encounter. They lose their source, whose id may be another's in the next."""
    unlimited = (mark for mark in one.all(Condition) if not (mark.until or mark.limits or mark.holder))
    return tuple(replace(it, source=None) for it in unlimited if it.lasting or it.name in system.lasting_conditions)


def _placed(system: System, setup: Setup, party: dict[str, Combatant], heroes: list[Sheet]) -> tuple[Combatant, ...]:
    """Each starts where the file puts its id, or else in a stand-in's place, or else beside the file's own heroes."""
    slots, content = {sheet.id: sheet for sheet in heroes}, setup.content
    places = [sheet.at for sheet in heroes if gives_way(sheet, party)] or [sheet.at for sheet in heroes]
    if setup.board == NO_MAP:
        places = [NOWHERE]
    if party and not places:
        raise Rejected("malformed", "That encounter needs a combatant of the party, to show where the party starts.")
    lasting = {*system.lasting_conditions, *(key for key, it in content.conditions.items() if LASTING in it.tags)}
    veterans = []
    for one in party.values():
        slot = slots.get(one.id)
        at = slot.at if slot else places.pop(0) if len(places) > 1 else places[0]
        # A stand-in's lasting condition is a copy of the veteran's own, which may have been cured since.
        copied = lasting if slot and slot.stand_in else ()
        conditions = tuple(name for name in slot.conditions if name not in copied) if slot else ()
        initiative, hidden = (slot.initiative, slot.hidden) if slot else (None, False)
        sheet = replace(one.sheet, at=at, initiative=initiative, conditions=conditions, stand_in=False, starts_with={})
        if slot:
            sheet = replace(sheet, reinforcement=slot.reinforcement, arrives_in_round=slot.arrives_in_round)
        marks = (*lasting_conditions(system, one), *one.all(Proposal), *spent_until_rest(one))
        one = replace(one, gauges=one.gauges | refilled(one, BETWEEN_ENCOUNTERS), surrendered=False)
        veterans.append(replace(one, sheet=sheet, at=at, marks=marks, initiative=None, hidden=hidden, turns=0))
    return tuple(veterans)


def _with_foes_apart(sheets: tuple[Sheet, ...], party: Iterable[str]) -> list[Sheet]:
    """Whoever is on another side, and has the id of somebody in the party, takes a new one."""
    veterans = set(party)
    taken = veterans | {sheet.id for sheet in sheets}
    listed = []
    for sheet in sheets:
        if sheet.id in veterans and sheet.side != PARTY:
            free = next(it for number in count(2) if (it := f"{sheet.id[:56]}_{number}") not in taken)
            taken.add(free)
            listed.append(replace(sheet, id=free, name=sheet.name or sheet.id))
        else:
            listed.append(sheet)
    return listed


def _with_namesakes_numbered(sheets: list[Sheet], party: dict[str, Combatant]) -> list[Sheet]:
    """A hero who joins under the name of somebody in the party is numbered, so that the two can be told apart."""
    veterans = {one.name for one in party.values()}
    taken = veterans | {sheet.name for sheet in sheets}
    listed = []
    for sheet in sheets:
        if sheet.side == PARTY and sheet.id not in party and sheet.name in veterans:
            free = next(it for number in count(2) if (it := f"{sheet.name[:96]} {number}") not in taken)
            taken.add(free)
            listed.append(replace(sheet, name=free))
        else:
            listed.append(sheet)
    return listed


def _with_party_definitions(setup: Setup, last: Encounter, starter: Content) -> Setup:
    """What the party relies on keeps its id and its meaning. The file's own for such an id moves to a new one.

    Other earlier definitions stay too, unless the file gives its own.
    """
    party = party_in(last).values()
    wanted = [*map(relied_on, party), *(mark.named() for one in party for mark in one.all(Proposal))]
    own = only(last.content, set().union(*wanted))
    brought, new_ids = kept_apart(setup.content, asdict(own), asdict(last.content))
    content = overlaid(overlaid(last.content, brought), own)
    combatants = tuple(renamed(sheet, new_ids) for sheet in setup.combatants)
    chests = tuple(_restocked(chest, setup.content, new_ids) for chest in setup.dungeon.chests)
    traps = tuple(renamed(trap, new_ids) for trap in setup.dungeon.traps)
    private, dungeon = private_ids(content, starter), replace(setup.dungeon, chests=chests, traps=traps)
    return replace(setup, content=content, combatants=combatants, private=private, dungeon=dungeon)


def _restocked(chest: Chest, content: Content, new_ids: Mapping[Reference, str | None]) -> Chest:
    """A chest whose gear is still what its file meant. Its key stays, since a variant of that fits too."""
    return replace(chest, gear=tuple(new_ids.get((f"{content.kind_of(it)}s", it)) or it for it in chest.gear))
