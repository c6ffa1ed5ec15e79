"""The lobby's HTTP API, whose requests and answers `counterturn_projections.wire.lobby` lists."""

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from counterturn_domain.engine.commands.invitations import CLOSED
from counterturn_projections.views.seats import seat_view
from counterturn_projections.views.thumbnail import thumbnail
from counterturn_projections.wire.lobby import Hosted, OwnSeat, Reopening, Source, Wish
from counterturn_server.importers.documents import LARGEST
from counterturn_server.importers.encounter_file import EncounterFile, parse_encounter
from counterturn_server.importers.examples import examples
from counterturn_server.importers.lesson import first_fight
from counterturn_server.importers.pictures import MEDIA_TYPE
from counterturn_server.live.invitation import Invitation
from counterturn_server.live.solo import open_solo
from counterturn_server.ops.workers import FILES, QUERIES
from counterturn_server.repository.tables import listings
from counterturn_server.web.access import Access, answer, bearer, body_as
from counterturn_server.web.lobby_listings import lesson, listed_examples
from counterturn_server.web.working import worked_out

MOST_WISH_BYTES = 2**20


class LobbyApi:
    """These routes open, list and delete tables, and seat guests who have an invitation."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self._registry = access.registry

    def routes(self) -> list[Route]:
        return [
            Route("/api/examples", self._list_examples),
            Route("/api/tables", self._list_tables),
            Route("/api/tables", self._open_table, methods=["POST"]),
            Route("/api/solo", self._open_solo, methods=["POST"]),
            Route("/api/lesson", self._lesson),
            Route("/api/lesson", self._open_lesson, methods=["POST"]),
            Route("/api/tables/{table}/thumbnail", self._thumbnail),
            Route("/t/{table}/pictures/{digest}", self._picture),
            Route("/api/tables/{table}/reopen", self._reopen, methods=["POST"]),
            Route("/api/tables/{table}/seat", self._own_seat),
            Route("/api/tables/{table}/examples", self._list_next_examples),
            Route("/api/tables/{table}/encounters", self._next_encounter, methods=["POST"]),
            Route("/api/tables/{table}/archived", self._archive, methods=["PUT", "DELETE"]),
            Route("/api/tables/{table}", self._delete, methods=["DELETE"]),
            Route("/api/tables/{table}/invitation", self._welcome),
            Route("/api/tables/{table}/invitation", self._grant, methods=["POST"]),
        ]

    async def _list_examples(self, request: Request) -> Response:
        self._access.require_host(request)
        return answer(await worked_out(request, QUERIES, listed_examples))

    async def _list_next_examples(self, request: Request) -> Response:
        listed = await self._access.require_gm(request)
        found = await worked_out(request, QUERIES, listed_examples)
        return answer([example for example in found if example.rules == listed.rules])

    async def _list_tables(self, request: Request) -> Response:
        self._access.require_host(request)
        return answer(await listings(self._registry.store))

    async def _open_table(self, request: Request) -> Response:
        self._access.require_host(request)
        return answer(await self._registry.open_table(await _encounter(request)))

    async def _open_solo(self, request: Request) -> Response:
        self._access.require_host(request)
        return answer(await open_solo(self._registry, await _encounter(request)))

    async def _lesson(self, request: Request) -> Response:
        self._access.require_host(request)
        return answer(await worked_out(request, QUERIES, lesson))

    async def _open_lesson(self, request: Request) -> Response:
        self._access.require_host(request)
        return answer(await open_solo(self._registry, await worked_out(request, QUERIES, first_fight)))

    async def _thumbnail(self, request: Request) -> Response:
        """It is read from the store, so that looking at the lobby keeps no table in memory."""
        self._access.require_host(request)
        log = await self._registry.repository((await self._access.listing(request)).id).load()
        return answer(await worked_out(request, QUERIES, thumbnail, log.table.encounter))

    async def _picture(self, request: Request) -> Response:
        """Serves a picture to anybody who knows its digest, since an `<img>` can send no secret.

        Only those who may see a picture are told its digest.
        """
        webp = await self._registry.picture_store(request.path_params["table"]).get(request.path_params["digest"])
        if webp is None:
            raise HTTPException(404, "There is no such picture.")
        return Response(webp, headers={"Cache-Control": "private, max-age=31536000, immutable"}, media_type=MEDIA_TYPE)

    async def _reopen(self, request: Request) -> Response:
        self._access.require_host(request)
        listed = await self._access.listing(request)
        has_body = request.headers.get("content-length", "0") != "0"
        asked = await body_as(request, Reopening, MOST_WISH_BYTES) if has_body else Reopening()
        return answer(Hosted(listed.id, listed.title, await self._registry.sign_in_gm(listed.id, asked.device)))

    async def _own_seat(self, request: Request) -> Response:
        seat = await self._access.seat(request)
        return answer(OwnSeat((await self._access.listing(request)).title, seat_view(seat)))

    async def _next_encounter(self, request: Request) -> Response:
        listed = await self._access.require_gm(request)
        await self._registry.next_encounter(listed.id, await _encounter(request))
        return answer(await self._access.listing(request))

    async def _archive(self, request: Request) -> Response:
        self._access.require_host(request)
        listed = replace(await self._access.listing(request), archived=request.method == "PUT")
        await self._registry.repository(listed.id).save_listing(listed)
        return answer(listed)

    async def _delete(self, request: Request) -> Response:
        self._access.require_host(request)
        listed = await self._access.listing(request)
        await self._registry.delete(listed.id)
        return answer(listed)

    async def _welcome(self, request: Request) -> Response:
        id = await self._invitation_id(request)
        return answer(await (await self._invitation(request, id)).welcome())

    async def _grant(self, request: Request) -> Response:
        """The body is read first: a table that left memory meanwhile would store the wish, and tell nobody."""
        id = await self._invitation_id(request)
        wish = await body_as(request, Wish, MOST_WISH_BYTES)
        return answer(await (await self._invitation(request, id)).grant(wish))

    async def _invitation_id(self, request: Request) -> str:
        id = await self._access.invitation_id(request)
        if id is None:
            raise HTTPException(401, CLOSED)
        return id

    async def _invitation(self, request: Request, id: str) -> Invitation:
        return Invitation(await self._registry.table(request.path_params["table"]), id, bearer(request))


async def _encounter(request: Request) -> EncounterFile:
    """The encounter that a request names or holds. The limit is doubled, since a file grows as a JSON string."""
    match source := await body_as(request, Source, 2 * LARGEST):
        case Source(example=None, text=str(text)):
            return await worked_out(request, FILES, parse_encounter, text, source.format)
        case Source(example=str(example), text=None):
            found = await worked_out(request, QUERIES, examples)
            if example not in found:
                raise HTTPException(404, f"There is no such example. There are: {', '.join(found)}.")
            return found[example]
        case _:
            raise HTTPException(400, "Give either `example` or `text`.")
