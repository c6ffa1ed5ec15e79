"""A cache for what is worked out from an encounter's definitions alone."""

from collections.abc import Callable
from typing import TypeVar
from weakref import finalize

from counterturn_domain.engine.model.content import Content

T = TypeVar("T")


def per_content(work_out: Callable[[Content], T]) -> Callable[[Content], T]:
    """Keeps a function's answer for as long as the content lives, which the answer must not refer to.

    Content holds dicts and so has no hash. It is known by its identity.
    """
    answers: dict[int, T] = {}

    def cached(content: Content) -> T:
        if (key := id(content)) not in answers:
            answers[key] = work_out(content)
            finalize(content, answers.pop, key, None)
        return answers[key]

    return cached
