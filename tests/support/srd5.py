"""Arenas of `srd5` with plain gear of their own, so that a ruling does not rest on the starter set's numbers."""

from counterturn_domain.engine.events import Judged, Rolled
from tests.support.arena import CAST, arena

WEAPONS = {
    "sword": {"damage": "1d8", "versatile": "1d10", "type": "slashing"},
    "club": {"damage": "1d6"},
    "knife": {"damage": "1d4", "finesse": True, "off_hand": True, "thrown": 20, "long_range": 60},
    "maul": {"damage": "2d6", "hands": 2},
    "pike": {"damage": "1d10", "hands": 2, "range": 10},
    "bow": {"damage": "1d6", "hands": 2, "range": 20, "long_range": 40},
    "arbalest": {"damage": "1d8", "hands": 2, "range": 80, "long_range": 320, "loading": True},
    "fangs": {"damage": "2d4+2", "to_hit": 4, "natural": True},
}


def fifth(drawing, **more):
    """Everybody has 50 hit points and a club, and with no other keys, AC 10 and +2 to hit."""
    for letter in CAST.keys() & drawing.split():
        who = CAST[letter][0]
        more[who] = {"hp": 50, "main_hand": "club"} | more.get(who, {})
    return arena(drawing, "srd5", **more | {"weapons": WEAPONS | more.get("weapons", {})})


def outcomes(events):
    return [event.outcome for event in events if isinstance(event, Judged)]


def luck(events):
    """That of the first roll: "lucky" for advantage, "unlucky" for disadvantage, or None."""
    return next(event.luck for event in events if isinstance(event, Rolled))


def gauge(fight, who, name="health"):
    return fight.state.fighters[who].gauges[name]
