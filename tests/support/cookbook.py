"""Fights that play the recipes of docs/cookbook.md, read from the page itself.

Ada and Bo face Xan, Yor and Zed, and the turns go Ada, Xan, Bo, Yor, Zed. Each has 20 health, 10 essence, a guard of 5
and a rod of 1d12. Nobody is asked about the games' own reactions.
"""

import json
import re
import tomllib
from functools import cache
from pathlib import Path

from counterturn_domain.engine.model.bearing import bears
from counterturn_server.importers.encounter_file import parse_encounter
from tests.support.arena import Fight

AP, CA = "action-points", "counter-actions"
PAGE = Path(__file__).parents[2] / "docs" / "cookbook.md"
CAST = {"A": "ada", "X": "xan", "B": "bo", "Y": "yor", "Z": "zed"}
GUARD = 5
_PLAIN = {
    AP: {
        "hp": {"torso": 20},
        "gauges": {"essence": {"most": 10}},
        "orders": {"defense": "never", "counter": "never"},
    },
    CA: {"actions": 5, "orders": dict.fromkeys(("feint", "advantage_attack", "protect"), "never")},
}
_ROD = {AP: {"kind": "one_handed", "damage": "1d12", "ap": 1}, CA: {"damage": "1d12"}}
_HOUSE_RULES = {AP: {"undefended_score": GUARD - 1, "pain_table": [{"damage": 100, "pain": 1}]}, CA: {}}
_PROPS = """
[abilities]
singe.effects = [{ do = "damage", amount = "1d20", type = "fire" }]
freeze.effects = [{ do = "damage", amount = "1d20", type = "cold" }]
sicken.effects = [{ do = "damage", amount = "1d20", type = "poison" }]
blast.effects = [{ do = "check", with = "grit", difficulty = 7, half = true, fail = [{ do = "damage", amount = 8 }] }]
[spells]
dart = { pay = { essence = 4 }, effects = [{ do = "damage", amount = 6 }] }
"""
"""What everybody can do for nothing, so that a recipe has something to answer."""


def toml_blocks(text):
    return re.findall(r"^```toml\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


@cache
def recipes():
    """Each recipe's TOML, by the id of its first definition."""
    return {re.search(r"^\[\w+\.(\w+)", block, re.MULTILINE)[1]: block for block in toml_blocks(PAGE.read_text())}


def _for_game(rules, text):
    """The changes that the page tells users of `action-points` to make."""
    if rules == AP:
        text = re.sub(r"^health = (\d+)", r"hp.torso = \1", text.replace("actions = ", "ap = "), flags=re.MULTILINE)
    return text


def sheet_keys(name):
    """What a sheet needs for a recipe: the keys in its opening comments, or else its one definition."""
    block = recipes()[name]
    if listed := tomllib.loads("\n".join(re.findall(r"^# (.*)", block, re.MULTILINE))):
        return listed
    section = next(iter(tomllib.loads(block)))
    return {"traits" if section == "conditions" else section: [name]}


def merged(*tables):
    """Tables are merged key by key, and lists are joined."""
    whole = {}
    for key, value in (item for table in tables for item in table.items()):
        had = whole.get(key)
        joined = had + value if isinstance(had, list) else value
        whole[key] = merged(had, value) if isinstance(had, dict) else joined
    return whole


class RecipeFight(Fight):
    """A keyword is a combatant's recipe, its sheet, or a list of both. `more` is further TOML."""

    def __init__(self, rules, drawing, more="", **own):
        rows = [row.split() for row in drawing.strip().splitlines()]
        places = {sign: [x, y] for y, row in enumerate(rows) for x, sign in enumerate(row)}
        props, combatants, used = tomllib.loads(_PROPS), [], {}
        for rank, (letter, who) in enumerate(CAST.items()):
            parts = own.get(who, []) if isinstance(own.get(who, []), list) else [own[who]]
            used |= {it: recipes()[it] for it in parts if isinstance(it, str)}
            if letter in places:
                sheet = {"id": who, "name": who.capitalize(), "side": "party" if letter in "AB" else "foes"}
                sheet |= {"at": places[letter], "initiative": 20 - rank, "main_hand": "rod"}
                known = {section: list(things) for section, things in props.items()}
                extras = [sheet_keys(it) if isinstance(it, str) else it for it in parts]
                combatants.append(merged(sheet, _PLAIN[rules], known, *extras))
        board = "\n".join("".join("." if sign in CAST else sign for sign in row) for row in rows)
        file = {"rules": rules, "map": board, "combatants": combatants, "house_rules": _HOUSE_RULES[rules]}
        written = [tomllib.loads(_for_game(rules, text)) for text in (*used.values(), more)]
        file = merged(file, {"weapons": {"rod": _ROD[rules]}}, props, *written)
        super().__init__(parse_encounter(json.dumps(file), "json"))
        self.gm.start()

    def roll(self, total, *more):
        """The dice of an attack that comes to this total against the usual guard, and then any others."""
        return [total, *[GUARD] * (self.system.name == CA), *more]

    def hit(self, *more):
        return self.roll(8, *more)

    def miss(self, *more):
        return self.roll(2, *more)

    def health(self, *who):
        """The health of one combatant, or a list of several's."""
        left = [self.gauge(it, self.system.health.gauge(self.state.fighters[it])) for it in who]
        return left if who[1:] else left[0]

    def gauge(self, who, name):
        return self.state.fighters[who].gauges.get(self.system.economy.pool if name == "pool" else name, 0)

    def set_health(self, who, to):
        self.gm.set(who, gauge=self.system.health.gauge(self.state.fighters[who]), to=to)

    def bears(self, who):
        return {it.id for it in bears(self.state, self.state.fighters[who])}

    def is_down(self, who):
        return self.state.fighters[who].down

    def turn_of(self, who, dice=()):
        """Ends turns until this combatant's next one. The dice are for the step that starts it."""
        while True:
            up = [it.id for it in self.state.order if not it.down]
            last = up[(up.index(self.turn) + 1) % len(up)] == who
            self[self.turn].end_turn(dice=dice if last else ())
            assert last or not self.waiting
            if last:
                return
