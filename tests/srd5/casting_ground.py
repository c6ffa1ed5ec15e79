"""A table for trying one spell or feature, with round numbers.

Ada is a caster of level 4 whose modifier is +3, so her spells attack at +5 and are saved against at 13. The others have
AC 12 and add nothing to any roll. Everybody has 100 hit points.
"""

from tests.support.arena import CAST, arena

FAILS, SAVES = 12, 13
MISSES, HITS = 6, 7
"""The faces on either side of each mark."""

CASTER = {"level": 4, "int": 16, "casting": "int", "slots": [4, 3, 3, 1]}
CLUB = {"main_hand": "club"}


def ground(drawing, **sheets):
    present = [who for letter, (who, _) in CAST.items() if letter in drawing]
    return arena(drawing, "srd5", **{who: {"hp": 100, "ac": 12} | sheets.get(who, {}) for who in present})


def knowing(spell, drawing="A . B", ada=(), **others):
    return ground(drawing, ada=CASTER | {"spells": [spell]} | dict(ada), **others)


def wounded(left, **more):
    return {"starts_with": {"health": left}, **more}


def until_the_turn_of(fight, who):
    fight[fight.turn].end_turn()
    while fight.turn != who:
        fight[fight.turn].end_turn()
