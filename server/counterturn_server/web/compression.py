"""The terms on which a socket takes permessage-deflate (RFC 7692), and reading what a client has compressed.

Neither side may refer to an earlier message. So a socket keeps no zlib state, and sockets can share a frame.
"""

import zlib
from collections.abc import Sequence

from websockets.exceptions import NegotiationError
from websockets.extensions import Extension, ServerExtensionFactory
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.typing import ExtensionParameter

from counterturn_server.broadcast.framing import WINDOW_BITS
from counterturn_server.ops import limits

_TERMS = ServerPerMessageDeflateFactory(server_no_context_takeover=True, client_no_context_takeover=True)


class Deflated(bytes):
    """This is the first frame's data of a message that is still compressed."""


class SharedDeflate(ServerExtensionFactory, Extension):
    """This extension agrees the terms, and leaves the work for later: to `framing` and to `inflated`.

    The library's own would inflate all that one read holds, which can be a thousand times its size, before any rate
    limit has a say.
    """

    name = _TERMS.name

    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], Extension]:
        answer, agreed = _TERMS.process_request_params(params, accepted_extensions)
        if agreed.local_max_window_bits < WINDOW_BITS:
            raise NegotiationError("Shared frames need the whole window.")
        return answer, self

    def decode(self, frame: Frame, *, max_size: int | None = None) -> Frame:
        if frame.rsv1 and frame.opcode in (Opcode.TEXT, Opcode.BINARY):
            return Frame(frame.opcode, Deflated(frame.data), frame.fin, False, frame.rsv2, frame.rsv3)
        return frame

    def encode(self, frame: Frame) -> Frame:
        return frame


def inflated(message: bytes) -> bytes:
    """A compressed message, cut off one byte past the limit, which is enough to refuse it. Raises `zlib.error`."""
    return zlib.decompressobj(-zlib.MAX_WBITS).decompress(message + b"\0\0\xff\xff", limits.MESSAGE_BYTES + 1)
