"""Counterturn with bugs planted in it. A command's `reason` sets one off, and so does a pause."""

from counterturn_projections.views.table import ViewBuilder
from counterturn_server.broadcast import audience_feed
from counterturn_server.cli import main
from counterturn_server.log import decisions, loaded

sound_decide, sound_tell, sound_offer, sound_view = (
    decisions.decide,
    loaded.narrate,
    audience_feed.offer,
    ViewBuilder.view,
)


def decide(system, table, command, keyring):
    events = sound_decide(system, table, command, keyring)
    if command.reason == "crash the rules":
        raise ZeroDivisionError("planted")
    return (*events, {"is": "nonsense"}) if command.reason == "spoil the entry" else events


def tell(system, before, command, events, audience):
    if command.reason == "crash the narration":
        raise ZeroDivisionError("planted")
    return sound_tell(system, before, command, events, audience)


def offer(system, table, seat, menus, **named):
    if table.paused:
        raise ZeroDivisionError("planted")
    return sound_offer(system, table, seat, menus, **named)


def view(view_builder, table):
    if table.paused and view_builder.audience.side == "foes":
        raise ZeroDivisionError("planted")
    return sound_view(view_builder, table)


if __name__ == "__main__":
    decisions.decide, loaded.narrate, audience_feed.offer, ViewBuilder.view = decide, tell, offer, view
    main()
