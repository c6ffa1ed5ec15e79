"""The editor of definitions over HTTP, as `counterturn_projections.wire.editor` lists it."""

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.system import System
from counterturn_projections.wire.editor import DefinitionDraft
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.setups import starter_content
from counterturn_server.ops.workers import HISTORY, QUERIES
from counterturn_server.preparing.drafts import system_named
from counterturn_server.preparing.editable_sheets import content_for
from counterturn_server.preparing.editor.phrasebook import phrasebook_with
from counterturn_server.preparing.editor.review import review_definition
from counterturn_server.preparing.editor.trial import trial
from counterturn_server.web.access import Access, answer, body_as, query_as
from counterturn_server.web.working import worked_out

LARGEST_AT_A_TABLE = 2**20
"""A seat sends only the definitions that it is writing."""


class Query(Struct, forbid_unknown_fields=True):
    rules: str = ""


class EditorApi:
    """These routes serve the editor, on the preparing page and at a table."""

    def __init__(self, access: Access) -> None:
        self._access = access

    def routes(self) -> list[Route]:
        served = (("GET", "", self._phrasebook), ("POST", "/review", self._review), ("POST", "/trial", self._trial))
        return [
            Route(f"/api/{place}/editor{path}", serve, methods=[verb])
            for place in ("preparing", "tables/{table}")
            for verb, path, serve in served
        ]

    async def _phrasebook(self, request: Request) -> Response:
        system, known = await self._at_table(request) or _starter(query_as(request, Query).rules)
        return answer(await worked_out(request, QUERIES, phrasebook_with, system, known))

    async def _review(self, request: Request) -> Response:
        written = await self._written(request)
        return answer(await worked_out(request, QUERIES, review_definition, *written))

    async def _trial(self, request: Request) -> Response:
        written = await self._written(request)
        return answer(await worked_out(request, HISTORY, trial, *written))

    async def _written(self, request: Request) -> tuple[System, Content, DefinitionDraft]:
        if at_table := await self._at_table(request):
            return *at_table, await body_as(request, DefinitionDraft, LARGEST_AT_A_TABLE)
        draft = await body_as(request, DefinitionDraft)
        return *_starter(draft.rules), draft

    async def _at_table(self, request: Request) -> tuple[System, Content] | None:
        """Checks who asks. At a table, it gives the rules there, and the definitions that the seat may know."""
        if "table" not in request.path_params:
            self._access.require_host(request)
            return None
        seat = await self._access.seat(request)
        if seat.role == "spectator":
            raise HTTPException(403, "A spectator has no character to write for.")
        log = (await self._access.registry.table(request.path_params["table"])).log
        side = None if seat.role == "gm" else log.table.side_of(seat)
        return log.system, content_for(log.system, log.table.encounter, side)


def _starter(rules: str) -> tuple[System, Content]:
    try:
        system = system_named(rules)
        return system, starter_content(system)
    except UnusableFile as unusable:
        raise HTTPException(400, str(unusable)) from None
