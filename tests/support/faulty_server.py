"""Counterturn with bugs planted in it. A command's `reason` sets one off, and so does a pause."""

from counterturn_projections.views.table import Viewpoint
from counterturn_server.broadcast import audience_feed
from counterturn_server.cli import main
from counterturn_server.log import decisions, loaded

sound_decide, sound_tell, sound_offer, sound_view = decisions.decide, loaded.tell, audience_feed.offer, Viewpoint.view


def decide(system, table, command, keyring):
    events = sound_decide(system, table, command, keyring)
    if command.reason == "crash the rules":
        raise ZeroDivisionError("planted")
    return (*events, {"is": "nonsense"}) if command.reason == "spoil the entry" else events


def tell(system, before, command, events, audience):
    if command.reason == "crash the narration":
        raise ZeroDivisionError("planted")
    return sound_tell(system, before, command, events, audience)


def offer(system, table, seat, menus):
    if table.paused:
        raise ZeroDivisionError("planted")
    return sound_offer(system, table, seat, menus)


def view(viewpoint, table):
    if table.paused and viewpoint.audience.side == "foes":
        raise ZeroDivisionError("planted")
    return sound_view(viewpoint, table)


if __name__ == "__main__":
    decisions.decide, loaded.tell, audience_feed.offer, Viewpoint.view = decide, tell, offer, view
    main()
