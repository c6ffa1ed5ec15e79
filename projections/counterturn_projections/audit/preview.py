"""What a ruling would bring about, for the GM alone."""

from counterturn_domain.engine.command import Command
from counterturn_domain.engine.decide import foresee
from counterturn_domain.engine.fold import fold
from counterturn_domain.engine.rule import Impossible
from counterturn_domain.engine.seats import GM_SEAT
from counterturn_domain.engine.steps import read_step
from counterturn_domain.engine.system import System
from counterturn_domain.engine.table import Table
from counterturn_projections.audience import Audience
from counterturn_projections.narration import tell
from counterturn_projections.views import view
from counterturn_projections.wire.audit import Preview, Proposal


def preview(system: System, table: Table, proposal: Proposal) -> Preview:
    step, commitment = read_step(system, proposal.step), table.commitments["open"]
    command = Command(GM_SEAT.id, "preview", "gm", step, table.cue, commitment, reason=proposal.reason or "a preview")
    try:
        events, complete = foresee(system, table, command)
    except Impossible as refusal:
        return Preview((), complete=True, waiting=None, refused=refusal.objection.text)
    waiting = view(system, fold(table, events), Audience()).waiting if complete else None
    return Preview(tell(system, table, command, events, Audience()).lines, complete, waiting.text if waiting else None)
