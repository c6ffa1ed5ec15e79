"""The rules for searching, secret doors, keys, traps and walls that change."""

from counterturn_domain.engine.rule import Rule

G46 = Rule("G46", "ours", "Searching",
    "`search` rolls one check of `perception`, for the ground in sight within 10 ft and the walls beside that. Your "
    "side finds each trap and secret door there whose `find` the roll reaches. No verdict is given, so finding "
    "nothing does not tell whether there is anything. In a fight it is paid for, and every try counts. Outside one, "
    "your roll stands for that ground until you rest, and a later search covers only what is new to you.")  # fmt: skip
G47 = Rule("G47", "ours", "Secret doors and keys",
    "A secret door is a wall to a side with players until that side finds it, sees it open, or is shown it by the GM. "
    "Whoever carries a locked door's key unlocks it by opening it, and can `lock` it again, each for the price of "
    "working a door. Under fog, a side knows that a door is locked only once it has tried it.")  # fmt: skip
G48 = Rule("G48", "ours", "Traps and hazards",
    "A trap is set off by whoever walks, is pushed or teleports onto it, unless it spares their side. The move ends "
    "there, and all who see it know of the trap. Its effects are nobody's: the victim throws their dice, and adds "
    "nothing to them. Its attack has to reach the victim's guard, and offers no choice of defense. `disarm` is a "
    "check by somebody next to a known trap, and missing by more than a quarter of the die sets it off.")  # fmt: skip
G49 = Rule("G49", "ours", "Changing the map",
    "The GM can add and remove walls, windows, doors, solid tiles and difficult ground at any time. Whoever is left "
    "without floor goes to the nearest vacant tile, which sets nothing off. Under fog, a side learns of the change "
    "when it sees the place.")  # fmt: skip
