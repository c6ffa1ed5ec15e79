"""One WebSocket, from `hello` to close."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

import structlog
from starlette.websockets import WebSocket, WebSocketDisconnect

from counterturn_domain.engine.command import Rejected
from counterturn_projections.wire.messages import Fault, Hello, Refusal, Reply
from counterturn_server import limits, metrics
from counterturn_server.decisions import GM
from counterturn_server.tables.gallery import NO_SEAT
from counterturn_server.tables.hall import Hall
from counterturn_server.tables.outbox import Outbox, Parting, encoded
from counterturn_server.tables.room import Guest
from counterturn_server.tables.visit import Visit
from counterturn_server.web.addresses import Addresses, is_loopback
from counterturn_server.web.door import Door
from counterturn_server.web.replies import answer, id_in, read, refusal

logger = structlog.get_logger()

HELLO_SECONDS = 30
SEND_SECONDS = 30
BYTES_A_MESSAGE = 16 * 2**10
"""Against a seat's allowance, a long message counts as several."""
REST_SECONDS = 0.05
"""A socket that is over its allowance is not read for this long, so that even its refusals cost little."""

_PARTINGS: dict[Fault, Parting] = {
    "unknown": Parting.TRY_LATER,
    "busy": Parting.TRY_LATER,
    "internal": Parting.INTERNAL,
}


class Conversation:
    def __init__(self, socket: WebSocket, hall: Hall, addresses: Addresses, door: Door) -> None:
        self._socket = socket
        self._hall = hall
        self._addresses = addresses
        self._door = door
        self._outbox = Outbox()
        self._answering = asyncio.Lock()

    async def hold(self) -> None:
        await self._socket.accept()
        with suppress(WebSocketDisconnect), metrics.sockets.track_inprogress():
            if visit := await self._greet():
                await self._converse(visit)
            else:
                await self._speak()

    async def _converse(self, visit: Visit) -> None:
        with self._door.admitting(self._see_out):
            logger.info("joined")
            halves = [asyncio.create_task(self._listen(visit)), asyncio.create_task(self._speak())]
            try:
                for ended in (await asyncio.wait(halves, return_when=asyncio.FIRST_COMPLETED))[0]:
                    ended.result()
            finally:
                visit.table.leave(visit.seat, self._outbox)
                for half in halves:
                    half.cancel()
                logger.info("left")

    async def _greet(self) -> Visit | None:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                first = read(await self._receive())
        except TimeoutError:
            self._outbox.close(Parting.TRY_LATER)
            return None
        if isinstance(first, Hello):
            try:
                return await self._seat(first)
            except Exception as error:
                first = refusal(None, error)
        if not isinstance(first, Refusal):
            first = Refusal(first.id, "forbidden", "The first message must be `hello`.")
        logger.info("turned away", fault=first.fault)
        metrics.refusals.labels(first.fault).inc()
        self._outbox.close(_PARTINGS.get(first.fault, Parting.FORBIDDEN), encoded(first))
        return None

    async def _seat(self, hello: Hello) -> Visit:
        if self._door.draining:
            raise limits.Busy("This node is stopping. Try again in a moment.")
        knocker = self._socket.client and self._socket.client.host, hello.table
        if not self._door.failed_joins.allows(knocker):
            raise limits.Busy("Too many wrong links to this table came from your address. Try again in a moment.")
        seat = await self._hall.archive(hello.table).seat_of(hello.secret)
        if seat is None:
            self._door.failed_joins.spend(knocker)
            raise Rejected("forbidden", NO_SEAT.text)
        if hello.viewing and seat != GM:
            raise Rejected("forbidden", "Only the GM may look through another seat.")
        structlog.contextvars.bind_contextvars(table=hello.table, seat=seat)
        url = self._socket.url
        origin = self._addresses.for_guests(f"{'https' if url.is_secure else 'http'}://{url.netloc}", url.hostname)
        table = await self._hall.table(hello.table)
        guest = Guest(hello.viewing or seat, hello.asides, viewing=hello.viewing not in (None, GM))
        await table.join(guest, self._outbox, hello.head)
        local = is_loopback(urlsplit(origin).hostname)
        return Visit(table, guest.seat, f"{origin}/t/{hello.table}", local, guest.viewing)

    async def _listen(self, visit: Visit) -> None:
        allowances, spender = visit.table.allowances, GM if visit.viewing else visit.seat
        with suppress(WebSocketDisconnect):
            while True:
                sent = await self._receive()
                if allowances.allows(spender):
                    allowances.spend(spender, 1 + len(sent) // BYTES_A_MESSAGE)
                    async with self._answering:
                        await self._reply(await _answer(visit, sent))
                else:
                    text = f"A seat may send {limits.MESSAGES_A_SECOND} messages a second. Send that again in a moment."
                    await self._reply(Refusal(id_in(sent), "busy", text))
                    await asyncio.sleep(REST_SECONDS * (1 + len(sent) // limits.MESSAGE_BYTES))

    async def _reply(self, reply: Reply) -> None:
        if isinstance(reply, Refusal):
            metrics.refusals.labels(reply.fault).inc()
        await self._outbox.reply(reply)

    async def _see_out(self) -> None:
        await self._answering.acquire()  # For good: no more is answered here.
        self._outbox.close(Parting.RESTART)

    async def _speak(self) -> None:
        with suppress(WebSocketDisconnect):
            while True:
                waiting = await self._outbox.next()
                try:
                    async with asyncio.timeout(SEND_SECONDS):
                        if isinstance(waiting, Parting):
                            return await self._socket.close(waiting)
                        await self._socket.send_text(waiting)
                except TimeoutError:
                    logger.info("dropped, as it does not read")
                    metrics.dropped.inc()
                    return None
                except RuntimeError:  # What uvicorn raises once it has closed the socket itself.
                    return None

    async def _receive(self) -> bytes:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return frame.get("bytes") or (frame.get("text") or "").encode()


async def _answer(visit: Visit, sent: bytes) -> Reply:
    match read(sent):
        case Hello():
            return Refusal(None, "malformed", "This socket has already said `hello`.")
        case Refusal() as unreadable:
            return unreadable
        case request:
            # A command goes on to the end even if its sender hangs up, or the others would not hear of it.
            return await asyncio.shield(answer(visit, request))
