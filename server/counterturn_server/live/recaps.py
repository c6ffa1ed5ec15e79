"""Works out a table's recaps once for all the seats that have known the same."""

from itertools import groupby

from counterturn_projections.audit.history import Viewer
from counterturn_projections.audit.recap import recaps
from counterturn_projections.wire.recap import Recap


class RecapCache:
    """This keeps the recaps as of one entry, since a whole audience asks for them as a fight ends."""

    def __init__(self) -> None:
        self._kept: tuple[str, dict[object, tuple[Recap, ...]]] = "", {}

    def latest(self, viewer: Viewer, most: int) -> tuple[Recap, ...]:
        """Only a worker calls this. A table holds one at a time, so those who ask together find the first's answer."""
        entries = viewer.history.entries
        as_of, kept = self._kept
        if as_of != entries[-1].hash:
            self._kept = _, kept = entries[-1].hash, {}
        # One who watches now may have played a foe before, so the key is each audience that the seat has been in.
        key = most, *((audience, next(run).n) for audience, run in groupby(entries, viewer.audience))
        if key not in kept:
            kept[key] = recaps(viewer, most)
        return kept[key]
