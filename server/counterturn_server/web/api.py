"""The HTTP API, whose requests and answers `counterturn_projections.wire.lobby` lists."""

import asyncio
import hmac

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from counterturn_projections.wire.lobby import Example, Hosted, Listed, Source
from counterturn_server.decisions import GM
from counterturn_server.importers.encounter_file import LARGEST, EncounterFile, parse_encounter
from counterturn_server.importers.examples import examples
from counterturn_server.tables.archive import listings
from counterturn_server.tables.hall import Hall

MOST_BODY_BYTES = 2 * LARGEST  # As a JSON string, a file can grow.


class Api:
    def __init__(self, hall: Hall, host_key: str) -> None:
        self._hall = hall
        self._host_key = host_key

    def routes(self) -> list[Route]:
        return [
            Route("/api/examples", self._list_examples),
            Route("/api/tables", self._list_tables),
            Route("/api/tables", self._open_table, methods=["POST"]),
            Route("/api/tables/{table}/reopen", self._reopen, methods=["POST"]),
            Route("/api/tables/{table}/encounters", self._next_encounter, methods=["POST"]),
            Route("/api/tables/{table}/log", self._export),
        ]

    async def _list_examples(self, request: Request) -> Response:
        self._require_host(request)
        found = (await asyncio.to_thread(examples)).items()
        return _json([Example(id, it.setup.title, it.system.name, len(it.setup.combatants)) for id, it in found])

    async def _list_tables(self, request: Request) -> Response:
        self._require_host(request)
        return _json(await listings(self._hall.store))

    async def _open_table(self, request: Request) -> Response:
        self._require_host(request)
        return _json(await self._hall.open_table(await _encounter(request)))

    async def _reopen(self, request: Request) -> Response:
        self._require_host(request)
        listed = await self._listing(request)
        return _json(Hosted(listed.id, listed.title, await self._hall.archive(listed.id).new_secret(GM)))

    async def _next_encounter(self, request: Request) -> Response:
        await self._require_gm(request)
        listed = await self._listing(request)
        await self._hall.next_encounter(listed.id, await _encounter(request))
        return _json(await self._listing(request))

    async def _export(self, request: Request) -> Response:
        await self._require_gm(request)
        listed = await self._listing(request)
        return Response(await self._hall.archive(listed.id).export(), media_type="application/jsonl")

    async def _listing(self, request: Request) -> Listed:
        listed = await self._hall.archive(request.path_params["table"]).listing()
        if listed is None:
            raise HTTPException(404, "There is no such table.")
        return listed

    def _is_host(self, request: Request) -> bool:
        return hmac.compare_digest(_bearer(request).encode(), self._host_key.encode())

    def _require_host(self, request: Request) -> None:
        if not self._is_host(request):
            raise HTTPException(401, "This needs the host key, which is in the link that the server printed.")

    async def _require_gm(self, request: Request) -> None:
        archive = self._hall.archive(request.path_params["table"])
        if not self._is_host(request) and await archive.seat_of(_bearer(request)) != GM:
            raise HTTPException(401, "This needs the host key, or the secret of the table's GM.")


def _bearer(request: Request) -> str:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    return key if scheme.lower() == "bearer" else ""


async def _encounter(request: Request) -> EncounterFile:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BODY_BYTES:
            raise HTTPException(413, f"A request may hold {MOST_BODY_BYTES // 2**20} MiB at most.")
    try:
        source = msgspec.json.decode(body, type=Source)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise HTTPException(400, f"The request cannot be read: {error}.") from None
    match source:
        case Source(example=None, text=str(text)):
            return await asyncio.to_thread(parse_encounter, text, source.format)
        case Source(example=str(example), text=None):
            if example not in examples():
                raise HTTPException(404, f"There is no such example. There are: {', '.join(examples())}.")
            return examples()[example]
        case _:
            raise HTTPException(400, "Give either `example` or `text`.")


def _json(answer: object) -> Response:
    return Response(msgspec.json.encode(answer), media_type="application/json")
