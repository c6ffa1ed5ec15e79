"""Preparing a fight over HTTP, as `counterturn_projections.wire.preparing` lists it. Files are read on a worker."""

from asyncio import Lock
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from counterturn_domain.engine.commands.rulings.combat_flow import Start
from counterturn_projections.wire.lobby import Hosted, Listed
from counterturn_projections.wire.preparing import MergeRequest, Preparation, RosterSource, SaveFoesRequest, SaveRequest
from counterturn_server.importers.documents import LARGEST, Syntax
from counterturn_server.importers.encounter_file import EncounterFile
from counterturn_server.importers.encounter_writing import write_encounter
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.rosters import roster_template
from counterturn_server.importers.setups import preparable_systems
from counterturn_server.log.decisions import GM, new_id, on_behalf_of_gm
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops.workers import FILES, QUERIES
from counterturn_server.preparing.campaign import handover, party_of
from counterturn_server.preparing.catalog import catalog
from counterturn_server.preparing.drafts import merged, system_named
from counterturn_server.preparing.excerpts import bestiary, excerpt
from counterturn_server.preparing.forecast_progress import forecast_lines
from counterturn_server.preparing.library import Library, NamesTaken
from counterturn_server.preparing.review import finished, review
from counterturn_server.preparing.uploads import preview_roster, read_upload
from counterturn_server.simulation import MOST_FIGHTS
from counterturn_server.web.access import Access, answer, body_as, body_bytes, query_as
from counterturn_server.web.characters_api import CharactersApi
from counterturn_server.web.editor_api import EditorApi
from counterturn_server.web.working import worked_out

Endpoint = Callable[[Request], Awaitable[Response]]

LARGEST_DRAFT = LARGEST * 3 // 2
"""Room for the largest file, in base64."""
_GONE = "The library no longer has that."


class Query(Struct, forbid_unknown_fields=True):
    """These are the query parameters of the preparing routes."""

    name: str = ""
    token: bool = False
    seated: bool = False
    """The caller has a secret of the GM's for that table, and needs no other."""
    start: bool = False
    rules: str = ""
    syntax: Syntax = "toml"
    table: Annotated[str, Meta(pattern=r"^[\w-]{1,64}$")] | None = None
    fights: Annotated[int, Meta(ge=1, le=MOST_FIGHTS)] = 200
    seed: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    version: Annotated[int, Meta(ge=1)] | None = None


class PreparingApi:
    """These routes serve the preparing page: catalogs, uploads, reviews, forecasts and the library."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self._registry = access.registry
        self._library = Library(access.registry.store)
        self._cores = Lock()

    def routes(self) -> list[Route]:
        hosted = (
            ("GET", "catalogs", self._catalogs),
            ("GET", "roster-template", self._template),
            ("POST", "review", self._review),
            ("POST", "upload", self._upload),
            ("POST", "roster", self._roster),
            ("POST", "file", self._file),
            ("POST", "forecast", self._forecast),
            ("POST", "open", self._open),
            ("POST", "handover", self._handover),
            ("POST", "merge", self._merge),
            ("GET", "party", self._party),
            ("GET", "library", self._listing),
            ("POST", "library", self._keep),
            ("GET", "library/{id}", self._take_out),
            ("POST", "library/foes", self._keep_foes),
            ("POST", "library/{id}/restore", self._restore),
            ("DELETE", "library/{id}", self._discard),
        )
        return [
            *(Route(f"/api/preparing/{path}", self._for_host(serve), methods=[verb]) for verb, path, serve in hosted),
            *CharactersApi(self._access).routes(),
            *EditorApi(self._access).routes(),
        ]

    def _for_host(self, serve: Endpoint) -> Endpoint:
        """Makes a route need the host key.

        Its refusals give the cause alone, since the page knows which file it sent.
        """

        async def guarded(request: Request) -> Response:
            self._access.require_host(request)
            try:
                return await serve(request)
            except UnusableFile as unusable:
                raise HTTPException(400, str(unusable)) from None
            except NamesTaken as taken:
                raise HTTPException(409, str(taken)) from None

        return guarded

    async def _catalogs(self, request: Request) -> Response:
        return answer([await worked_out(request, QUERIES, catalog, system) for system in preparable_systems()])

    async def _template(self, request: Request) -> Response:
        return Response(roster_template(system_named(query_as(request, Query).rules)), media_type="text/csv")

    async def _review(self, request: Request) -> Response:
        return answer(await worked_out(request, QUERIES, review, await body_as(request, Preparation)))

    async def _upload(self, request: Request) -> Response:
        query, content = query_as(request, Query), await body_bytes(request, LARGEST)
        return answer(
            await worked_out(request, FILES, read_upload, content, query.name, "token" if query.token else "map")
        )

    async def _roster(self, request: Request) -> Response:
        return answer(
            await worked_out(request, FILES, preview_roster, await body_as(request, RosterSource, LARGEST_DRAFT))
        )

    async def _file(self, request: Request) -> Response:
        syntax = query_as(request, Query).syntax
        text = await worked_out(request, FILES, write_encounter, await _encounter(request), syntax)
        return Response(text, media_type=f"application/{syntax}")

    async def _forecast(self, request: Request) -> Response:
        query, setup = query_as(request, Query), (await _encounter(request)).setup
        if len({sheet.side for sheet in setup.combatants}) < 2:
            raise UnusableFile("a fight takes combatants of at least two sides")
        lines = forecast_lines(setup, query.fights, query.seed, self._cores)
        return StreamingResponse(lines, media_type="application/jsonl")

    async def _open(self, request: Request) -> Response:
        query, encounter = query_as(request, Query), await _encounter(request)
        if query.table is None:
            hosted = await self._registry.open_table(encounter)
        else:
            id = (await self._named_table(request)).id
            await self._registry.next_encounter(id, encounter)
            hosted = Hosted(id, encounter.setup.title, "" if query.seated else await self._registry.sign_in_gm(id))
        if query.start:
            table, step_id = await self._registry.table(hosted.id), new_id()
            await table.submit(GM, step_id, partial(on_behalf_of_gm, id=step_id, step=Start()))
        return answer(hosted)

    async def _handover(self, request: Request) -> Response:
        log, draft = await self._log(request), await body_as(request, Preparation, LARGEST_DRAFT)
        return answer(await worked_out(request, QUERIES, handover, log.system, log.table.encounter, draft))

    async def _party(self, request: Request) -> Response:
        log = await self._log(request)
        return answer(await worked_out(request, QUERIES, party_of, log.system, log.table.encounter))

    async def _merge(self, request: Request) -> Response:
        return answer(await worked_out(request, QUERIES, merged, await body_as(request, MergeRequest)))

    async def _listing(self, _: Request) -> Response:
        return answer(await self._library.listing())

    async def _keep(self, request: Request) -> Response:
        keeping = await body_as(request, SaveRequest, LARGEST_DRAFT)
        [kept] = await self._library.keep([await worked_out(request, FILES, excerpt, keeping)], keeping.if_taken)
        return answer(kept)

    async def _keep_foes(self, request: Request) -> Response:
        foes = await body_as(request, SaveFoesRequest, LARGEST_DRAFT)
        return answer(await self._library.keep(await worked_out(request, FILES, bestiary, foes.draft), foes.if_taken))

    async def _take_out(self, request: Request) -> Response:
        draft = await self._library.take_out(request.path_params["id"], query_as(request, Query).version)
        if draft is None:
            raise HTTPException(404, _GONE)
        return answer(draft)

    async def _restore(self, request: Request) -> Response:
        if not await self._library.restore(request.path_params["id"], query_as(request, Query).version):
            raise HTTPException(404, _GONE)
        return await self._listing(request)

    async def _discard(self, request: Request) -> Response:
        await self._library.discard(request.path_params["id"])
        return await self._listing(request)

    async def _log(self, request: Request) -> LoadedLog:
        return (await self._registry.table((await self._named_table(request)).id)).log

    async def _named_table(self, request: Request) -> Listed:
        id = query_as(request, Query).table
        listed = await self._registry.repository(id).listing() if id else None
        if listed is None:
            raise HTTPException(404, "There is no such table.")
        return listed


async def _encounter(request: Request) -> EncounterFile:
    return await worked_out(request, FILES, finished, await body_as(request, Preparation, LARGEST_DRAFT))
