"""Decodes a request's body. A large one is decoded in another process, so this imports little."""

from typing import TypeVar

import msgspec

from counterturn_domain.error_messages import in_words
from counterturn_server.ops.input_shape import TooIntricate, check_json

Body = TypeVar("Body")


class BadBody(Exception):
    """A body that cannot be read. The message names the cause."""


def decoded(body: bytes, shape: type[Body]) -> Body:
    try:
        check_json(body)
        return msgspec.json.decode(body, type=shape)
    except TooIntricate as error:
        raise BadBody(f"it {error}") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadBody(in_words(error, kind=shape)) from None
