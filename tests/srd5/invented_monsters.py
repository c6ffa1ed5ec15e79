"""Monsters of our own invention, in the JSON of `5e-bits/5e-database`, and arenas that hold one."""

from counterturn_server.importers.bestiaries import bestiary_from, sections_of
from counterturn_server.systems import SYSTEMS
from tests.support.srd5 import fifth

CLAW = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage"


def entries(texts):
    """An entry is its text, or a table of its keys."""
    return [{"name": name} | ({"desc": it} if isinstance(it, str) else it) for name, it in texts.items()]


def gloom(actions=(), traits=(), reactions=(), legendary=(), **more):
    return {
        "index": "marsh-gloom",
        "name": "Marsh Gloom",
        "size": "Medium",
        "type": "monstrosity",
        "armor_class": [{"type": "natural", "value": 13}],
        "hit_points": 40,
        "speed": {"walk": "30 ft."},
        "actions": entries(dict(actions) or {"Claw": f"{CLAW}."}),
        "special_abilities": entries(dict(traits)),
        "reactions": entries(dict(reactions)),
        "legendary_actions": entries(dict(legendary)),
    } | more


def read(*monsters):
    return bestiary_from(SYSTEMS["srd5"], list(monsters))


def left(monster):
    return [entry.name for entry in read(monster).left_to_gm]


def against(monster, drawing="A B", *, left_to_gm=(), **more):
    """Ada is the monster, and acts first. Only `left_to_gm` may be left to the GM."""
    bestiary = read(monster)
    assert [entry.name for entry in bestiary.left_to_gm] == list(left_to_gm)
    ada = {"template": monster["index"], "hp": monster["hit_points"], "main_hand": None}
    return fifth(drawing, ada=ada, **sections_of(bestiary, [monster["index"]]), **more)
