"""The cache of what has been worked out about a map or a table."""

from collections import defaultdict
from collections.abc import Hashable
from weakref import ref


class Answers:
    """This holds, for each question, the answers by their arguments. It may be emptied at any time."""

    __slots__ = ("__weakref__", "by_question", "grows", "used")

    def __init__(self, *, grows: bool = True) -> None:
        self.grows = grows
        """Whether it gains answers as it is used. Otherwise new ones replace the old, so its size changes little."""
        self.by_question = defaultdict[object, dict[Hashable, object]](dict)
        self.used = False
        """Set by whoever reads it, and cleared by whoever keeps caches within their bytes."""
        _ALL.add(ref(self, _ALL.discard))

    def to(self, question: object) -> dict[Hashable, object]:
        self.used = True
        return self.by_question[question]


_ALL = set[ref[Answers]]()


def all_answers() -> set[ref[Answers]]:
    """Every such cache in the process. It is a copy, since other threads make and free them."""
    return _ALL.copy()
