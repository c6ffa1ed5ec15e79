"""Counterturn with one bug, named by the first argument, for the checker to find."""

import sys

from counterturn_server.broadcast import audience_feed
from counterturn_server.cli import main
from counterturn_server.log.decisions import new_id
from counterturn_server.repository import tables
from counterturn_server.stores.redis import RedisStore
from counterturn_server.stores.redis_replicas import Replicas


def forgetful():
    """A command that is sent again is not known for a repeat."""
    tables._command_key = lambda seat, id: new_id()


def hasty():
    """The third line of chat is acknowledged, and never stored."""
    sound = RedisStore.append

    async def append(store, append):
        return b'"text":"line 2"' in append.row.line or await sound(store, append)

    RedisStore.append = append


def impatient():
    """No replica is waited for."""
    Replicas.exchange = lambda _, connection, commands: connection.exchange(commands)
    Replicas.require_all = lambda _: None


def careless():
    """An update leaves out what it has to tell."""
    sound = audience_feed.Update
    audience_feed.Update = lambda head, patch, *_: sound(head, patch)


if __name__ == "__main__":
    {bug.__name__: bug for bug in (forgetful, hasty, impatient, careless)}[sys.argv.pop(1)]()
    main()
