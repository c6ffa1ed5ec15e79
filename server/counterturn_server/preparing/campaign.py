"""Carries a table's party over into the draft of its next encounter."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import asdict, replace

from counterturn_domain.engine.commands.next_encounter import gives_way, lasting_conditions, party_in
from counterturn_domain.engine.model.content import PARTY, Setup, Sheet
from counterturn_domain.engine.model.current_sheet import current_sheet
from counterturn_domain.engine.model.loot import Haul, in_chest
from counterturn_domain.engine.model.references import relied_on
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system import System
from counterturn_domain.grid.board import drawn
from counterturn_projections.wire.preparing import Handover, Preparation, Raw
from counterturn_server.importers.encounter_file import EncounterFile
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.preparing.drafts import draft_of, unplaced_sheet, usable_content, written
from counterturn_server.preparing.editable_sheets import content_for

_OF_ONE_ENCOUNTER = ("at", "initiative", "hidden", "picture")


def party_of(system: System, state: Encounter) -> Preparation:
    """A draft with a stand-in for each living member of the party. Their pictures stay with the table."""
    content = content_for(system, state, PARTY)
    draft = draft_of(EncounterFile(system, Setup("", system.name, drawn("."), system.house_rules(), content, ()), ()))
    party = (_stand_in(system, state, one) for one in party_in(state).values() if not one.dead)
    return replace(draft, dungeon={}, combatants=tuple(written(sheet, without=_OF_ONE_ENCOUNTER) for sheet in party))


def _stand_in(system: System, state: Encounter, one: Combatant) -> Sheet:
    """A sheet with a combatant's present gear, wounds and lasting conditions. Pools refill, so they are left out."""
    pools = {meter.key for meter in system.meters(state, one) if meter.role == "pool"}
    full, now = system.gauges(state.content, one.sheet), one.gauges
    if weapon := one.held("main"):
        full, now = full | state.content.weapons[weapon.what].full, now | weapon.gauges
    lower = {gauge: now[gauge] for gauge, most in full.items() if gauge not in pools and now.get(gauge, most) < most}
    conditions = tuple(mark.name for mark in lasting_conditions(system, one))
    return replace(current_sheet(one), starts_with=lower, conditions=conditions, stand_in=True)


def handover(system: System, state: Encounter, draft: Preparation) -> Handover:
    """Says what would become of the table's party and the draft's, if the draft began at that table."""
    if draft.rules != state.rules:
        raise UnusableFile(f"that table plays {state.rules}, and this encounter is for {draft.rules}")
    party, heroes = party_in(state), list(_heroes(system, draft))
    ours, theirs = asdict(state.content), asdict(usable_content(draft))
    redefined = (
        ours[section][key]
        for section, key in sorted({reference for one in party.values() for reference in relied_on(one)})
        if key in ours[section] and key in draft.definitions.get(section, {})
        if theirs[section].get(key) != ours[section][key]
    )
    lists = {
        "Coming from the table as they stand": _names(party.values()),
        "Joining the party": _names(it for it in heroes if it.id not in party and not gives_way(it, party)),
        "Stand-ins, who only give their places": _names(it for it in heroes if gives_way(it, party)),
        "The party keeps its own, whatever the Armory says": ", ".join(thing.name for thing in redefined),
        "Left behind on the ground": ", ".join(_lying_about(state)),
    }
    overruled = {
        sheet.id: f"The table's {one.name} plays as they stand, and not from the sheet of {_names([sheet])} here."
        for sheet in heroes
        if (one := party.get(sheet.id)) and not sheet.stand_in
        if _lasting(sheet) not in (_lasting(one.sheet), _lasting(current_sheet(one)))
    }
    return Handover(tuple(f"{what}: {names}." for what, names in lists.items() if names), overruled)


def _lying_about(state: Encounter) -> Iterator[str]:
    """All that has been dropped: gear, and the coins and loot in piles."""
    yield from map(state.name_of, state.ground)
    yield from sum((in_chest(chest) for chest in state.dungeon.chests if chest.pile), Haul()).names(state)


def _heroes(system: System, draft: Preparation) -> Iterator[Sheet]:
    """Those of the draft's party whose sheets are sound. The review tells of the others."""
    content = usable_content(draft)
    for raw in draft.combatants:
        with suppress(UnusableFile):
            if (sheet := unplaced_sheet(system, content, raw)).side == PARTY:
                yield sheet


def _lasting(sheet: Sheet) -> Raw:
    return written(sheet, without=(*_OF_ONE_ENCOUNTER, "conditions", "stand_in", "starts_with"))


def _names(some: Iterable[Sheet | Combatant]) -> str:
    return ", ".join(one.name or one.id for one in some)
