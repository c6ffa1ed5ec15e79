"""The rules of `action-points`. Its page in docs/ is written from these."""

from counterturn_domain.engine.rule import Rule

A1 = Rule("A1", "game", "The pool",
    "Your action points (AP) are 20, plus STR, DEX and `bonus_ap`, plus twice your END and twice your "
    "athletics.")  # fmt: skip
A2 = Rule("A2", "ours", "Refilling",
    "The pool is full when the encounter starts, and again whenever your turn does. What you leave in it is what "
    "you defend with, and is never added to the next. Under `ap_refill = \"round\"`, all pools refill together as "
    "a round starts.")  # fmt: skip
A3 = Rule("A3", "ours", "Initiative", "Roll a d20 and add your DEX bonus.")
A4 = Rule("A4", "game", "Moving",
    "`move {path}` costs 10 AP and covers as much as your `speed`, all in one go. Unused feet are not kept. Our "
    "default: working a door (G6) costs 2 AP, and a check to hide (G42) 10.")  # fmt: skip
A5 = Rule("A5", "both", "Equipping",
    "`equip {weapon, hand}` takes a stowed weapon, or one from your other hand: 1 AP if thrown, 2 if light, 5 if "
    "one-handed, and 10 for any that fills both hands. `pick_up {weapon, hand}` costs as much, from the ground "
    "under or next to you. For 10 AP, `use {item, part}` heals that part, or the torso, of yourself or an "
    "adjacent `target`. That uses the item up; one that heals nothing is kept. One who is healed back up is "
    "prone. Our defaults for G40: `drop` costs nothing, and `pick_up_item` and `hand_over` 5 AP each.")  # fmt: skip
A6 = Rule("A6", "both", "Hands",
    "The off hand takes a light or one-handed weapon and nothing else. A two-handed weapon, a bow or a machine "
    "needs both. What an equip pushes out is stowed at no cost, as it is by `stow {hand}`.")  # fmt: skip
A7 = Rule("A7", "both", "Ammunition",
    "Each shot takes a round from a machine, and an empty one needs `reload`, which costs its `reload_ap` and "
    "fills it. Bows do not run out. A thrown weapon is on its target's tile as soon as the attack is "
    "rolled.")  # fmt: skip
A8 = Rule("A8", "game", "Attacking",
    "For the weapon's `ap`, `attack {target, part}` names a part and then rolls. Our defaults: the part "
    "is the torso, and an empty main hand punches for 10 AP and 1d4, with STR and the skill `unarmed`. Fists do "
    "not parry.")  # fmt: skip
A9 = Rule("A9", "game", "The attack roll",
    "A weapon's attack bonus adds up its stat's bonus, your level in its skill, and its own `bonus`. The attack is "
    "a d20 plus that, less your pain, and 4 less at the head.")  # fmt: skip
A10 = Rule("A10", "both", "Defending",
    "The target is asked first (`defense`), knowing the attacker, the weapon and the part, and answers "
    "`dodge {to}`, `parry` or `pass`. The dice wait for that.")  # fmt: skip
A11 = Rule("A11", "ours", "No defense",
    "An attack that is neither dodged nor parried has to beat `undefended_score`.")  # fmt: skip
A12 = Rule("A12", "game", "Dodging",
    "A dodge is 5 AP, toward a vacant adjacent tile. The attack must beat your dodge score less your pain, so a "
    "tie is a miss. A miss moves you there, and a hit leaves you in place. Our default: an unseen enemy on the "
    "tile is bumped, and you stay. Neither the prone nor the grappled can dodge, and a dodge sets nothing off. "
    "The standing orders for `defense` (G19) are `parry` and `dodge`, each falling back on the other. Such a "
    "dodge takes the first tile it can, in reading order.")  # fmt: skip
A13 = Rule("A13", "game", "No dodging back",
    "A tile that you have dodged out of is closed to your dodges, though not to your steps, until your turn "
    "starts. Our default: for a large creature, that is every tile that its dodge uncovered.")  # fmt: skip
A14 = Rule("A14", "game", "Parrying",
    "A parry is 10 AP, and any weapon can try it on any attack. A d20 plus your parry score must beat the attack, "
    "so a tie is a hit. Our default: without a `hand`, the main one parries if it holds a weapon.")  # fmt: skip
A15 = Rule("A15", "both", "The parry score",
    "Start from the weapon's attack bonus less 5. Add its `parry` and your `parry_bonus`. Take off your pain, and "
    "10 if the attack is from a ranged weapon. Holding two weapons costs a parry nothing.")  # fmt: skip
A16 = Rule("A16", "both", "The same part again",
    "Parry at +2, and never more, if the last attack that this attacker rolled was also at this part of you. A "
    "maneuver in between breaks the run.")  # fmt: skip
A17 = Rule("A17", "both", "Counter attacks",
    "A parry that succeeds offers a `counter {part}`, if the parrying weapon could attack the attacker. It is a "
    "free basic attack, with that hand's usual penalties, and brings no off-hand attack with it. The standing "
    "order `always` (G19) takes it, at the torso.")  # fmt: skip
A18 = Rule("A18", "game", "Defending a counter", "A counter attack may be dodged as usual. It cannot be parried.")
A19 = Rule("A19", "both", "Two weapons", "A weapon in your off hand puts your main hand's attacks at -2.")
A20 = Rule("A20", "both", "The off-hand attack",
    "Right after a paid main-hand attack, and before you declare anything else, `attack {hand = \"off\"}` is free, "
    "at anybody. A maneuver or a fizzle gives no such chance. A one-handed weapon is at -5 to hit and -3 damage, a "
    "light one at -3 and -1. Otherwise the off hand attacks only if the main one is useless, for the weapon's "
    "`ap`.")  # fmt: skip
A21 = Rule("A21", "both", "A light off hand",
    "While your off hand holds a light weapon, every parry of yours gains that weapon's stat bonus, if it is above "
    "0.")  # fmt: skip
A22 = Rule("A22", "both", "Damage",
    "A hit deals the weapon's dice, plus its stat's bonus and any modifiers, less the armor on the part. Neither "
    "the damage nor the part's HP go below 0.")  # fmt: skip
A23 = Rule("A23", "both", "A part at 0",
    "The game says that a torso at 0 puts you down. We add: so does the head, unless `head_knocks_out = false`. An "
    "arm at 0 drops what it holds and is useless, the right being the main hand. One leg at 0 halves your speed, and "
    "two stop all moving and dodging. Another body (G41) goes by its parts' roles: it is down once any vital part "
    "or every head is at 0, and each leg at 0 takes its share of the speed.")  # fmt: skip
A24 = Rule("A24", "game", "Pain",
    "Any damage hurts: pain comes off your attacks, parries and dodge score until your next turn ends. Our "
    "default: a turn that has already begun is not your next.")  # fmt: skip
A25 = Rule("A25", "both", "How much pain",
    "The game ties pain to END, damage and place. Our formula: the damage times the part's weight, divided by "
    "`pain_base` plus END; neither that divisor nor the result is below 1. Every wound runs out by itself. The "
    "worst one counts, or all of them under `pain = \"sum\"`. A `pain_table` takes the formula's place. Of its "
    "rows for the part, or else those for no part, take those of the highest `end` that the wounded one reaches, or "
    "else of the lowest. Of these, the row of the most `damage` that the wound reaches gives its `pain`, and without "
    "one there is none.")  # fmt: skip
A26 = Rule("A26", "both", "Special moves",
    "A special move combines abilities that your skills have unlocked, and you can have `move_slots` of them. An "
    "ability has a `cost`, and may add `to_hit` or `damage`, `ignore_armor`, put a `condition` on whom it hits, or "
    "work only with a weapon in the off hand (`needs_off_hand`). With a `skill` and no `level`, it is open to "
    "all.")  # fmt: skip
A27 = Rule("A27", "both", "Uses",
    "Between rests a move can be used 10 times, plus your level and its `extra_uses`, less what its abilities "
    "cost; if that is negative, never. You have as many extra uses to hand out as you have levels.")  # fmt: skip
A28 = Rule("A28", "both", "Using a move, and resting",
    "`attack {special}` is a paid main-hand attack with the move's effects, and spends a use. The GM's "
    "`rest {target, extra_uses}` restores them all. With `extra_uses` it hands those out afresh, none to a move "
    "that it leaves out.")  # fmt: skip
A29 = Rule("A29", "both", "Maneuvers",
    "`maneuver {name, target}` attacks somebody adjacent with your STR bonus and athletics, less pain, at no part "
    "and for no damage. It is defended like any attack. `shove` pushes one tile back if there is room, `trip` "
    "knocks prone, `disarm` drops the main weapon or else the other, `grapple` holds, and `escape` breaks a hold. "
    "Each is 10 AP; `[maneuvers.ID]` adds variants with their own `ap` and `needs`, which is a weapon in hand or "
    "an item carried. `stand` is 5 AP.")  # fmt: skip
A30 = Rule("A30", "ours", "Readied actions",
    "Only under `readied_actions = true`. Anything that a turn allows is then readied as in C26 to "
    "C30, for its usual AP.")  # fmt: skip
