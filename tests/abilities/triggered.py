"""Small fights for the tests of abilities that something sets off. Ada can prick for 2, at no cost."""

import pytest

from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.events import Declared, ReactionWithheld
from tests.support.arena import arena

both_games = pytest.mark.parametrize("rules", ["action-points", "counter-actions"])

ME = {"is": "me"}


def hurts(amount):
    return {"do": "damage", "amount": amount}


def trait(when, **more):
    """An ability that changes nothing of note."""
    return {"when": when, "automatic": True, "effects": [{"do": "heal", "to": "me", "amount": 1}]} | more


PRICK = {"effects": [hurts(2)]}
BRAMBLE = {"when": "harmed", "automatic": True, "if": {"subject": ME, "actor": {"within": 5}}, "effects": [hurts(1)]}


def yard(rules, abilities, drawing="A B\nC .", **more):
    """A combatant's keyword is its sheet, or the list of its abilities. Today's prompts are turned off."""
    quiet = dict.fromkeys(("feint", "advantage_attack", "protect") * (rules == "counter-actions"), "never")
    more.setdefault("ada", ["prick"])
    for who in ("ada", "bram", "cora", "dov"):
        if who[0].upper() in drawing:
            sheet = {"abilities": more[who]} if isinstance(more.get(who), list) else more.get(who, {})
            more[who] = sheet | {"orders": quiet | sheet.get("orders", {})}
    return arena(drawing, rules, abilities={"prick": PRICK, **abilities}, **more)


def health(fight, who):
    one = fight.state.fighters[who]
    return sum(meter.value for meter in fight.system.health.meters(one))


def used(fight):
    """Who used which ability in the last entry."""
    declared = [one for one in fight.entries[-1][2] if isinstance(one, Declared) and isinstance(one.step, Invoke)]
    return [(one.who, one.step.key[1]) for one in declared]


def withheld(fight):
    """Whose ability was withheld in the last entry, and by which rule."""
    events = [one for one in fight.entries[-1][2] if isinstance(one, ReactionWithheld) and one.ability]
    return [(one.who, one.ability, one.objection.rule) for one in events]
