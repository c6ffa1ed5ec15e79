"""Where a script is played: what `play` needs of a table, and a table in this process."""

from typing import Protocol

from counterturn_domain.engine.commands.server_commands import Open
from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.audience import Audience, audience_of
from counterturn_projections.views.table import view
from counterturn_projections.wire.messages import Act, Invite, Refusal
from counterturn_projections.wire.story import Line
from counterturn_projections.wire.view import View
from counterturn_server.importers.encounter_file import EncounterFile, ScriptStep
from counterturn_server.log.decisions import GM, CommandResult, Decision, new_id, on_act, on_invite, on_opening


class ScriptTarget(Protocol):
    """A target is the table on which `counterturn play` takes a script's steps."""

    def take(self, scripted: ScriptStep) -> Refusal | None:
        """Sends a step from the GM's seat."""

    def view(self) -> View:
        """What the watching seat sees now."""

    def new_lines(self) -> tuple[Line, ...]:
        """What the watching seat has been told since it was last asked."""

    def log(self) -> bytes: ...


class LocalTarget:
    """This target decides and seals entries as a server does, and keeps the log in memory."""

    def __init__(self, encounter: EncounterFile, guest: Invite | None) -> None:
        self._log_lines: list[bytes] = []
        self._last_narrated = 0
        self._append(on_opening(new_id(), encounter.system, Open(encounter.setup), previous=None))
        admitted = self._append(on_invite(self._log, self._keys, guest)).admitted if guest else None
        self._watcher = admitted or GM

    def take(self, scripted: ScriptStep) -> Refusal | None:
        table = self._log.table
        act = Act(
            id=new_id(),
            by=scripted.by,
            step=scripted.step,
            cue=table.cue,
            commitment=table.commitments["open"],
            nonce=new_id(),
            faces=scripted.dice,
            reason=scripted.reason,
        )
        try:
            outcome = on_act(self._log, self._keys, GM, act)
        except Rejected as rejected:
            return Refusal(act.id, rejected.fault, rejected.text)
        reply = (self._append(outcome) if isinstance(outcome, Decision) else outcome).reply(act.id)
        return reply if isinstance(reply, Refusal) else None

    def view(self) -> View:
        return view(self._log.system, self._log.table, self._audience())

    def new_lines(self) -> tuple[Line, ...]:
        log, audience = self._log, self._audience()
        fresh = [entry for entry in log.recent if entry.n > self._last_narrated]
        self._last_narrated = log.head.n
        return tuple(line for entry in fresh for line in log.told(entry, audience).lines)

    def log(self) -> bytes:
        return b"".join(line + b"\n" for line in self._log_lines)

    def _audience(self) -> Audience:
        table = self._log.table
        return audience_of(table, table.seats[self._watcher])

    def _append(self, decision: Decision) -> CommandResult:
        self._log_lines += filter(None, (decision.header, decision.line))
        self._log, self._keys = decision.log, decision.keys
        return decision.result
