"""A script's table on a running server."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from counterturn_client import Client, Lobby
from counterturn_projections.wire.lobby import Source
from counterturn_projections.wire.messages import Invite, Refusal
from counterturn_projections.wire.story import Line
from counterturn_projections.wire.view import View
from counterturn_server.cli.remote_commands import lobby_at, server_error_as_failure
from counterturn_server.importers.encounter_file import EncounterFile, ScriptStep
from counterturn_server.importers.encounter_writing import write_encounter


@dataclass
class RemoteTarget:
    """This target plays a script on a running server, through the Python client."""

    runner: asyncio.Runner
    lobby: Lobby
    gm: Client
    watcher: Client
    last_narrated: int = 0

    def take(self, scripted: ScriptStep) -> Refusal | None:
        reply = self.runner.run(self.gm.act(scripted.by, scripted.step, faces=scripted.dice, reason=scripted.reason))
        self.runner.run(self.watcher.reach(self.gm.head.n))
        return reply if isinstance(reply, Refusal) else None

    def view(self) -> View:
        return self.watcher.view

    def new_lines(self) -> tuple[Line, ...]:
        fresh = tuple(line for line in self.watcher.lines if line.entry > self.last_narrated)
        self.last_narrated = self.watcher.head.n
        return fresh

    def log(self) -> bytes:
        return self.runner.run(self.lobby.log(self.gm.table))


@contextmanager
def remote_target(server: str, encounter: EncounterFile, guest: Invite | None) -> Iterator[RemoteTarget]:
    # The server cannot read the files beside this one, so it is sent an encounter that holds them.
    source = Source(text=write_encounter(replace(encounter, script=()), "json"), format="json")
    connections = AsyncExitStack()

    async def connect() -> RemoteTarget:
        lobby = await connections.enter_async_context(lobby_at(server))
        hosted = await lobby.open_table(source)
        gm = watcher = await connections.enter_async_context(Client(server, hosted.id, hosted.secret))
        if guest is not None:
            link = await gm.invite(*guest.combatants, role=guest.role)
            watcher = await connections.enter_async_context(Client(server, hosted.id, link.secret))
        return RemoteTarget(runner, lobby, gm, watcher)

    with server_error_as_failure(), asyncio.Runner() as runner:
        try:
            yield runner.run(connect())
        finally:
            runner.run(connections.aclose())
