"""Typed values as a client will find them."""

from typing import Any

import msgspec


def json_value(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
