"""Reading one message of a socket, and its reply, whatever goes wrong on the way."""

import re
import time

import msgspec
import structlog

from counterturn_domain.engine.model.steps import DiceMoved, Rejected
from counterturn_domain.error_messages import in_words
from counterturn_projections.wire.messages import Act, ClientMessage, Hello, Link, Refusal, Reply, Taken, Word
from counterturn_server.live.seat_session import SeatSession
from counterturn_server.log.format import BadLog, MissingRules
from counterturn_server.ops import limits, metrics
from counterturn_server.stores.contract import StoreUnavailable

logger = structlog.get_logger()

_ID = re.compile(rb'"id"\s*+:\s*+"[^"]*+"')
_TOO_DEEP = f"This message is nested too deeply. A step may have {limits.NESTING} levels."


class _Identified(msgspec.Struct):
    id: Word


_messages: msgspec.json.Decoder[ClientMessage] = msgspec.json.Decoder(ClientMessage)


def read(sent: bytes) -> ClientMessage | Refusal:
    if len(sent) > limits.MESSAGE_BYTES:
        text = f"This message is too long: the limit is {limits.MESSAGE_BYTES:,} bytes."
        return Refusal(id_in(sent), "too_large", text)
    try:
        message = _messages.decode(sent)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        return Refusal(id_in(sent), "malformed", f"This message cannot be read: {in_words(error)}.")
    except RecursionError:
        return Refusal(None, "malformed", _TOO_DEEP)
    if (
        isinstance(message, Act)
        and sent.count(b"{") + sent.count(b"[") > limits.NESTING
        and limits.too_deep(message.step)
    ):
        return Refusal(message.id, "malformed", _TOO_DEEP)
    return message


def id_in(sent: bytes) -> str | None:
    """The id of an unreadable message, if it has one, so that its client can tell which was refused.

    Of one that is too long, only the start may be at hand. That is read up to the id.
    """
    if len(sent) > limits.MESSAGE_BYTES and (id := _ID.search(sent, endpos=limits.MESSAGE_BYTES)):
        sent = sent[: id.end()] + b"}"
    try:
        return msgspec.json.decode(sent, type=_Identified).id
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


async def answer(session: SeatSession, sent: bytes) -> Reply:
    request = read(sent)
    if isinstance(request, Refusal):
        return request
    if isinstance(request, Hello):
        return Refusal(None, "malformed", "This socket has already said `hello`.")
    structlog.contextvars.bind_contextvars(command=request.id)
    began = time.perf_counter()
    try:
        reply = await session.answer(request)
    except Exception as error:
        reply = refusal(request.id, error)
    if isinstance(request, Act):
        metrics.latency.observe(time.perf_counter() - began)
    if isinstance(reply, Taken):
        logger.info("taken", entry=reply.entry)
    elif isinstance(reply, Refusal):
        logger.info("refused", fault=reply.fault, rule=reply.rule, entry=reply.entry)
    elif isinstance(reply, Link):
        logger.info("link made", to=reply.seat)
    return reply


def refusal(id: str | None, error: Exception) -> Refusal:
    """What a client is told of an exception."""
    match error:
        case Rejected():
            return Refusal(id, error.fault, error.text, resend=isinstance(error, DiceMoved))
        case limits.Busy():
            return Refusal(id, "busy", str(error))
        case StoreUnavailable():
            logger.warning("store away", cause=str(error))
            return Refusal(id, "unknown", "The store is not answering. Play goes on once it does.")
        case MissingRules():
            logger.error("cannot read the log", cause=str(error))
            text = f"This table needs the rules {error.rules!r}. The host must install their package, or mend it."
            return Refusal(id, "internal", text)
        case BadLog():
            # The cause may quote an entry, which is not for every seat to see.
            logger.error("cannot read the log", cause=str(error))
            text = "This table's log is damaged, or from a newer Counterturn. The server's output says which."
            return Refusal(id, "internal", text)
        case _:
            logger.error("failed", exc_info=error)
            return Refusal(id, "internal", "The server failed at that, and nothing has changed.")
