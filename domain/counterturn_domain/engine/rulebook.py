"""The rules that all systems share. The rules pages in docs/ are written from these."""

from counterturn_domain.engine.rule import Rule

G1 = Rule("G1", "ours", "Distance",
    "A tile is 5 ft square, and [0, 0] is the top left one. Two tiles are as far apart as the longer of their "
    "offsets across and down. Under `diagonals = \"alternating\"`, each second diagonal adds 5 ft, both in a range "
    "and over one turn's steps.")  # fmt: skip
G2 = Rule("G2", "ours", "Clear lines",
    "Steps, sight, reach and range all need a clear line: from center to center without so much as grazing a wall "
    "or a closed door. Creatures are never in the way, and the map's edge is a wall.")  # fmt: skip
G3 = Rule("G3", "ours", "Steps",
    "A step leads to any of the eight neighbors that has a clear line, for 5 ft, or 10 ft if the ground there is "
    "difficult. What is one step away is adjacent. Floor with nobody standing on it is vacant; the down do not "
    "count.")  # fmt: skip
G4 = Rule("G4", "ours", "Passing others",
    "You can walk through allies and over the down, never through an enemy, and you stop only on a vacant tile. A "
    "move that is cut short elsewhere backs up to its last vacant tile. Whoever gets up under somebody else takes "
    "the nearest vacant tile with a clear line, the first in reading order.")  # fmt: skip
G5 = Rule("G5", "ours", "Large creatures",
    "A creature of `size` 2 to 4 covers a square of that side, with `at` as its top left tile. The whole square has "
    "to fit after every step, and the ground is difficult if any of it is. Lines and distances are taken between "
    "the two tiles that serve best.")  # fmt: skip
G6 = Rule("G6", "ours", "Doors",
    "`open {at}` and `close {at}` cost what your system says. The doorway must be empty, and one step from you "
    "were it open. A door that hangs between tiles is worked from 5 ft or nearer, and when it is open its jambs "
    "are in no line's way. A locked door opens only to its key (G47), or to the GM.")  # fmt: skip
G7 = Rule("G7", "ours", "Sight and sides",
    "Those of your `side` are allies, and everybody else is an enemy. Unless you are down, you see whoever has a "
    "clear line to you, but for hidden enemies and darkness (G28). You target, and react to, only those you see. You "
    "can attack an ally, never yourself.")  # fmt: skip
G8 = Rule("G8", "ours", "Hiding",
    "Hiding ends with an attack, or anything else that is meant to harm, declared or fired, and with being "
    "bumped.")  # fmt: skip
G9 = Rule("G9", "ours", "The unseen",
    "What your side does not see has no bearing on what you are offered or refused, and naming it gets the same "
    "answer as naming nobody. Stepping into an unseen enemy bumps it: you stop short, pay nothing for that step "
    "and set nothing off.")  # fmt: skip
G10 = Rule("G10", "ours", "Turn order",
    "The highest `initiative` goes first, and among equals the one listed first. Those without one roll it, "
    "adding their `initiative_bonus`, if they have one, in place of what their system adds. A "
    "latecomer arrives with a full pool, and waits for the next round if its place has passed. Nobody gains or "
    "loses a turn because the order changed.")  # fmt: skip
G11 = Rule("G11", "ours", "Ending a turn",
    "Your turn lasts until you declare `end_turn` or a rule ends it, however empty your pool. Only the GM ends the "
    "encounter. While all are down it is nobody's turn.")  # fmt: skip
G12 = Rule("G12", "ours", "Down",
    "The down get no turns and no prompts, and their readied action, stance and unfinished task are gone. Going "
    "down on your own turn ends it, after all that is open. Death is for the GM to declare.")  # fmt: skip
G13 = Rule("G13", "ours", "Conditions",
    "Neither the `prone` nor the `grappled` can move. The prone have to stand. A hold ends by an escape, or when "
    "the holder is down or no longer adjacent. Other conditions mean what a rule or the GM says.")  # fmt: skip
G14 = Rule("G14", "ours", "Refusals",
    "What is not allowed, or cannot be paid for, is refused with its rule and reason, and nothing changes. An open "
    "prompt holds up every declaration but its answer. It holds up neither chat, nor standing orders, nor the "
    "GM.")  # fmt: skip
G15 = Rule("G15", "ours", "Paying",
    "You pay when you declare, and get nothing back. Movement goes a step at a time, and what an attack uses up "
    "goes when the attack die is rolled.")  # fmt: skip
G16 = Rule("G16", "ours", "When reactions come",
    "A reaction to leaving precedes the step, and one to entering or appearing follows it. A reaction to a "
    "declaration falls between its payment and its dice. Only a move takes steps: being moved in any other way "
    "sets nothing off.")  # fmt: skip
G17 = Rule("G17", "ours", "Several reactions",
    "Readied actions come before optional reactions, and within each group the turn order decides, never who "
    "answers first. One is finished, with all that it sets off, before the next is considered.")  # fmt: skip
G18 = Rule("G18", "ours", "Going on",
    "An interrupted action, or a reaction that had to wait, is checked afresh. It fizzles if its actor is down, "
    "its weapon gone, or its target out of range or newly down; healing still reaches the down. A move continues "
    "unasked up to its first illegal step, unless something else has moved the mover.")  # fmt: skip
G19 = Rule("G19", "ours", "Passing and standing orders",
    "You are not asked if all you could do is `pass`. A standing order answers one kind of prompt for you: `ask` "
    "and `never` for any, and whatever else the prompt's own rule names. Where the answer would harm an ally or "
    "lose something that you have begun, you are asked all the same.")  # fmt: skip
G20 = Rule("G20", "ours", "Rounding", "Fractions are dropped.")
G21 = Rule("G21", "ours", "Before round one",
    "Until the GM starts the fight, anybody may walk and work doors at no cost, and nothing reacts. The GM may "
    "ready actions, paid from the first pool. The `surprised` get no turn and no prompt until round two "
    "begins.")  # fmt: skip
G22 = Rule("G22", "both", "Anything else",
    "`custom {text}` puts an unlisted action to the GM, who answers `price {cost}`, or refuses with "
    "`pass`.")  # fmt: skip

GM = Rule("GM", "ours", "The GM's hand", "The GM may change anything, at any time. Every such ruling is logged.")
