"""Counterturn whose delayed feeds read the time from a file, so that a test can let an hour pass at once."""

import sys
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

from counterturn_server.broadcast import outbox
from counterturn_server.cli import main
from counterturn_server.live import delayed_feed


def with_clock(file):
    """A `program` for a `Server`."""
    return sys.executable, "-P", Path(__file__), str(file)


if __name__ == "__main__":
    clock = Path(sys.argv.pop(1))
    delayed_feed.datetime = SimpleNamespace(now=lambda _: datetime.fromisoformat(clock.read_text()))
    delayed_feed.LOOK_SECONDS = 0.01
    outbox.MOST_WAITING = 4
    main()
