"""The bot at a table of the arena."""

from counterturn_client.bot import Sent, choose
from counterturn_projections.views.map_queries import routes
from counterturn_server.simulation import bot_step
from counterturn_server.simulation.bot import _entries_this_turn
from tests.support import arena as arenas

STOCK = {"srd5": {"weapons": {"sword": {"damage": "1d8"}}}}
"""What a game's starter set lacks."""


def arena(drawing, rules="action-points", **more):
    return arenas.arena(drawing, rules, **STOCK.get(rules, {}) | more)


def floor(fight):
    return fight.state.waiting.on if fight.state.waiting else fight.turn


def standing_sides(fight):
    return {one.side for one in fight.state.fighters.values() if not (one.down or one.surrendered)}


def wish(fight, thrifty=False):
    return bot_step(fight.system, fight.table, floor(fight), thrifty=thrifty)


def wish_of_a_client(fight, thrifty=False):
    """From the whole view, menu and routes, as they go over the wire. That view is a player's, and so under fog."""
    who = floor(fight)
    menu = next(menu for menu in fight.offer().menus if menu.by == who)
    ways = () if menu.prompt else routes(fight.system, fight.table, fight.table.seats["gm"], who, ())
    sent = Sent(fight.view(fight.state.fighters[who].side), menu, ways)
    return choose(sent, thrifty=thrifty, entries=_entries_this_turn(fight.table))


def play(fight, thrifty=False):
    step = wish(fight, thrifty)
    fight.take(fight.command(floor(fight), step))
    return step


def turn(fight, thrifty=False):
    """Plays until the turn is over, and gives the steps of the one whose turn it was."""
    who, number, steps = fight.turn, fight.round, []
    while (fight.turn, fight.round) == (who, number):
        assert len(steps) < 50, "the turn does not end"
        own = floor(fight) == who
        step = play(fight, thrifty)
        steps += [step] * own
    return steps


def deeds(steps):
    return [step["do"] for step in steps]
