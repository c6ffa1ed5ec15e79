"""One WebSocket, from `hello` to close."""

import asyncio
from urllib.parse import urlsplit

import structlog
from starlette.websockets import WebSocket

from counterturn_domain.engine.model.seats import SPECTATOR
from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.wire.messages import Fault, Hello, Refusal
from counterturn_server.broadcast.broadcaster import seat_of
from counterturn_server.broadcast.framing import encoded
from counterturn_server.broadcast.outbox import CloseCode
from counterturn_server.live.delayed_feed import join_delayed
from counterturn_server.live.registry import TableRegistry
from counterturn_server.live.seat_session import SeatSession
from counterturn_server.live.subscribers import Subscriber
from counterturn_server.log.decisions import GM
from counterturn_server.ops import limits, metrics
from counterturn_server.repository.links import SIGNED_OUT
from counterturn_server.web.access import WRONG_LINKS
from counterturn_server.web.addresses import Addresses, is_loopback
from counterturn_server.web.admission import AdmissionControl
from counterturn_server.web.connection import Connection
from counterturn_server.web.replies import answer, id_in, read, refusal

logger = structlog.get_logger()

HELLO_SECONDS = 30
BYTES_A_MESSAGE = 16 * 2**10
"""Against a seat's rate limit, a long message counts as several."""
THROTTLE_SECONDS = 0.05
"""A socket that is over its rate limit is not read for this long, so that even its refusals cost little."""

_CLOSE_CODES: dict[Fault, CloseCode] = {
    "unknown": CloseCode.TRY_LATER,
    "busy": CloseCode.TRY_LATER,
    "internal": CloseCode.INTERNAL,
}


class SocketSession:
    """A socket session authenticates one WebSocket, joins it to its table, and reads its requests in turn."""

    def __init__(
        self, socket: WebSocket, registry: TableRegistry, addresses: Addresses, admission: AdmissionControl
    ) -> None:
        self._socket = socket
        self._registry = registry
        self._addresses = addresses
        self._admission = admission
        self._connection: Connection = socket.state.connection
        self._outbox = self._connection.outbox

    async def run(self) -> None:
        """Serves the socket.

        It is not cancelled if the client disconnects, or a command might be stored and never shown.
        """
        await self._socket.accept()
        with metrics.sockets.track_inprogress():
            if self._admission.draining:
                self._outbox.close(CloseCode.RESTART)
            elif session := await self._handshake():
                logger.info("joined", compressed=self._outbox.deflates)
                self._connection.forget_handshake()
                try:
                    await self._listen(session)
                finally:
                    session.table.leave(session.subscriber.seat, self._outbox)
                    structlog.contextvars.unbind_contextvars("command")
                    logger.info("left")

    async def _handshake(self) -> SeatSession | None:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                sent = await self._connection.next()
        except TimeoutError:
            sent = None
        if sent is None:
            self._outbox.close(CloseCode.TRY_LATER)
            return None
        first = read(sent)
        if isinstance(first, Hello):
            try:
                return await self._join(first)
            except Exception as error:
                first = refusal(None, error)
        if not isinstance(first, Refusal):
            first = Refusal(first.id, "forbidden", "The first message must be `hello`.")
        logger.info("turned away", fault=first.fault)
        metrics.refusals.labels(first.fault).inc()
        self._outbox.close(_CLOSE_CODES.get(first.fault, CloseCode.FORBIDDEN), encoded(first))
        return None

    async def _join(self, hello: Hello) -> SeatSession:
        credential = await self._registry.repository(hello.table).links.credential_of(hello.secret)
        if credential is None:
            if not self._admission.failed_joins.take((self._socket.client and self._socket.client.host, hello.table)):
                raise limits.Busy(WRONG_LINKS)
            raise Rejected("forbidden", SIGNED_OUT)
        if hello.viewing and credential.seat != GM:
            raise Rejected("forbidden", "Only the GM may look through another seat.")
        viewing = None if hello.viewing == GM else hello.viewing
        if hello.tv and credential.seat == GM:
            viewing = viewing or SPECTATOR.id
        structlog.contextvars.bind_contextvars(table=hello.table, seat=credential.seat)
        url = self._socket.url
        origins = self._addresses.choices(f"{'https' if url.is_secure else 'http'}://{url.netloc}", url.hostname)
        table = await self._registry.table(hello.table)
        subscriber = Subscriber(credential, hello.asides, viewing, hello.browser, hello.lean, hello.story_to)
        known = seat_of(table.log.table, subscriber.seat)  # A seat's delay never changes, so any moment can say.
        if (known is None or known.delay) and subscriber.seat_at(await table.current()).delay:
            join_delayed(table, subscriber, self._outbox, hello.head)
        else:
            await table.join(subscriber, self._outbox, hello.head)
        local = is_loopback(urlsplit(origins[0]).hostname)
        return SeatSession(table, subscriber, self._outbox, [f"{origin}/t/{hello.table}" for origin in origins], local)

    async def _listen(self, session: SeatSession) -> None:
        """Answers one request at a time, so a client that does not read its reply is not read from."""
        connection, outbox = self._connection, self._outbox
        rate_limiter, sender = session.table.rate_limiter, session.subscriber.credential.seat
        while not outbox.closed and (sent := await connection.next()) is not None:
            if allowed := rate_limiter.take(sender, 1 + len(sent) // BYTES_A_MESSAGE):
                outbox.answering = True
                reply = await answer(session, sent)
            else:
                text = f"A seat may send {limits.MESSAGES_A_SECOND} messages a second. Send that again in a moment."
                reply = Refusal(id_in(sent), "busy", text)
            if isinstance(reply, Refusal):
                metrics.refusals.labels(reply.fault).inc()
            held_up = outbox.reply(reply)
            if self._admission.draining:
                outbox.close(CloseCode.RESTART)
            elif held_up:
                await held_up
            if not allowed:
                await asyncio.sleep(THROTTLE_SECONDS * (1 + len(sent) // limits.MESSAGE_BYTES))
            elif connection.backlog:
                await asyncio.sleep(0)  # Requests that need no store must not keep the loop to themselves.
