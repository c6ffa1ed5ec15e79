"""The common rules for loot, notes on rooms, arriving and leaving, dice in the chat, and changes to the turn order."""

from counterturn_domain.engine.rule import Rule

G50 = Rule("G50", "ours", "Chests, bodies and loot",
    "`open_chest {at}` opens a chest under or next to you, for as much as a door costs. You learn that it is locked "
    "by trying it, and its key then opens it, as does the GM's leave. `search_body {target}` lays out what somebody "
    "adjacent carries, if they are down or have yielded. Whoever sees an open chest or a searched body sees what is "
    "there. `loot` takes one thing from it, or all, for as much as `pick_up_item` costs. Coins and things that are "
    "only described go on your sheet. `drop_loot` and `hand_over_loot` part with them, as in G40.")  # fmt: skip
G51 = Rule("G51", "ours", "Notes on rooms",
    "Only the GM sees a room's note, and is told it when one of the party first sets foot in that room. A room is "
    "all that can be walked to from the note's tile with the doors shut, or where that is over 400 tiles, what is "
    "within 6 steps. Where notes share a room, each tile goes with the nearest.")  # fmt: skip
G52 = Rule("G52", "ours", "Reinforcements, fleeing and yielding",
    "A `reinforcement` is off the map until the GM calls it in, or its `arrives_in_round` begins. If others of its "
    "`group` are on the map, only a fight that they are in counts. It comes on the vacant tile nearest to its own, "
    "as a latecomer (G10). A foe with no enemy adjacent can `flee`, which takes it off the map until the GM calls it "
    "back. One who declares `yield` stays, but has no turns and no reactions to choose, and the bot leaves it alone. "
    "Either way, what was timed by its turns ends. The GM's `morale` rules the same at any time.")  # fmt: skip
G53 = Rule("G53", "ours", "Dice in the chat",
    "A player or the GM can say `/roll 2d6+1 for the rope`, or `/r`, at any time. The dice come from the open key, "
    "and are checked like any others. They change nothing in the encounter, and no undo takes them back.")  # fmt: skip
G54 = Rule("G54", "ours", "Changing the turn order",
    "The GM can `reorder` those with equal initiative, and roll one `group_initiative` with the bonus of the first "
    "who is listed. With `delay`, somebody who has yet to finish their turn goes right after a later combatant, and "
    "has that one's initiative from then on. A turn that had begun is taken up where it was left: pools are not "
    "filled again, what happens as it starts does not happen twice, and what ends with it waits. "
    "A side is not told an initiative that one of its own has from another side.")  # fmt: skip
