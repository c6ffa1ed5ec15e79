"""Small encounters whose outcomes are fixed by extreme bonuses, whatever the dice show."""

# Bram always parries Ada, and she always dodges his counter. Cleo looks on. The lurker waits behind the door.
DUEL = """
title = "The duel"
rules = "action-points"
map = '''
#########
#.....#.#
#.....+.#
#..~..#.#
#########
'''
weapons.sword = { kind = "one_handed", damage = "1d8", stat = "str", skill = "swords" }
combatants = [
  { id = "ada", name = "Ada", side = "party", at = [2, 2], initiative = 15, dodge = 90, main_hand = "sword" },
  { id = "cleo", name = "Cleo", side = "party", at = [1, 3], initiative = 12 },
  { id = "bram", name = "Bram", side = "foes", at = [3, 2], initiative = 8, parry_bonus = 90, main_hand = "sword" },
  { id = "lurker", name = "Lurker", side = "foes", at = [7, 1], initiative = 2 },
]
"""

REAL_DICE = """
title = "Real dice"
rules = "action-points"
map = '''
....
'''
house_rules.entered_dice = true
weapons.axe = { kind = "two_handed", damage = "2d6", stat = "str", skill = "axes" }
combatants = [
  { id = "ada", name = "Ada", side = "party", at = [1, 0], initiative = 9, main_hand = "axe", orders.dice = "entered" },
  { id = "bram", name = "Bram", side = "foes", at = [2, 0], initiative = 8, orders.defense = "never" },
]
"""

AMBUSH = """
title = "The ambush"
rules = "counter-actions"
map = '''
.......
.......
.......
'''
weapons.sword = { damage = "1d4" }
sheets.fencer = { main_hand = "sword", orders.feint = "never" }
combatants = [
  { id = "ada", name = "Ada", side = "party", at = [1, 1], initiative = 9, template = "fencer" },
  { id = "bram", name = "Bram", side = "foes", at = [2, 1], initiative = 8, template = "fencer" },
]
"""

# Ada cannot leave without giving three foes an advantage attack.
SURROUNDED = """
title = "Surrounded"
rules = "counter-actions"
map = '''
.......
.......
.......
'''
weapons.sword = { damage = "1d4" }
sheets.fencer = { main_hand = "sword", orders.feint = "never", health = 99, side = "foes" }
combatants = [
  { id = "ada", name = "Ada", side = "party", at = [1, 1], initiative = 9, template = "fencer" },
  { id = "bram", name = "Bram", at = [0, 0], initiative = 8, template = "fencer" },
  { id = "dov", name = "Dov", at = [0, 1], initiative = 7, template = "fencer" },
  { id = "finn", name = "Finn", at = [0, 2], initiative = 6, template = "fencer" },
]
"""

# Ada has a friend in sight, and no enemy.
MAGE = """
title = "The mage"
rules = "counter-actions"
map = '''
......#.
......#.
......#.
'''
combatants = [
  { id = "ada", name = "Ada", side = "party", at = [0, 1], initiative = 9, template = "mage" },
  { id = "cleo", name = "Cleo", side = "party", at = [1, 1], initiative = 8, template = "knight" },
  { id = "bram", name = "Bram", side = "foes", at = [7, 1], initiative = 7, template = "goblin" },
]
"""


def melee(rules, party, foes):
    """Starter sheets in two lines, a move apart. They act in the order given, the party first."""
    lines = (("party", party, 1, 2), ("foes", foes, 5, 0))
    places = [(side, sheet, [x, top + y]) for side, sheets, x, top in lines for y, sheet in enumerate(sheets)]
    combatants = (
        f'{{ id = "c{n}", name = "{sheet.title()} {n}", template = "{sheet}", side = "{side}", at = {at}, '
        f"initiative = {30 - n} }}"
        for n, (side, sheet, at) in enumerate(places)
    )
    board = "........\n" * 8
    return f"title = 'The melee'\nrules = '{rules}'\nmap = '''\n{board}'''\ncombatants = [{', '.join(combatants)}]"
