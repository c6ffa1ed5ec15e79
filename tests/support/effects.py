"""A small fight with abilities, in either game, for the tests of what effects do."""

from tests.support.arena import CAST, arena

GAMES = ("action-points", "counter-actions")
_UNASKED = {"action-points": ("defense", "counter"), "counter-actions": ("feint", "protect")}
CHECK = {"action-points": "dex", "counter-actions": "reaction"}
"""Something that a check can be rolled with."""


def duel(rules, drawing="A B", *, abilities, owners=("ada",), **more):
    """Everybody has 20 health, in the torso where there are parts. The `owners` have all of the abilities."""
    full = {"hp": {"torso": 20}} if rules == "action-points" else {}
    house_rules = {"undefended_score": 5} if rules == "action-points" else {}
    sheets = {}
    for letter, (who, _) in CAST.items():
        if letter in drawing:
            known = {"abilities": list(abilities)} if who in owners else {}
            sheets[who] = {"orders": dict.fromkeys(_UNASKED[rules], "never"), **full, **known, **more.pop(who, {})}
    house_rules |= more.pop("house_rules", {})
    return arena(drawing, rules, abilities=abilities, house_rules=house_rules, **sheets, **more)


def health(fight, *who):
    """The health of one combatant, or a list of several's."""
    ones = [fight.state.fighters[it] for it in who]
    left = [one.gauges[fight.system.health.gauge(one)] for one in ones]
    return left if who[1:] else left[0]


def set_health(fight, who, to):
    fight.gm.set(who, gauge=fight.system.health.gauge(fight.state.fighters[who]), to=to)


def doing(*effects, **keys):
    return {"effects": list(effects), **keys}


def damage(amount, kind=None, **keys):
    return {"do": "damage", "amount": amount, **({"type": kind} if kind else {}), **keys}


def upon(when, *effects, test=None, automatic=True, **keys):
    """An ability for a moment in which its owner is on the receiving end."""
    test = {"subject": {"is": "me"}, **(test or {})}
    return doing(*effects, when=when, automatic=automatic, **{"if": test}, **keys)


def hit(fight, *damage_dice):
    """The dice of an attack that hits and is not critical, and then those of its damage."""
    return [*([15] if fight.state.rules == "action-points" else [9, 1]), *damage_dice]


def miss(fight):
    return [2] if fight.state.rules == "action-points" else [2, 9]


def attack(rules, *effects, **keys):
    return {"do": "attack", "with": "dex" if rules == "action-points" else "martial_arts", "hit": list(effects), **keys}
