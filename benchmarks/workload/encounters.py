"""The benchmark's fight: five characters storm a keep, under fog, that holds fifteen foes."""

import json

RULES = ("action-points", "counter-actions")
ROUND = 60
"""About so many commands make a round."""
HEALTH = 10_000
"""The most that a sheet takes. Nobody falls, so that all twenty fight for the whole run."""
CASTERS, ESSENCE = ("mage", "healer", "hexer"), 1_000
"""Nor does anybody run out of spells."""

# Digits are the party, letters the foes. A `+` is a closed door, and `=` a locked one.
KEEP = """
##############################
#........#..........#........#
#..1.....#...a......#...j....#
#.2......+......#...+......k.#
#...3....#..b...#...#........#
#.4......#......#.f.####+#####
#..5.........c......#........#
#............~~.....#..i.....#
#....~~..#..d~~..g...........#
#....~~..#......#...#........#
#........+...e..#.h.#....#...#
#........#..........#....#...#
####+#########=######....#...#
#........#..........#........#
#........#...l...m..#........#
#........#.....#....=........#
#..#..#..#..n..#..o.#...~~...#
#........#..........#...~~...#
#........#..........#........#
##############################
""".strip().splitlines()

PARTY = {
    "action-points": ("knight", "duelist", "ranger", "reaver", "mage"),
    "counter-actions": ("knight", "rogue", "ranger", "mage", "healer"),
}
_ARCHER = {"action-points": "goblin_archer", "counter-actions": "skeleton_archer"}


def foes(rules: str) -> tuple[str, ...]:
    """Eight in the hall, three who come from the rooms beyond, and four who pace the locked barracks, unseen."""
    archer = _ARCHER[rules]
    registry = ("goblin", "goblin", "bandit", "bandit", "wolf", "hexer", "bandit_captain", archer)
    return (*registry, "guard", "wolf", "goblin", "guard", "bandit", "goblin", archer)


def sturdy(rules: str, template: str) -> dict[str, object]:
    """What a sheet needs to last the run."""
    casts = template in CASTERS
    if rules == "counter-actions":
        return {"health": HEALTH} | ({"essence": ESSENCE} if casts else {})
    parts = ("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg")
    return {"hp": dict.fromkeys(parts, HEALTH)} | ({"gauges": {"essence": {"most": ESSENCE}}} if casts else {})


def distinct_keeps(count: int) -> list[str]:
    """Tables with equal maps share what is worked out about them. These play alike, and share none of that."""
    return [keep(RULES[number % len(RULES)], flaw=number + 1) for number in range(count)]


def keep(rules: str, flaw: int = 0) -> str:
    """The encounter file, in JSON. Each of `PARTY[rules]` is also a combatant's id. A `flaw` lies within the rock."""

    def tiles(signs: str) -> list[tuple[int, int]]:
        return [(x, y) for y, row in enumerate(KEEP) for x, sign in enumerate(row) if sign in signs]

    party = zip(PARTY[rules], PARTY[rules], "12345", strict=True)
    others = ((f"foe_{sign}", template, sign) for template, sign in zip(foes(rules), "abcdefghijklmno", strict=True))
    combatants = [
        {"id": id, "template": template, "at": tiles(sign)[0], **sturdy(rules, template)}
        for id, template, sign in (*party, *others)
    ]
    doors = [{"at": at} for at in tiles("+")] + [{"at": at, "state": "locked"} for at in tiles("=")]
    plan = {"width": len(KEEP[0]), "height": len(KEEP), "solid": tiles("#"), "difficult": tiles("~"), "doors": doors}
    if flaw:
        plan["walls"] = [(flaw / 1_000, 0.2, flaw / 1_000, 0.4)]
    return json.dumps({"title": "The keep", "rules": rules, "fog": True, "map": plan, "combatants": combatants})
