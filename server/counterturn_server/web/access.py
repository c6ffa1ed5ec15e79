"""Who is asking over HTTP, and reading what they send."""

import hmac
from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from counterturn_domain.engine.table import GM_SEAT, Seat
from counterturn_projections.wire.lobby import Listed
from counterturn_server.tables.hall import Hall

Body = TypeVar("Body")

MOST_BODY_BYTES = 16 * 2**20


class Access:
    def __init__(self, hall: Hall, host_key: str) -> None:
        self.hall = hall
        self._host_key = host_key

    def require_host(self, request: Request) -> None:
        if not self._is_host(request):
            raise HTTPException(401, "This needs the host key, which is in the link that the server printed.")

    async def require_gm(self, request: Request) -> Listed:
        if await self._seat_id(request) != GM_SEAT.id:
            raise HTTPException(401, "This needs the host key, or the secret of the table's GM.")
        return await self.listing(request)

    async def seat(self, request: Request) -> Seat:
        """The host sits as the GM."""
        seat_id = await self._seat_id(request)
        if seat_id is not None:
            table = await self.hall.table((await self.listing(request)).id)
            if seat := table.chronicle.table.seats.get(seat_id):
                return seat
        raise HTTPException(401, "This needs the secret of a seat at the table.")

    async def listing(self, request: Request) -> Listed:
        listed = await self.hall.archive(request.path_params["table"]).listing()
        if listed is None:
            raise HTTPException(404, "There is no such table.")
        return listed

    async def _seat_id(self, request: Request) -> str | None:
        if self._is_host(request):
            return GM_SEAT.id
        return await self.hall.archive(request.path_params["table"]).seat_of(bearer(request))

    def _is_host(self, request: Request) -> bool:
        return hmac.compare_digest(bearer(request).encode(), self._host_key.encode())


def bearer(request: Request) -> str:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    return key if scheme.lower() == "bearer" else ""


async def body_bytes(request: Request, most: int = MOST_BODY_BYTES) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise HTTPException(413, f"A request may hold {most // 2**20} MiB at most.")
    return bytes(body)


async def body_as(request: Request, shape: type[Body], most: int = MOST_BODY_BYTES) -> Body:
    try:
        return msgspec.json.decode(await body_bytes(request, most), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise HTTPException(400, f"The request cannot be read: {error}.") from None


def query_as(request: Request, shape: type[Body]) -> Body:
    try:
        return msgspec.convert(dict(request.query_params), shape, strict=False)
    except msgspec.ValidationError as error:
        raise HTTPException(400, f"The request cannot be read: {error}.") from None


def answer(body: object) -> Response:
    return Response(msgspec.json.encode(body), media_type="application/json")
