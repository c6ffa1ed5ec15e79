"""Caches the last result of a function whose immutable arguments are slow to compare."""

from collections.abc import Callable
from operator import is_not
from typing import Generic, TypeVar, TypeVarTuple

Sources = TypeVarTuple("Sources")
Answer = TypeVar("Answer")


class LastResult(Generic[*Sources, Answer]):
    """This wraps a function, and calls it again only when the arguments are other objects than the last time."""

    def __init__(self, work_out: Callable[[*Sources], Answer]) -> None:
        self._work_out = work_out
        self._kept: tuple[tuple[object, ...], Answer] | None = None

    def __call__(self, *sources: *Sources) -> Answer:
        kept = self._kept
        if kept is None or any(map(is_not, kept[0], sources)):
            kept = self._kept = sources, self._work_out(*sources)
        return kept[1]
