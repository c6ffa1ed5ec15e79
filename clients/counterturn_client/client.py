"""Connects one seat to one table. It resumes after a lost connection, and sends again what was not answered."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, Self, TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from counterturn_client.errors import Refused, ServerError
from counterturn_client.lobby import server_url
from counterturn_projections.wire import messages as wire
from counterturn_projections.wire.audit import ReceiptHead, ReceiptRoll, Receipts
from counterturn_projections.wire.options import Option, Route, Shape
from counterturn_projections.wire.patching import patched
from counterturn_projections.wire.story import Line
from counterturn_projections.wire.view import SeatView, Tile, View

Expected = TypeVar("Expected", bound=wire.FromServer)

RETRY_SECONDS = 0.2
MOST_RESENDS = 5
"""How often a step is sent again because others keep rolling. It lets a table of six all roll at once."""
PASSING = ("unknown", "busy")
"""The faults after which the same is sent again."""

_messages: msgspec.json.Decoder[wire.ServerMessage] = msgspec.json.Decoder(wire.ServerMessage)


class Client:
    """A client is one seat's connection to a table. Within `async with`, its attributes follow the table."""

    seat: SeatView
    head: wire.Head
    view: View
    offer: wire.Offer
    lines: list[Line]
    diverged = False
    """The server has lost an entry that it once showed this client."""

    def __init__(self, server: str, table: str, secret: str, *, patience: float = 30) -> None:
        """`patience` is for how many seconds to try a server or store that has gone away."""
        self.table = table
        self._url = server_url(server)
        self._hello = wire.Hello(table=table, secret=secret)
        self._patience = patience
        self._replies: dict[str, wire.Reply | None] = {}
        self._heads: dict[int, ReceiptHead] = {}
        self._ends: dict[int, ReceiptHead] = {}
        self._rolls: list[ReceiptRoll] = []
        self._changed = asyncio.Condition()
        self._failure: Exception | None = None

    async def __aenter__(self) -> Self:
        await self._join()
        self._following = asyncio.create_task(self._follow())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._following.cancel()
        await asyncio.wait([self._following])
        await self._socket.close()

    @property
    def receipts(self) -> Receipts:
        """The heads and rolls that this client was shown, for `counterturn verify --receipts`."""
        return Receipts(self.table, tuple(self._heads.values()), tuple(self._rolls), tuple(self._ends.values()))

    async def act(
        self, by: str, step: dict[str, Any], *, faces: tuple[int, ...] | None = None, reason: str = ""
    ) -> wire.Taken | wire.Refusal:
        """Sends a step. When this returns, `view` and `offer` show what came of it.

        If only somebody else's roll came between, it is sent again with a fresh nonce. Its id and its cue stay, so it
        is taken at most once, and for the moment that was meant. The client must have seen the dice key change:
        otherwise a server could ask for nonces until it liked the roll.
        """
        act = self.compose(by, step, faces=faces, reason=reason)
        reply = await self.request(act)
        for _ in range(MOST_RESENDS):
            if not (isinstance(reply, wire.Refusal) and reply.resend and self.view.commitment != act.commitment):
                break
            act = msgspec.structs.replace(act, commitment=self.view.commitment, nonce=_new_id())
            reply = await self.request(act)
        return reply if isinstance(reply, wire.Refusal) else _expect(wire.Taken, reply)

    def compose(
        self, by: str, step: dict[str, Any], *, faces: tuple[int, ...] | None = None, reason: str = ""
    ) -> wire.Act:
        """The message that `act` would send now."""
        cue, commitment = self.offer.cue, self.view.commitment
        return wire.Act(
            id=_new_id(), by=by, step=step, cue=cue, commitment=commitment, nonce=_new_id(), faces=faces, reason=reason
        )

    async def invite(
        self,
        *combatants: str,
        role: Literal["player", "spectator"] = "player",
        seat: str | None = None,
        add: bool = False,
        share: bool = False,
        delay: float = 0,
        sees_all: bool = False,
    ) -> wire.Link:
        """Makes a link, to an existing `seat` or to a new one.

        A link to a `seat` signs its other devices out, unless `add` is set. Combatants leave their seats, unless
        `share` is set. A spectator's feed is held back by `delay` seconds, and may then be one that `sees_all`.
        """
        invite = wire.Invite(
            id=_new_id(),
            seat=seat,
            role=role,
            combatants=combatants,
            add=add,
            share=share,
            delay=delay,
            sees_all=sees_all,
        )
        return _expect(wire.Link, await self.request(invite))

    async def open_invitation(self) -> wire.Link:
        return _expect(wire.Link, await self.request(wire.Invite(id=_new_id(), open=True)))

    async def routes(
        self, by: str, via: tuple[Tile, ...] = (), *, ahead: bool = False, to: Tile | None = None
    ) -> tuple[Route, ...]:
        request = wire.AskRoutes(id=_new_id(), by=by, via=via, ahead=ahead, to=to)
        return _expect(wire.Routes, await self.request(request)).routes

    async def sight(self) -> tuple[Tile, ...]:
        return _expect(wire.Sight, await self.request(wire.AskSight(id=_new_id()))).tiles

    async def area(self, at: Tile, feet: int, shape: Shape = "burst", by: str | None = None) -> tuple[Tile, ...]:
        asked = wire.AskArea(id=_new_id(), at=at, feet=feet, shape=shape, by=by)
        return _expect(wire.Area, await self.request(asked)).tiles

    async def rulings(self, target: str | None = None, also: tuple[str, ...] = ()) -> tuple[Option, ...]:
        asked = wire.AskRulings(id=_new_id(), target=target, also=also)
        return _expect(wire.Rulings, await self.request(asked)).options

    async def reach(self, entry: int) -> None:
        """Waits until `view` and `offer` are those of this entry, or of a later one."""
        await self.until(lambda: self.head.n >= entry)
        await self.request(wire.Ping(id=_new_id()))  # An entry's offer comes before any later reply.

    async def until(self, holds: Callable[[], object]) -> None:
        """Waits until a test of this client's attributes is true. An entry's `offer` comes just after its `view`."""
        async with self._changed:
            await self._changed.wait_for(lambda: self._failure or holds())
        if self._failure and not holds():
            raise self._failure

    async def request(self, request: wire.Request) -> wire.Reply:
        """Sends a message until it is answered. "unknown" or "busy" is returned only once `patience` has run out."""
        clock = asyncio.get_running_loop().time
        deadline = clock() + self._patience
        while True:
            reply = await self._ask_once(request)
            unsure = reply is None or (isinstance(reply, wire.Refusal) and reply.fault in PASSING)
            if not unsure or clock() > deadline:
                return reply or wire.Refusal(request.id, "unknown", "The connection was lost before each answer.")
            if reply is not None:
                await asyncio.sleep(RETRY_SECONDS)

    async def _ask_once(self, request: wire.Request) -> wire.Reply | None:
        """Sends a request and returns its reply, or None if the connection was lost and has been made again."""
        socket = self._socket
        self._replies[request.id] = None
        try:
            with suppress(ConnectionClosed):
                await socket.send(msgspec.json.encode(request), text=True)
            await self.until(lambda: self._replies.get(request.id) or self._socket is not socket)
            return self._replies.get(request.id)
        finally:
            self._replies.pop(request.id, None)

    async def _follow(self) -> None:
        try:
            while True:
                try:
                    await self._take(await self._socket.recv())
                except ConnectionClosed as closed:
                    if closed.rcvd and closed.rcvd.code == CloseCode.MESSAGE_TOO_BIG:
                        raise ServerError("A message was too large for the server to read.") from closed
                    await self._resume()
        except Exception as failure:  # It is raised to whoever waits.
            self._failure = failure
            await self._notify_waiters()

    async def _resume(self) -> None:
        clock = asyncio.get_running_loop().time
        deadline = clock() + self._patience
        self._hello = msgspec.structs.replace(self._hello, head=self.head)
        while True:
            try:
                return await self._join()
            except ServerError as error:
                if clock() > deadline or (isinstance(error, Refused) and error.refusal.fault not in PASSING):
                    raise
            await asyncio.sleep(RETRY_SECONDS)

    async def _join(self) -> None:
        secure = self._url.scheme == "https"
        address = str(self._url.copy_with(scheme="wss" if secure else "ws", path=self._url.path.rstrip("/") + "/ws"))
        try:
            socket: ClientConnection = await connect(address, max_size=None, proxy=secure or None)
            try:
                await socket.send(msgspec.json.encode(self._hello), text=True)
                snapshot = _expect(wire.Snapshot, _decoded(await socket.recv()))
                offer = _expect(wire.Offer, _decoded(await socket.recv()))
            except BaseException:
                socket.transport.close()
                raise
        except (OSError, WebSocketException) as error:
            raise ServerError(f"Cannot reach {self._url}: {error}.") from error
        self._apply(snapshot)
        self._apply(offer)
        self._socket = socket
        await self._notify_waiters()

    async def _take(self, text: str | bytes) -> None:
        self._apply(_decoded(text))
        await self._notify_waiters()

    def _apply(self, message: wire.ServerMessage) -> None:
        match message:
            case wire.Snapshot():
                self.seat, self.head, self.view = message.seat, message.head, message.view
                self.lines = list(message.lines)
                self.diverged |= message.diverged
                self._record_receipts(message.head, ())
                if end := message.follows:
                    self._ends.setdefault(end.n, ReceiptHead(end.n, end.hash))
            case wire.Update():
                self.head, self.view = message.head, patched(self.view, message.patch)
                self.lines += message.lines
                self._record_receipts(message.head, message.lines)
            case wire.Offer():
                self.offer = message
            case (
                wire.Presence()
                | wire.Countdown()
                | wire.Pointed()
                | wire.Outage()
                | wire.Held()
                | wire.Seen()
                | wire.Recapped()
            ):
                pass  # It does not ask for asides.
            case wire.Refusal(id=None):
                raise Refused(message)
            case _ if message.id in self._replies:
                self._replies[message.id] = message

    def _record_receipts(self, head: wire.Head, lines: tuple[Line, ...]) -> None:
        """Records an entry's receipts, the first time that it is shown: a later showing may be of a rewritten log."""
        if head.n not in self._heads:
            self._heads[head.n] = ReceiptHead(head.n, head.hash)
            self._rolls += [ReceiptRoll(head.n, line.roll.sides, line.roll.faces) for line in lines if line.roll]

    async def _notify_waiters(self) -> None:
        async with self._changed:
            self._changed.notify_all()


def _decoded(text: str | bytes) -> wire.ServerMessage:
    try:
        return _messages.decode(text)
    except msgspec.DecodeError as error:
        raise ServerError(f"The server sent what this client cannot read: {error}.") from None


def _expect(kind: type[Expected], message: wire.ServerMessage) -> Expected:
    if isinstance(message, kind):
        return message
    if isinstance(message, wire.Refusal):
        raise Refused(message)
    raise ServerError(f"The server sent {type(message).__name__} in place of {kind.__name__}.")


def _new_id() -> str:
    return secrets.token_urlsafe(16)
