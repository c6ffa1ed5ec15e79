"""Estimates the bytes that an object holds, from a sample of each of its large collections."""

import gc
import sys
from collections.abc import Sequence
from types import BuiltinFunctionType, FunctionType, ModuleType

from msgspec import Struct
from msgspec.structs import astuple

_CODE = (type, ModuleType, FunctionType, BuiltinFunctionType)
_COUNTED_IN_FULL = 40
_SAMPLES = 12


def weight(root: object, borrowed: tuple[type, ...] = ()) -> int:
    """About how many bytes `root` and all that it refers to take, without code and the `borrowed` types.

    It errs high where the items of a large collection share parts. Other threads may change what it looks at.
    """
    total, seen, waiting, skipped = 0.0, set[int](), [(root, 1.0)], _CODE + borrowed
    while waiting:
        one, stands_for = waiting.pop()
        if id(one) in seen or isinstance(one, skipped) or (type(one) is int and -5 <= one <= 256):
            continue
        seen.add(id(one))
        total += stands_for * sys.getsizeof(one)
        parts = astuple(one) if isinstance(one, Struct) and not gc.is_tracked(one) else gc.get_referents(one)
        if sample := _sample(parts):
            each = stands_for * len(parts) / len(sample)
            waiting += [(part, each) for part in sample]
    return round(total)


def _sample(parts: Sequence[object]) -> Sequence[object]:
    """A mapping's parts come in twos or threes, so the stride is a multiple of neither."""
    return parts if len(parts) <= _COUNTED_IN_FULL else parts[:: max(5, len(parts) // _SAMPLES // 6 * 6 + 1)]
