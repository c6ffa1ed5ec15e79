"""Chooses the bot's next step, by trying its tactics in order of urgency."""

from counterturn_client.bot.moving import close_in, go_to_downed_ally, leave_hazard, ready, search, step_clear
from counterturn_client.bot.no_map import engage, leave_zone
from counterturn_client.bot.outlook import Outlook
from counterturn_client.bot.situation import Situation, Step, best
from counterturn_client.bot.targeting import attack, heal
from counterturn_client.bot.terrain_cache import TerrainCache
from counterturn_client.bot.weapons import load, rearm

LONG_TURN = 30
"""After this many entries, it leaves alone what could go on for ever. All else runs out, so every turn ends."""

_EVEN_ODDS = 0.5
_HEALTH_ORDER = ("dead", "down", "badly hurt", "hurt", "unhurt")


def choose(outlook: Outlook, *, thrifty: bool = False, entries: int = 0, cache: TerrainCache | None = None) -> Step:
    """The next step, on a turn or at a prompt. `entries` counts the log's entries since the turn began.

    A `thrifty` bot spends nothing that is limited. Pass the same `cache` for every step at a table, to save time.
    """
    if outlook.by == "gm":  # Only a person can make a ruling.
        return next(iter(outlook.options("rest"))).step
    long_turn = entries >= LONG_TURN and outlook.prompt is None
    now = Situation(outlook, cache or TerrainCache(), thrifty=thrifty, long_turn=long_turn)
    for tactic in _AT_A_PROMPT if outlook.prompt else _WITH_NO_MAP if outlook.no_map else _ON_A_TURN:
        if step := tactic(now):
            return step
    return now.options("rest")[0].filled()


def stand(now: Situation) -> Step | None:
    return now.first("stand") if now.me.conditions else None


def break_free(now: Situation) -> Step | None:
    """Escapes a hold that hampers it, if that is at least as likely to work as not."""
    return next((one.filled() for one in now.legal("escape") if one.hint.worth >= _EVEN_ODDS), None)


def struggle(now: Situation) -> Step | None:
    """Tries to escape any hold, having found nobody to attack."""
    return now.first("escape")


def guard(now: Situation) -> Step | None:
    """Takes a defensive option with the points left over, if an enemy is near enough to attack."""
    threatened = any(now.away(one) <= 30 for one in now.enemies)
    return now.first("guard") if threatened else None


def defend(now: Situation) -> Step | None:
    return best((one.hint.worth, one.filled()) for one in now.legal("defend"))


def protect(now: Situation) -> Step | None:
    """Protects an ally who is worse off."""
    mine = _HEALTH_ORDER.index(now.me.health)
    allies = ((one, now.tokens[one.hint.ally]) for one in now.legal("protect") if one.hint.ally)
    return best((mine - _HEALTH_ORDER.index(ally.health), one.filled()) for one, ally in allies)


def hinder(now: Situation) -> Step | None:
    """Hinders an enemy, but only with the points that its own turn has left over."""
    if not now.legal("hinder"):
        return None
    order, turn = now.outlook.order(), now.outlook.turn
    ahead = order[: order.index(turn)] if turn in order else ()
    return now.first("hinder") if now.outlook.by in ahead else None


_AT_A_PROMPT = (defend, attack, protect, hinder, heal)
_ON_A_TURN = (
    stand,
    heal,
    load,
    search,
    rearm,
    go_to_downed_ally,
    step_clear,
    break_free,
    attack,
    struggle,
    close_in,
    leave_hazard,
    ready,
    guard,
)
_WITH_NO_MAP = (stand, heal, load, rearm, break_free, attack, struggle, engage, leave_zone, ready, guard)
