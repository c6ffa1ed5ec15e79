"""A table at which one person plays the whole party, and the bot everybody else."""

from functools import partial

from counterturn_domain.engine.commands.rulings.combat_flow import Start
from counterturn_domain.engine.commands.rulings.delegation import Delegate
from counterturn_domain.engine.commands.server_commands import Admit
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.wire.lobby import Hosted
from counterturn_server.importers.encounter_file import EncounterFile
from counterturn_server.live.registry import TableRegistry
from counterturn_server.log.decisions import GM, new_id, on_behalf_of_gm
from counterturn_server.repository.links import Credential


async def open_solo(registry: TableRegistry, encounter: EncounterFile) -> Hosted:
    """Its secret is the player's. The host can still reopen the table as its GM."""
    sheets = encounter.setup.combatants
    party = [sheet for sheet in sheets if sheet.side == PARTY]
    name = (party[0].name if len(party) == 1 else None) or "The party"
    seat = Seat(new_id(), "player", name, tuple(sheet.id for sheet in party))
    enemies = dict.fromkeys(sheet.side for sheet in sheets if sheet.side != PARTY)
    if not (seat.combatants and enemies):
        raise Rejected("malformed", "To be fought alone, an encounter needs a party and somebody against it.")
    hosted = await registry.open_table(encounter)
    table = await registry.table(hosted.id)
    for step in (Admit(seat), *(Delegate(side=side) for side in enemies), Start()):
        id = new_id()
        await table.submit(GM, id, partial(on_behalf_of_gm, id=id, step=step), heavy=True)
    return Hosted(hosted.id, hosted.title, await table.repository.links.new_secret(Credential(seat.id)))
