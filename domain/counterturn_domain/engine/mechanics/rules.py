"""The common rules for handling things, for bodies and for hiding."""

from counterturn_domain.engine.rule import Rule

G40 = Rule("G40", "ours", "Dropping and handing over",
    "Anything that you carry can be put down with `drop {item}`, or passed to somebody adjacent with "
    "`hand_over {item, target}`; of several copies, one that is not in use goes first. Armor that is worn stays on. "
    "`drop {hand}` empties a hand. `pick_up_item {item}` takes anything from the ground under or next to you, and "
    "`pick_up {weapon, hand}` takes a weapon into a hand. An item that you get goes on your belt, and a weapon or "
    "armor is stowed. Each costs what your system says, or else as much as a door, and nothing before round "
    "one.")  # fmt: skip
G41 = Rule("G41", "ours", "Bodies and natural weapons",
    "A creature has the parts of its `body`, and any more that its `parts` name. Whoever sees it knows them. It takes "
    "up a weapon only in a hand that it has, though it can carry things without one. A `natural` weapon needs no "
    "hand, and is never dropped, disarmed, stowed, thrown away or handed over. It gives way to any weapon that is "
    "taken up in its place, and can be brought back in the same way.")  # fmt: skip
G42 = Rule("G42", "ours", "A check to hide",
    "While no enemy that you know of sees you, `try_to_hide` rolls a check of `stealth`, or of `hide` or `sneak` if "
    "that is what you have, and hides you (G7). An enemy who could otherwise see you spots you if half the "
    "check's die plus its `perception` beats that roll. This is judged at once, after each step of yours or theirs, "
    "and when a door opens. Being spotted ends the hiding, as all in G8 does. The GM may allow a try in plain sight, "
    "for darkness or cover, and hide or reveal anybody.")  # fmt: skip
