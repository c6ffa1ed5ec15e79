"""Estimates the bytes that an object holds, from a sample of each of its large collections."""

import gc
import sys
from collections.abc import Sequence
from types import BuiltinFunctionType, FunctionType, ModuleType

from msgspec import Struct
from msgspec.structs import astuple

_CODE = (type, ModuleType, FunctionType, BuiltinFunctionType)
_LEAVES = frozenset({str, bytes, int, float})
_SMALL_INTS = frozenset(map(id, range(-5, 257)))
_COUNTED_IN_FULL = 40
_SAMPLES = 12


def weight(root: object, borrowed: tuple[type, ...] = ()) -> int:
    """About how many bytes `root` and all that it refers to take, without code and the `borrowed` types.

    It errs high where the items of a large collection share parts. Other threads may change what it looks at.
    """
    total, seen, skipped = 0.0, set(_SMALL_INTS), _CODE + borrowed
    is_skipped: dict[type, bool] = {}
    waiting: list[tuple[Sequence[object], float]] = [((root,), 1.0)]
    while waiting:
        group, stands_for = waiting.pop()
        for one in group:
            if id(one) in seen:
                continue
            seen.add(id(one))
            if (kind := type(one)) not in _LEAVES:
                if kind not in is_skipped:
                    is_skipped[kind] = issubclass(kind, skipped)
                if is_skipped[kind]:
                    continue
                parts = astuple(one) if not gc.is_tracked(one) and isinstance(one, Struct) else gc.get_referents(one)
                if sample := _sample(parts):
                    waiting.append((sample, stands_for * len(parts) / len(sample)))
            total += stands_for * sys.getsizeof(one)
    return round(total)


def _sample(parts: Sequence[object]) -> Sequence[object]:
    """A mapping's parts come in twos or threes, so the stride is a multiple of neither."""
    return parts if len(parts) <= _COUNTED_IN_FULL else parts[:: max(5, len(parts) // _SAMPLES // 6 * 6 + 1)]
