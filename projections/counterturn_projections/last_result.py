"""Caches the last result of a function of immutable arguments."""

from collections.abc import Callable
from typing import Generic, TypeVar, TypeVarTuple

Sources = TypeVarTuple("Sources")
Answer = TypeVar("Answer")


class LastResult(Generic[*Sources, Answer]):
    """This wraps a function, and calls it again only when the arguments differ from the last time."""

    def __init__(self, work_out: Callable[[*Sources], Answer]) -> None:
        self._work_out = work_out
        self._kept: tuple[tuple[object, ...], Answer] | None = None

    def __call__(self, *sources: *Sources) -> Answer:
        kept = self._kept
        answer = kept[1] if kept and kept[0] == sources else self._work_out(*sources)
        self._kept = sources, answer  # Even if they are equal: the very same objects are the quickest to compare.
        return answer
