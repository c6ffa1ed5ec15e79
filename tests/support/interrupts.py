"""A fight that stands at each kind of prompt. It is Ada's turn in all of them, and Bram is the other party."""

import pytest

from tests.support.armory import ALERT, ap, ca
from tests.support.srd5 import fifth

YARD = """
    . . . . . .
    . A B D . +
    . . . . . .
    . . . . . C
"""
ARMED = {"main_hand": "sword", "off_hand": "knife"}
MAGE = {"main_hand": "sword", "spells": ["blast", "rebuke"]}
PRICK = {"do": "damage", "amount": 2}
ABILITIES = {
    "prick": {"effects": [PRICK]},
    "trip": {"effects": [{"do": "apply", "condition": "prone"}]},
    "foil": {"when": "declared", "if": {"subject": {"is": "me"}}, "effects": [{"do": "cancel"}]},
}


def defense():
    fight = ap(YARD, ada=ARMED, bram=ARMED)
    fight.ada.attack("bram")
    return fight


def counter():
    fight = defense()
    fight.bram.parry(dice=[5, 20])
    return fight


def custom():
    fight = ca(YARD)
    fight.ada.custom(text="Kick the table over")
    return fight


def roll():
    fight = ca(YARD, house_rules={"entered_dice": True}, bram={"orders": {"dice": "entered", "feint": "never"}})
    fight.ada.attack("bram", dice=None)
    return fight


def advantage_attack():
    fight = ca(YARD)
    fight.ada.move(path=[(0, 1), (0, 2)])
    return fight


def feint():
    fight = ca(YARD, bram={"orders": ALERT})
    fight.ada.attack("bram")
    return fight


def counter_action():
    fight = ca(YARD, ada=MAGE, bram=MAGE)
    fight.ada.cast(spell="blast", at=(4, 1))
    return fight


def protect():
    fight = counter_action()
    fight.bram.pass_()
    return fight


def _using(*effects, **bram):
    """Ada has used a trick with these effects, on Bram if it takes a target."""
    abilities = ABILITIES | {"trick": {"effects": list(effects)}}
    fight = ca(YARD, abilities=abilities, ada={"abilities": ["trick"]}, bram=bram)
    fight.ada.ability(None if effects[0].get("to") == "me" else "bram", name="trick")
    return fight


def reaction():
    return _using(PRICK, abilities=["foil"])


def choice():
    return _using({"do": "use", "one_of": ["prick", "trip"]})


def destination():
    return _using({"do": "move", "how": "teleport", "feet": 10, "to": "me"})


def ask_gm():
    return _using({"do": "ask_gm", "text": "Does the floor hold?"}, PRICK)


def opportunity_attack():
    fight = fifth(YARD)
    fight.ada.move(path=[(0, 1), (0, 2)])
    return fight


def fire():
    fight = fifth(YARD)
    fight.ada.end_turn()
    fight.bram.ready(when={"kind": "attacks"}, then={"do": "attack"})
    fight.cora.end_turn()
    fight.dov.end_turn()
    fight.ada.attack("bram", dice=[15, 1])
    return fight


def knock_out():
    fight = fifth(YARD, ada={"main_hand": "pike", "orders": {"knock_out": "ask"}}, dov={"hp": 4})
    fight.ada.attack("dov", dice=[19, 4])
    return fight


def legendary_resistance():
    trick = {"effects": [{"do": "check", "with": "dex_save", "difficulty": 15, "fail": [PRICK]}]}
    fight = fifth(YARD, abilities={"trick": trick}, ada={"abilities": ["trick"]}, bram={"legendary_resistance": 1})
    fight.ada.ability("bram", name="trick", dice=[1])
    return fight


def hit_die():
    fight = fifth(YARD, ada={"hit_dice": "1d8"})
    fight.gm.damage("ada", amount=20)
    fight.gm.rest()
    return fight


INTERRUPTS = (
    *(defense, counter, custom, roll, advantage_attack, feint, counter_action, protect),
    *(reaction, choice, destination, ask_gm),
)
ALL_INTERRUPTS = (*INTERRUPTS, opportunity_attack, fire, knock_out, legendary_resistance, hit_die)
"""With those of `srd5`, which the released stores do not have."""

every_interrupt = pytest.mark.parametrize("interrupted", ALL_INTERRUPTS)
