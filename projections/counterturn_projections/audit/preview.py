"""Previews what a ruling would bring about, for the GM alone."""

from collections.abc import Sequence

from counterturn_domain.engine.commands.rulings.amendments import resolution
from counterturn_domain.engine.commands.rulings.undone_moves import whose_moves
from counterturn_domain.engine.decide import foresee
from counterturn_domain.engine.events import Contested, Event, Rewound
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_domain.engine.model.steps import read_step
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.rule import Impossible
from counterturn_domain.engine.system import System
from counterturn_projections.audience import Audience
from counterturn_projections.narration.entries import narrate
from counterturn_projections.views.table import view
from counterturn_projections.wire.verdicts import Preview, VerdictProposal


def preview(system: System, table: Table, proposal: VerdictProposal) -> Preview:
    step, commitment = read_step(system, proposal.step), table.commitments["open"]
    command = Command(GM_SEAT.id, "preview", "gm", step, table.cue, commitment, reason=proposal.reason or "a preview")
    try:
        events, complete = foresee(system, table, command)
    except Impossible as refusal:
        return Preview((), complete=True, waiting=None, refused=refusal.objection.text)
    waiting = view(system, fold(table, events), Audience()).waiting if complete else None
    lines = narrate(system, table, command, events, Audience()).lines
    return Preview(lines, complete, waiting.text if waiting else None, warning=_undo_warning(table, events))


def _undo_warning(table: Table, events: Sequence[Event]) -> str | None:
    """A warning of how much play these events undo, not counting what an amendment resolves again."""
    rewound = next((event for event in events if isinstance(event, Rewound) and not event.restores), None)
    if rewound is None:
        return None
    undone = table.moments_since(rewound.to)
    lost = undone
    if rewound.keeps_dice:
        contest = next(event.contest for event in events if isinstance(event, Contested))
        lost = undone[len(resolution(table, contest.entry)) :]
    if not lost or (restored := undone[0].before) is None:
        return None
    then, now = restored.encounter, table.encounter
    turn = f"{then.fighters[then.turn].name}'s turn in " if then.turn else ""
    where = {"staging": "setting up", "exploring": "exploring"}.get(then.phase, f"{turn}round {then.round}")
    if now.fights_over > then.fights_over:
        where += f" {'of' if then.phase == 'fighting' else 'before'} fight {then.fights_over + 1}"
    steps = f"{len(lost)} {'later ' * rewound.keeps_dice}step{'s' * (len(lost) > 1)}"
    rounds = f", up to round {now.round}" * (now.round > then.round and now.fights_over == then.fights_over)
    whose = f" The moves of {moves} are undone." if (moves := whose_moves(lost)) else ""
    reopened = " It reopens the fight." * (now.phase == "ended" and then.phase != "ended")
    way_back = (
        "Undo takes the verdict back" if rewound.keeps_dice else "Redo takes the verdict back, until play goes on"
    )
    return f"This goes back to {where}, and undoes {steps} of play{rounds}.{reopened} {way_back}.{whose}"
