"""A character's sheet, portrait and file over HTTP, as `counterturn_projections.wire.characters` lists them."""

from asyncio import Lock
from collections.abc import Awaitable, Callable
from typing import Any

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system import System
from counterturn_projections.wire.characters import CharacterDraft, StoredPortrait
from counterturn_server.importers.documents import Syntax
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.pictures import Picture, clean_picture
from counterturn_server.ops import limits
from counterturn_server.ops.workers import FILES, QUERIES
from counterturn_server.preparing.character_files import read_character, write_character
from counterturn_server.preparing.character_review import draft_from, review_character
from counterturn_server.preparing.editable_sheets import content_for, editable_sheet
from counterturn_server.preparing.review import review_sheet
from counterturn_server.repository.capacity import TableFull, require_room_for
from counterturn_server.repository.portraits import NoRoom, keep_portrait
from counterturn_server.web.access import Access, answer, body_as, body_bytes, query_as
from counterturn_server.web.working import worked_out

LARGEST_SHEET = 2**20
LARGEST_FILE = 2 * 2**20
LARGEST_PORTRAIT = 20 * 2**20
UPLOADS_A_SECOND, UPLOADS_AT_ONCE = 0.2, 20
"""For each seat."""


class Query(Struct, forbid_unknown_fields=True):
    syntax: Syntax = "toml"


class Subject(Struct, frozen=True):
    """This is the combatant that a request is about, and the seat that may ask about it."""

    table: str
    seat: Seat
    system: System
    state: Encounter
    one: Combatant

    def known_to_side(self) -> Content:
        return content_for(self.system, self.state, self.one.side)

    def known_to_seat(self) -> Content:
        return self.state.content if self.seat.role == "gm" else self.known_to_side()


Endpoint = Callable[[Request, Subject], Awaitable[Response]]


class CharactersApi:
    """These routes serve the dialog in which a player or the GM writes a whole sheet."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self._registry = access.registry
        self._uploads = limits.RateLimiter(UPLOADS_A_SECOND, UPLOADS_AT_ONCE)
        self._keeping = Lock()
        """Pictures are kept one at a time, so that no number of them outruns a seat's room."""

    def routes(self) -> list[Route]:
        served = (
            ("POST", "/review", self._review),
            ("POST", "/portrait", self._portrait),
            ("GET", "/file", self._download),
            ("POST", "/file", self._load),
            ("GET", "", self._editable),
            ("POST", "", self._review_sheet),
        )
        sheet = "/api/tables/{table}/sheets/{who:path}"
        return [Route(sheet + path, self._for_owner(serve), methods=[verb]) for verb, path, serve in served]

    def _for_owner(self, serve: Endpoint) -> Callable[[Request], Awaitable[Response]]:
        """Makes a route need the GM, or the seat that plays the combatant."""

        async def guarded(request: Request) -> Response:
            seat, who = await self._access.seat(request), request.path_params["who"]
            table = request.path_params["table"]
            log = (await self._registry.table(table)).log
            one = log.table.encounter.fighters.get(who) if seat.role == "gm" or who in seat.combatants else None
            if one is None:
                raise HTTPException(403, "This seat does not play that combatant.")
            try:
                return await serve(request, Subject(table, seat, log.system, log.table.encounter, one))
            except UnusableFile as unusable:
                raise HTTPException(400, str(unusable)) from None
            except (NoRoom, TableFull) as full:
                raise HTTPException(413, str(full)) from None

        return guarded

    async def _editable(self, request: Request, it: Subject) -> Response:
        return answer(await worked_out(request, QUERIES, editable_sheet, it.system, it.known_to_seat(), it.one))

    async def _review_sheet(self, request: Request, it: Subject) -> Response:
        raw = await body_as(request, dict[str, Any], LARGEST_SHEET)
        return answer((await worked_out(request, QUERIES, review_sheet, it.system, it.known_to_seat(), raw))[1])

    async def _review(self, request: Request, it: Subject) -> Response:
        draft = await body_as(request, CharacterDraft, LARGEST_SHEET)
        return answer(
            await worked_out(
                request, QUERIES, review_character, it.system, it.known_to_seat(), it.known_to_side(), draft
            )
        )

    async def _download(self, request: Request, it: Subject) -> Response:
        syntax, digest = query_as(request, Query).syntax, it.one.sheet.picture
        portrait = await self._registry.picture_store(it.table).get(digest) if digest else None
        text = await worked_out(
            request, FILES, write_character, it.system, it.known_to_side(), it.one, portrait, syntax
        )
        return Response(text, media_type=f"application/{syntax}")

    async def _portrait(self, request: Request, it: Subject) -> Response:
        content = await self._upload(request, it, LARGEST_PORTRAIT)
        picture = await worked_out(request, FILES, clean_picture, content, "token")
        await self._keep(it, picture)
        return answer(StoredPortrait(picture.digest))

    async def _load(self, request: Request, it: Subject) -> Response:
        content = await self._upload(request, it, LARGEST_FILE)
        character = await worked_out(request, FILES, read_character, content, it.system)
        draft = await worked_out(request, FILES, draft_from, character, it.known_to_side())
        for picture in character.pictures.values():
            await self._keep(it, picture)
        return answer(draft)

    async def _upload(self, request: Request, it: Subject, most: int) -> bytes:
        if not self._uploads.take((it.table, it.seat.id)):
            raise HTTPException(429, "This seat has sent many files just now. Try again in a moment.")
        return await body_bytes(request, most)

    async def _keep(self, it: Subject, picture: Picture) -> None:
        """The GM's pictures count as play, as those of an encounter file do."""
        async with self._keeping:
            if it.seat.role == "gm":
                repository = (await self._registry.table(it.table)).repository
                await require_room_for(repository, {picture.digest: picture.webp})
                await repository.keep_pictures({picture.digest: picture.webp})
            else:
                await keep_portrait(self._registry.store, it.table, it.seat.id, picture.digest, picture.webp)
