"""The rules of `counter-actions`, less C26 to C30, which the engine holds. Its page in docs/ is written from these."""

from counterturn_domain.engine.rule import Rule

C1 = Rule("C1", "game", "The pool",
    "A round lasts 10 seconds, and all pools refill as it starts; leftovers are lost. Your counter actions draw on "
    "that same pool, whether your turn has come yet or not. You take none on your own turn.")  # fmt: skip
C2 = Rule("C2", "game", "Initiative", "Roll a d10 and add your `reaction` instinct.")
C3 = Rule("C3", "game", "Moving",
    "On your turn you have `speed` feet to `move {path}` with, for no actions, in as many pieces as you "
    "like.")  # fmt: skip
C4 = Rule("C4", "both", "Free actions",
    "Every second free action of your turn costs 1 action. Free are `talk`, `take_out {item}`, "
    "`draw {weapon, hand}` into hands that are empty, `sheathe {hand}`, `drop` (G40), "
    "`pick_up {weapon, hand, easy = true}` unless the GM objects, doors, quick loads and bursts. Table chat is "
    "not an action.")  # fmt: skip
C5 = Rule("C5", "both", "Full turns",
    "To spend a full turn on something, you must have spent no action this round, not even a counter action, and "
    "have neither moved nor taken a free action this turn. It leaves your pool empty and your turn "
    "over. Under `step_spoils_full_turn = false` you may move first, and that loses no long task (C6).")  # fmt: skip
C6 = Rule("C6", "ours", "Long tasks",
    "What takes several full turns is declared anew on each. Any other declaration, a counter action, or a turn "
    "without it loses the progress.")  # fmt: skip
C7 = Rule("C7", "game", "Unlisted tasks",
    "The GM says what kind of action one is, in answer to `custom` (G22): `price {cost}`, `price {kind = \"free\"}` "
    "or `price {kind = \"full_turn\"}`.")  # fmt: skip
C8 = Rule("C8", "both", "Attack and defense",
    "The attacker rolls a d10 plus the weapon's skill, or the `off_hand` skill for that hand. The target rolls its "
    "armor's defense dice, or 1d10, plus its `defense` skill, at no cost and unasked. A tie is a hit. The down do "
    "not roll, and only a jam saves them.")  # fmt: skip
C9 = Rule("C9", "both", "Damage",
    "Roll the weapon's dice and take off the armor's `reduction`. A hit on a natural 10, by a spell too, is "
    "critical: the dice are rolled twice, and their flat bonus added once. Bursts and then poison are rolled "
    "once, before reduction. At 0 health you are down.")  # fmt: skip
C10 = Rule("C10", "ours", "Luck",
    "Lucky means the better of two rolls, and unlucky the worse. Neither stacks, and together they cancel, however "
    "many of each. The die that is kept is the natural roll. Luck never touches damage.")  # fmt: skip
C11 = Rule("C11", "game", "Two hands",
    "An `attack {target}` with a two-handed weapon is 2 actions, every time. Our default: it cannot name the off "
    "hand.")  # fmt: skip
C12 = Rule("C12", "both", "One hand",
    "A one-handed `attack {target, hand}` is 2 actions, or 1 straight after an attack or quick strike with another "
    "one-handed weapon, a second copy included. A `move` or a free action may lie between the two, and nothing "
    "else.")  # fmt: skip
C13 = Rule("C13", "both", "Martial arts",
    "`attack {target, limb}` deals 1d4 at 5 ft, with the skill `martial_arts`, whatever you hold. The head, and "
    "each fist, elbow, knee and foot, is a one-handed weapon by itself. An empty hand is its fist; the main hand is "
    "the right. Another body (G41) strikes with its own parts.")  # fmt: skip
C14 = Rule("C14", "both", "Quick strike",
    "Once a round, when you have rolled an attack this turn, `quick_strike {target}` is an unlucky melee attack for "
    "1 action and 2 essence. It takes a two-handed weapon or an empty off hand.")  # fmt: skip
C15 = Rule("C15", "both", "Specialty attacks",
    "`specialty {kind, target}` is a main-hand attack for 2 actions. `trip`, `disarm`, `grapple` and `escape` are "
    "made on somebody adjacent, spend no ammunition and deal no damage. `other {text}` is for the GM to judge. A "
    "`called_shot` is unlucky, and critical on any hit. A `charge` walks its `path`, two or more steps in a "
    "straight line, and then attacks with luck, from wherever it got to.")  # fmt: skip
C16 = Rule("C16", "both", "Coup de grace",
    "`coup_de_grace {target}` spends two full turns on one in melee reach who is down or `helpless`. With no roll "
    "to hit, and so no poison, it deals twice a critical, less reduction. Losing health, being moved, or the "
    "target's recovering or leaving your reach loses the first turn.")  # fmt: skip
C17 = Rule("C17", "both", "Hurrying",
    "Once a round each: `fast_walk` buys 5 ft for 1 action, and `run` buys your `speed` for 2. For the rest of the "
    "turn, a step that veers more than 45° from the step before it costs a runner 5 ft more.")  # fmt: skip
C18 = Rule("C18", "both", "Standing and disengaging",
    "`stand` takes 1 action and half your speed, in whole 5 ft. `disengage` takes 3 actions, and for this turn "
    "your steps draw no advantage attacks. One turn cannot hold both that and `run`.")  # fmt: skip
C19 = Rule("C19", "both", "Defensive stance",
    "For 1 action, `defensive_stance` adds 2 to your defense and keeps you where you are, until your next turn "
    "starts.")  # fmt: skip
C20 = Rule("C20", "both", "Loading",
    "A shot spends a round. `load {hand, rounds}` is a free action for `arrow`, `sling` and `pistol_crossbow`, one "
    "free action a bullet for `chamber`, 1 action for `crossbow`, and 2 a bullet for `ram_rod`. On your turn an "
    "empty bow or sling loads as you attack, at that price; no other empty weapon attacks. What is thrown lands on "
    "the target's tile.")  # fmt: skip
C21 = Rule("C21", "both", "Jams",
    "On a natural 1 a `powered` weapon misses before any defense, and jams: no more shots or bursts until "
    "`unjam {hand}`, for 2 actions. The jam stays with the weapon.")  # fmt: skip
C22 = Rule("C22", "both", "Power",
    "A powered melee attack may add one or two `bursts`, as a single free action; each spends a charge for its "
    "`burst_damage`. A powered shot spends a charge. `install {hand}` recharges for 2 actions, or a full turn if the "
    "source is large.")  # fmt: skip
C23 = Rule("C23", "both", "Handling things",
    "1 action: `draw_two {main, off}`, or `pick_up {weapon, hand}` from the ground under or next to you, both "
    "into empty hands; `hand_over` (G40); and `pick_up_item`, which may be `easy` too (C4). "
    "2 actions: `heave` something heavy. `use {item}` is 1 from the belt and 2 from the pack, "
    "unless the item has a price of its own, and uses it up on yourself or an adjacent `target`.")  # fmt: skip
C24 = Rule("C24", "both", "Advantage attack",
    "As an enemy is about to step out of your melee reach, 1 action buys an `advantage_attack` with your main "
    "hand, unless that holds a ranged weapon. It does not stop the move. You get one a round on each enemy, and "
    "none on one engaged with you. A creature is engaged with whom it last attacked in melee, other than by an "
    "advantage attack, until it steps out of that one's reach or either is down. The standing order `always` "
    "(G19) takes it. Under `one_advantage_attack = false` you get as many as you can pay for.")  # fmt: skip
C25 = Rule("C25", "both", "Counter spells",
    "A spell or ability with `counter = KIND` is offered (`counter_action`) when an enemy sets off that trigger "
    "(C27), if you can pay and have a target. Answer with `cast` or `ability`; it goes at that enemy unless you "
    "name another.")  # fmt: skip
C31 = Rule("C31", "both", "Feint",
    "When an enemy in your melee reach attacks anybody, 2 actions buy a `feint`, if it is not `feinted` yet. Its "
    "next roll is unlucky, be that an attack, a defense, a check or handling poison; damage and healing never are. "
    "You are offered this before a counter spell. Under the standing order `any_roll`, you are asked before each of "
    "those rolls by an enemy in your melee reach.")  # fmt: skip
C32 = Rule("C32", "both", "Protect",
    "Last of all reactions to a harmful area, anybody in it may `protect {ally, how}` a standing, adjacent ally "
    "in it for 1 action, whether or not they see the caster. Nobody is part of two such pairs. You fail your "
    "check unrolled, and the ally's is lucky. `front` puts you on the ally's side toward the center; `push` moves "
    "the ally one tile away from it, perhaps to safety, and you take their place; `stay` is for when neither can "
    "be done. For a large ally, directions are taken from its tile nearest the center. Nobody who is moved by "
    "this sets anything off.")  # fmt: skip
C33 = Rule("C33", "both", "Spells",
    "`cast {spell, target}`, or `{spell, at}` for an area, costs actions and essence. A turn's first spell may be "
    "followed by one more, of 1 action, or by any number of those with `energetically_ready`. Damage at one "
    "target is an attack with `channeling`. Spells ignore reduction, and their `condition` takes hold unless they "
    "miss or are resisted. Healing stops at full health, and raises the down, prone. `ability {name}` is the "
    "same, with no limit a turn. Any spell ends hiding (G8).")  # fmt: skip
C34 = Rule("C34", "both", "Long spells",
    "A spell of `rounds` takes that many full turns. You pay its essence on the first, and it lands on the last, at "
    "the target named then. Losing health makes you begin, and pay, again. With the `counter` mastery, counter "
    "actions do not hinder it, and of two or more actions it leaves you one.")  # fmt: skip
C35 = Rule("C35", "ours", "Areas",
    "An area is the tiles within `area` feet of its center that have a clear line to it. Damage is rolled once. In "
    "turn order, all inside then roll a d10 plus the `instinct`, and take half if that reaches the `difficulty`. "
    "The down do not roll, and take it all. An area aimed at a creature is centered on its nearest tile. One that "
    "heals reaches everybody in it, unrolled.")  # fmt: skip
C36 = Rule("C36", "both", "Checks",
    "`check {skill}` or `check {instinct}` rolls a d10 plus that for the GM to judge, and costs 2 actions. One of "
    "the `general_skills` costs 1, or is a free action if you have `novice_tier` or more in it. "
    "A check of `stealth`, `hide` or `sneak` hides you as `try_to_hide` does (G42), which costs the same. In an "
    "enemy's sight it is only a check.")  # fmt: skip
C37 = Rule("C37", "game", "Donning armor",
    "`don {armor}` is 1 full turn for a `hauberk`; 3 for `banded`, `brigandine` and `cuirass`; 4 for `chain_mail` "
    "and `scale`; 6 for `lamellar` and `full_plate`. It counts from the start of the turn after, and until then you "
    "take no counter action. Our defaults: wounds do not set it back, and the old armor serves "
    "meanwhile.")  # fmt: skip
C38 = Rule("C38", "both", "Treating",
    "`treat {target, items}` uses any number of medical supplies on yourself or somebody adjacent, for 2 actions, "
    "or 3 if one of them has `actions = 3`.")  # fmt: skip
C39 = Rule("C39", "both", "Poison",
    "`poison {item, hand}` is 3 actions, and adds the dose's dice to the next hit that the weapon deals damage with, "
    "in place of any older dose. With `text` it coats something else, for the GM to judge. Without `handle_poison`, "
    "a 1 or 2 on a d10 wastes the dose and leaves you `poisoned`.")  # fmt: skip
