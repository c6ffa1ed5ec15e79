"""One WebSocket, from `hello` to close."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

import msgspec
import structlog
from starlette.websockets import WebSocket, WebSocketDisconnect

from counterturn_domain.engine.command import Rejected
from counterturn_projections.wire.messages import (
    ClientMessage,
    Fault,
    Hello,
    Link,
    Refusal,
    Reply,
    Request,
    Taken,
    Word,
)
from counterturn_server.decisions import GM
from counterturn_server.log import BadLog
from counterturn_server.stores.contract import StoreAway
from counterturn_server.tables.gallery import NO_SEAT
from counterturn_server.tables.hall import Hall
from counterturn_server.tables.outbox import Outbox, Parting, encoded
from counterturn_server.tables.room import Guest
from counterturn_server.tables.visit import Visit
from counterturn_server.web.addresses import Addresses, is_loopback

logger = structlog.get_logger()

MOST_MESSAGE_BYTES = 64 * 2**10
HELLO_SECONDS = 30
SEND_SECONDS = 30

_PARTINGS: dict[Fault, Parting] = {"unknown": Parting.TRY_LATER, "internal": Parting.INTERNAL}


class _Identified(msgspec.Struct):
    id: Word


_messages: msgspec.json.Decoder[ClientMessage] = msgspec.json.Decoder(ClientMessage)


class Conversation:
    def __init__(self, socket: WebSocket, hall: Hall, addresses: Addresses) -> None:
        self._socket = socket
        self._hall = hall
        self._addresses = addresses
        self._outbox = Outbox()

    async def hold(self) -> None:
        await self._socket.accept()
        with suppress(WebSocketDisconnect):
            visit = await self._greet()
            if visit is None:
                await self._speak()
                return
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
                first = await self._receive()
        except TimeoutError:
            self._outbox.close(Parting.TRY_LATER)
            return None
        if isinstance(first, Hello):
            try:
                return await self._seat(first)
            except Exception as error:
                first = _refusal(None, error)
        if not isinstance(first, Refusal):
            first = Refusal(first.id, "forbidden", "The first message must be `hello`.")
        logger.info("turned away", fault=first.fault)
        self._outbox.close(_PARTINGS.get(first.fault, Parting.FORBIDDEN), encoded(first))
        return None

    async def _seat(self, hello: Hello) -> Visit:
        seat = await self._hall.archive(hello.table).seat_of(hello.secret)
        if seat is None:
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
        with suppress(WebSocketDisconnect):
            while True:
                reply: Reply
                match await self._receive():
                    case Hello():
                        reply = Refusal(None, "malformed", "This socket has already said `hello`.")
                    case Refusal() as unreadable:
                        reply = unreadable
                    case request:
                        # A command goes on to the end even if its sender hangs up, or the others would not hear of it.
                        reply = await asyncio.shield(_answer(visit, request))
                await self._outbox.reply(reply)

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
                    return None
                except RuntimeError:  # What uvicorn raises once it has closed the socket itself.
                    return None

    async def _receive(self) -> ClientMessage | Refusal:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return _read(frame.get("bytes") or (frame.get("text") or "").encode())


def _read(sent: bytes) -> ClientMessage | Refusal:
    if len(sent) > MOST_MESSAGE_BYTES:
        text = f"This message has {len(sent):,} bytes, and the limit is {MOST_MESSAGE_BYTES:,}."
        return Refusal(_id_in(sent), "too_large", text)
    try:
        return _messages.decode(sent)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        return Refusal(_id_in(sent), "malformed", f"This message cannot be read: {str(error)[:200]}.")
    except RecursionError:
        return Refusal(None, "malformed", "This message is nested too deeply.")


def _id_in(sent: bytes) -> str | None:
    """Lets a client tell which of its messages was unreadable."""
    try:
        return msgspec.json.decode(sent, type=_Identified).id
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


async def _answer(visit: Visit, request: Request) -> Reply:
    with structlog.contextvars.bound_contextvars(command=request.id):
        try:
            reply = await visit.answer(request)
        except Exception as error:
            reply = _refusal(request.id, error)
        if isinstance(reply, Refusal):
            logger.info("refused", fault=reply.fault, rule=reply.rule, entry=reply.entry)
        elif isinstance(reply, Taken):
            logger.info("taken", entry=reply.entry)
        elif isinstance(reply, Link):
            logger.info("link made", to=reply.seat)
        return reply


def _refusal(id: str | None, error: Exception) -> Refusal:
    match error:
        case Rejected():
            return Refusal(id, error.fault, error.text)
        case StoreAway():
            logger.warning("store away", cause=str(error))
            return Refusal(id, "unknown", "The store is not answering. Send that again in a moment.")
        case BadLog():
            # The cause may quote an entry, which is not for every seat to see.
            logger.error("cannot read the log", cause=str(error))
            text = "This table's log is damaged, or from a newer Counterturn. The server's output says which."
            return Refusal(id, "internal", text)
        case _:
            logger.error("failed", exc_info=error)
            return Refusal(id, "internal", "The server failed at that, and nothing has changed.")
