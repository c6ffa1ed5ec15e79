"""Arenas with plain gear of their own, so that a ruling does not rest on the starter set's numbers."""

import pytest

from counterturn_domain.engine.events import Fizzled, Rolled
from tests.support.arena import CAST, arena

rule = pytest.mark.rule

ACTION_POINTS = {
    "weapons": {
        "sword": {"kind": "one_handed", "damage": "1d8", "stat": "str", "skill": "swords"},
        "knife": {"kind": "light", "damage": "1d4", "stat": "dex", "skill": "knives", "ap": 6},
        "maul": {"kind": "two_handed", "damage": "2d6", "ap": 15},
        "pike": {"kind": "two_handed", "damage": "1d10", "range": 10},
        "bow": {"kind": "bow", "damage": "1d6", "stat": "dex", "range": 60},
        "arbalest": {"kind": "machine", "damage": "1d10", "range": 60, "capacity": 2, "ap": 4, "reload_ap": 7},
        "dart": {"kind": "thrown", "damage": "1d4", "range": 20, "ap": 5},
    },
    "items": {"salve": {"heal": "1d6"}},
}

COUNTER_ACTIONS = {
    "weapons": {
        "sword": {"damage": "1d8"},
        "knife": {"damage": "1d4+1"},
        "maul": {"hands": 2, "damage": "2d6"},
        "pike": {"hands": 2, "damage": "1d10", "range": 10},
        "bow": {"hands": 2, "damage": "1d6", "range": 60, "loading": "arrow"},
        "dart": {"damage": "1d4", "range": 20, "thrown": True},
        "saw": {"damage": "1d8", "powered": True, "charges": 3, "burst_damage": "1d6"},
        "coilgun": {"damage": "1d6", "range": 60, "loading": "chamber", "capacity": 6, "powered": True, "charges": 2},
    },
    "armors": {
        "shirt": {"kind": "hauberk", "reduction": 1},
        "coat": {"kind": "brigandine", "defense": "2d6", "reduction": 3},
    },
    "spells": {
        "bolt": {"essence": 2, "damage": "1d6+1"},
        "spark": {"actions": 1, "damage": "1d4"},
        "mend": {"essence": 1, "heal": "1d6"},
        "blast": {"essence": 3, "damage": "2d6", "area": 10, "instinct": "reaction", "difficulty": 6},
        "storm": {"rounds": 2, "essence": 4, "damage": "1d12"},
        "rebuke": {"actions": 1, "essence": 1, "damage": "1d4", "counter": "casts"},
    },
    "items": {
        "tonic": {"heal": "1d6"},
        "gauze": {"heal": "1d4", "medical": True},
        "splint": {"heal": "1d8", "medical": True, "actions": 3},
        "venom": {"poison": "1d12"},
    },
}

ALERT = {"feint": "ask"}
"""The orders of one who is to be asked about feints."""


def ap(drawing, **more):
    """An arena of `action-points`."""
    return arena(drawing, "action-points", **_stocked(ACTION_POINTS, more))


def ca(drawing, **more):
    """An arena of `counter-actions`, where nobody feints unless their sheet has `orders`."""
    for letter in CAST.keys() & drawing.split():
        who = CAST[letter][0]
        more[who] = {"orders": {"feint": "never"}} | more.get(who, {})
    return arena(drawing, "counter-actions", **_stocked(COUNTER_ACTIONS, more))


def _stocked(stock, more):
    return more | {section: definitions | more.get(section, {}) for section, definitions in stock.items()}


either_system = pytest.mark.parametrize("arena", [ap, ca], ids=["action-points", "counter-actions"])


def skip_to(fight, who):
    """Ends turns until it is `who`'s, and at least one."""
    for _ in range(2 * len(fight.state.fighters)):
        fight[fight.turn].end_turn()
        if fight.turn == who:
            return
    raise AssertionError(f"{who} gets no turn")


def along(first, last, y=0):
    """A straight path, from column `first` to column `last`, either way."""
    way = 1 if last >= first else -1
    return [(x, y) for x in range(first, last + way, way)]


def totals(events):
    """What each roll came to, in order."""
    return [event.total for event in events if isinstance(event, Rolled)]


def rollers(events):
    return [(event.who, event.purpose) for event in events if isinstance(event, Rolled)]


def fizzled(events):
    """Whose action fizzled, in order."""
    return [event.who for event in events if isinstance(event, Fizzled)]
