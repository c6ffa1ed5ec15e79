"""Authenticates HTTP requests, reads their bodies and queries, and encodes responses."""

import hmac
from typing import TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from counterturn_domain.engine.model.seats import GM_SEAT, Seat
from counterturn_domain.error_messages import in_words
from counterturn_projections.wire.lobby import Listed
from counterturn_server.live.registry import TableRegistry
from counterturn_server.ops import limits
from counterturn_server.ops.parsing_process import parse_apart
from counterturn_server.ops.workers import FILES
from counterturn_server.repository.links import ONLY_THE_FEED
from counterturn_server.web.bodies import BadBody, decoded
from counterturn_server.web.working import worked_out

Body = TypeVar("Body")

MOST_BODY_BYTES = 16 * 2**20
LIGHT_BODY_BYTES = 2**19
"""A larger body is checked and decoded on a worker."""
WRONG_LINKS = "Too many wrong links to this table came from your address. Try again in a moment."
WRONG_KEYS = "Too many wrong links or host keys came from your address. Try again in a moment."


class Access:
    """This checks who may make an HTTP request. Wrong secrets count against an address at one table, with its failed
    joins.

    The host key can be tried at any table, even one that does not exist, so wrong ones count against the address alone.
    A right secret is never held back: it cannot be guessed, and a guest at the same address must not shut others out.
    """

    def __init__(self, registry: TableRegistry, host_key: str, failed_joins: limits.RateLimiter) -> None:
        self.registry = registry
        self._host_key = host_key
        self._failed_joins = failed_joins
        self._failed_keys = limits.RateLimiter(limits.FAILED_JOINS_A_SECOND, limits.FAILED_JOINS_AT_ONCE)

    def require_host(self, request: Request) -> None:
        if not self._is_host(request):
            raise HTTPException(401, "This needs the host key, which is in the link that the server printed.")

    async def require_gm(self, request: Request) -> Listed:
        seat = await self._seat(request)
        if seat is None or seat.role != "gm":
            raise HTTPException(401, "This needs the host key, or the secret of the table's GM.")
        return await self.listing(request)

    async def seat(self, request: Request) -> Seat:
        """The seat of whoever sent a request, unless it is delayed. The host key counts as the GM's seat."""
        if (seat := await self.any_seat(request)).delay:
            raise HTTPException(403, ONLY_THE_FEED)
        return seat

    async def any_seat(self, request: Request) -> Seat:
        """The same, delayed or not, for a route that holds its own answer back."""
        if (seat := await self._seat(request)) is None:
            raise HTTPException(401, "This needs the secret of a seat at the table.")
        await self.listing(request)
        return seat

    async def invitation_id(self, request: Request) -> str | None:
        opened = await self.registry.repository(request.path_params["table"]).links.invitation_of(bearer(request))
        if opened is None:
            self._count_wrong_secret(request)
        return opened

    async def listing(self, request: Request) -> Listed:
        listed = await self.registry.repository(request.path_params["table"]).listing()
        if listed is None:
            raise HTTPException(404, "There is no such table.")
        return listed

    async def _seat(self, request: Request) -> Seat | None:
        """The sender's seat, if any. It is looked up once for a request, so that a wrong secret counts once."""
        if not hasattr(request.state, "seat"):
            request.state.seat = await self._identify(request)
        seat: Seat | None = request.state.seat
        return seat

    async def _identify(self, request: Request) -> Seat | None:
        """A seat's secret is tried first, so that it never counts as a wrong host key."""
        id = request.path_params["table"]
        if credential := await self.registry.repository(id).links.credential_of(bearer(request)):
            return credential.opens(await (await self.registry.table(id)).current())
        may_try_key = self._failed_keys.allows(_address(request))
        if may_try_key and self._is_host(request):
            return GM_SEAT
        self._count_wrong_secret(request)
        if not may_try_key:
            raise HTTPException(429, WRONG_KEYS)
        return None

    def _count_wrong_secret(self, request: Request) -> None:
        if bearer(request) and not self._failed_joins.take((_address(request), request.path_params["table"])):
            raise HTTPException(429, WRONG_LINKS)

    def _is_host(self, request: Request) -> bool:
        if not self._failed_keys.allows(_address(request)):
            raise HTTPException(429, WRONG_KEYS)
        right = hmac.compare_digest(bearer(request).encode(), self._host_key.encode())
        if bearer(request) and not right:
            self._failed_keys.take(_address(request))
        return right


def _address(request: Request) -> str | None:
    return request.client.host if request.client else None


def bearer(request: Request) -> str:
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    return key if scheme.lower() == "bearer" else ""


async def body_bytes(request: Request, most: int = MOST_BODY_BYTES) -> bytes:
    chunks, size = [], 0
    async for chunk in request.stream():
        chunks.append(chunk)
        if (size := size + len(chunk)) > most:
            raise HTTPException(413, f"A request may hold {most // 2**20} MiB at most.")
    if size > LIGHT_BODY_BYTES:
        return await worked_out(request, FILES, b"".join, chunks)
    return b"".join(chunks)


async def body_as(request: Request, shape: type[Body], most: int = MOST_BODY_BYTES) -> Body:
    body = await body_bytes(request, most)
    try:
        if len(body) > LIGHT_BODY_BYTES:
            return await worked_out(request, FILES, lambda: parse_apart(decoded, body, shape))
        return decoded(body, shape)
    except BadBody as fault:
        raise HTTPException(400, f"The request cannot be read: {fault}.") from None


def query_as(request: Request, shape: type[Body]) -> Body:
    try:
        return msgspec.convert(dict(request.query_params), shape, strict=False)
    except msgspec.ValidationError as error:
        raise HTTPException(400, f"The request cannot be read: {in_words(error, kind=shape)}.") from None


def answer(body: object) -> Response:
    return Response(msgspec.json.encode(body), media_type="application/json")
