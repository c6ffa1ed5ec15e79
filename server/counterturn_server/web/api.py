"""The lobby's HTTP API, whose requests and answers `counterturn_projections.wire.lobby` lists."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from counterturn_projections.wire.lobby import Example, Hosted, Source
from counterturn_server.decisions import GM
from counterturn_server.importers.encounter_file import EncounterFile, parse_encounter
from counterturn_server.importers.examples import examples
from counterturn_server.tables.archive import listings
from counterturn_server.web.access import Access, answer, body_as


class Api:
    def __init__(self, access: Access) -> None:
        self._access = access
        self._hall = access.hall

    def routes(self) -> list[Route]:
        return [
            Route("/api/examples", self._list_examples),
            Route("/api/tables", self._list_tables),
            Route("/api/tables", self._open_table, methods=["POST"]),
            Route("/api/tables/{table}/reopen", self._reopen, methods=["POST"]),
            Route("/api/tables/{table}/encounters", self._next_encounter, methods=["POST"]),
        ]

    async def _list_examples(self, request: Request) -> Response:
        self._access.require_host(request)
        found = (await asyncio.to_thread(examples)).items()
        return answer([Example(id, it.setup.title, it.system.name, len(it.setup.combatants)) for id, it in found])

    async def _list_tables(self, request: Request) -> Response:
        self._access.require_host(request)
        return answer(await listings(self._hall.store))

    async def _open_table(self, request: Request) -> Response:
        self._access.require_host(request)
        return answer(await self._hall.open_table(await _encounter(request)))

    async def _reopen(self, request: Request) -> Response:
        self._access.require_host(request)
        listed = await self._access.listing(request)
        return answer(Hosted(listed.id, listed.title, await self._hall.archive(listed.id).new_secret(GM)))

    async def _next_encounter(self, request: Request) -> Response:
        listed = await self._access.require_gm(request)
        await self._hall.next_encounter(listed.id, await _encounter(request))
        return answer(await self._access.listing(request))


async def _encounter(request: Request) -> EncounterFile:
    match source := await body_as(request, Source):
        case Source(example=None, text=str(text)):
            return await asyncio.to_thread(parse_encounter, text, source.format)
        case Source(example=str(example), text=None):
            if example not in examples():
                raise HTTPException(404, f"There is no such example. There are: {', '.join(examples())}.")
            return examples()[example]
        case _:
            raise HTTPException(400, "Give either `example` or `text`.")
