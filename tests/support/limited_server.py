"""Counterturn with other limits, so that a test can reach one at once."""

import json
import sys
from pathlib import Path

from counterturn_server.broadcast import audience_feed
from counterturn_server.cli import main, serving
from counterturn_server.live import bot_runner
from counterturn_server.ops import limits
from counterturn_server.web import connection, node, socket_session

HOMES = (audience_feed, limits, connection, node, socket_session, serving, bot_runner)


def with_limits(**lowered):
    """A `program` for a `Server`."""
    return sys.executable, "-P", Path(__file__), json.dumps(lowered)


if __name__ == "__main__":
    for name, value in json.loads(sys.argv.pop(1)).items():
        [home] = [module for module in HOMES if hasattr(module, name)]
        setattr(home, name, value)
    main()
