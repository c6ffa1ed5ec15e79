"""Converts typed values to the plain JSON values that a client receives."""

from typing import Any

import msgspec


def json_value(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))
