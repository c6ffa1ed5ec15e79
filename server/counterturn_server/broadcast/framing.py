"""Messages as WebSocket frames, each made and compressed once, however many sockets get it."""

from typing import NamedTuple

import msgspec
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame, Opcode

from counterturn_projections.wire.messages import Link, ServerMessage

LEAST_DEFLATED_BYTES = 256
"""A shorter message would shrink by less than the headers of its packet."""
WINDOW_BITS = 15
_ZLIB_SETTINGS = {"level": 6, "memLevel": 8}

as_json = msgspec.json.Encoder().encode


class Framed(NamedTuple):
    """These are whole frames, in both forms. A server's are not masked, so the same bytes serve every socket."""

    plain: bytes
    deflated: bytes
    """For a socket that took permessage-deflate. Each message is compressed alone, and refers to no other."""


def encoded(message: ServerMessage) -> Framed:
    """A link is never compressed, so that its length says nothing of its secret."""
    return framed(as_json(message), compress=not isinstance(message, Link))


def framed(text: bytes, *, compress: bool = True) -> Framed:
    frame = Frame(Opcode.TEXT, text)
    plain = frame.serialize(mask=False)
    if not compress or len(text) < LEAST_DEFLATED_BYTES:
        return Framed(plain, plain)
    deflate = PerMessageDeflate(True, True, WINDOW_BITS, WINDOW_BITS, _ZLIB_SETTINGS)  # Threads cannot share one.
    return Framed(plain, frame.serialize(mask=False, extensions=[deflate]))


def joined(*messages: Framed) -> Framed:
    """Several messages, to go in one write."""
    return Framed(*map(b"".join, zip(*messages, strict=True)))
