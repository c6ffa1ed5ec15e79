"""Caches for questions about immutable values that are dear to hash or compare, such as a whole encounter."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from operator import is_not
from typing import Any, Generic, TypeVar, TypeVarTuple, cast

Question = TypeVar("Question", bound=Callable[..., Any])
Sources = TypeVarTuple("Sources")
Answer = TypeVar("Answer")


def recalled(most: int) -> Callable[[Question], Question]:
    """Keeps the latest answers. The first argument is immutable and told by identity, and the others by equality."""

    def recalling(work_out: Question) -> Question:
        answers = OrderedDict[Hashable, tuple[object, object]]()

        @wraps(work_out)
        def recall(subject: object, *rest: Hashable) -> object:
            kept = answers.get(key := (id(subject), rest))
            if kept is None:
                # The subject is kept too, so that nothing else can take its id.
                kept = answers[key] = subject, work_out(subject, *rest)
                if len(answers) > most:
                    answers.popitem(last=False)
            return kept[1]

        return cast("Question", recall)

    return recalling


class Latest(Generic[*Sources, Answer]):
    """Works an answer out again only when it is given other objects than the last time."""

    def __init__(self, work_out: Callable[[*Sources], Answer]) -> None:
        self._work_out = work_out
        self._kept: tuple[tuple[object, ...], Answer] | None = None

    def __call__(self, *sources: *Sources) -> Answer:
        kept = self._kept
        if kept is None or any(map(is_not, kept[0], sources)):
            kept = self._kept = sources, self._work_out(*sources)
        return kept[1]
