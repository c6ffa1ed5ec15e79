"""A cache for what is worked out from an encounter's definitions alone."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar
from weakref import ref

from counterturn_domain.engine.model.content import Content

T = TypeVar("T")


def per_content(work_out: Callable[[Content], T]) -> Callable[[Content], T]:
    """Keeps a function's answer for as long as the content lives, which the answer must not refer to.

    Content holds dicts and so has no hash. It is known by its `id`, which a later content may get too. So an answer
    is stored in one step with what drops it, and neither step runs Python code, in which another thread could come in.
    """
    answers: dict[int, tuple[ref[Content], T]] = {}

    def cached(content: Content) -> T:
        if (kept := answers.get(id(content))) is None:
            kept = answers[id(content)] = ref(content, partial(answers.pop, id(content))), work_out(content)
        return kept[1]

    return cached
