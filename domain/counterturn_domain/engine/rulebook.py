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
    "Hiding ends with an attack, or anything else that is meant to harm, declared or fired, with being "
    "bumped, and with being spotted (G42).")  # fmt: skip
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
    "the holder is down or no longer adjacent. Other conditions mean what their definition, a rule or the GM "
    "says. One counts once, or up to its `stacks`, and each application keeps its own duration.")  # fmt: skip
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
    "Until the GM shows the scene, anybody may walk, work doors and handle things (G40) at no cost, and nothing "
    "reacts. The GM may ready actions, paid from the first pool. The `surprised` get no turn and no prompt until "
    "round two begins.")  # fmt: skip
G22 = Rule("G22", "both", "Anything else",
    "`custom {text}` puts an unlisted action to the GM, who answers `price {cost}`, or refuses with "
    "`pass`.")  # fmt: skip
G23 = Rule("G23", "ours", "Spells and abilities",
    "`cast {spell}` and `ability {name}` take a `target`, several `targets` or a tile `at`, as the ability needs. "
    "You pay all that is in `pay`, but never your last health, and paying sets nothing off. A higher `rank` costs "
    "what `per_rank` says; if you name none, it is the lowest that has enough targets. One that is readied takes "
    "from the pool at once, and from other gauges when it fires.")  # fmt: skip
G24 = Rule("G24", "ours", "Uses",
    "A use is spent on declaring, whatever comes of it. Uses `per` turn come back when anybody's turn ends, and "
    "those per round or encounter when that does. With `recharge`, a d6 is rolled as each of your turns starts, until "
    "it reaches that number. A rest brings back every use, and fills a sheet's own gauges, except those that "
    "`never` refill.")  # fmt: skip
G25 = Rule("G25", "ours", "Shapes of areas",
    "A `burst` and a `square` lie on a tile within range. `around` is centered on you, and a `cone` and a `line` "
    "point from you toward a tile; these three leave you out. A cone is as wide as it is far from you, and a line "
    "one tile wide. An area covers only tiles with a clear line to where it starts, and catches whoever has a tile "
    "in it when it lands.")  # fmt: skip
G26 = Rule("G26", "ours", "Abilities that are set off",
    "An ability with a `when` is set off at that moment if its `if` holds. Automatic ones come before readied actions, "
    "and optional ones after; each group goes in turn order, and then in the order of the sheet. An automatic one "
    "needs no sight, but nobody with no clear line to you sets it off, unless they put it on you. Nor does a "
    "hidden enemy, unless it does something to you, steps into your zone, or comes `within` the `if`'s feet. You are "
    "asked once for each moment, and only about what your side knows: a secret is tested after you pay. The down use "
    "only what answers their own going down. Each ability has a standing order: `ask`, `never` or "
    "`always`.")  # fmt: skip
G27 = Rule("G27", "ours", "No loops",
    "Nobody's ability is set off by anything that stems from their own use of it. If one command still sets off "
    "thousands of effects, the rest are dropped as if the GM had abandoned them, and the GM is told.")  # fmt: skip
G28 = Rule("G28", "ours", "Darkness",
    "A map is lit unless the GM makes it, or a part of it, dark. There you see only the tiles that a light reaches, "
    "those next to you, and those within your `dark_sight`, with whoever is on them. You see what is lit from any "
    "distance, also from the dark. Darkness stops no step, missile or area: an area can be aimed into it.")  # fmt: skip
G29 = Rule("G29", "ours", "An ability's attack",
    "An `attack` effect is the rule system's own attack, and each one is declared, so others can react to it. Without "
    "`with` it is made with the weapon in hand, and deals that weapon's damage. With it, the attack is melee if the "
    "ability reaches 10 ft or less, unless a tag says otherwise. Where a system says nothing, a d20 hits on 10 or "
    "more.")  # fmt: skip
G30 = Rule("G30", "ours", "Changing a roll",
    "Between the dice of an attack or a check and its verdict, an ability may add to the roll, have it rolled again, "
    "or set its outcome. The same dice are then judged with the modifiers and the guard as they have become. A "
    "reroll is kept; with luck, the better or the worse of the two is. An attack that has hit stays a hit, and "
    "damage that is added to it lands together with its own.")  # fmt: skip
G31 = Rule("G31", "ours", "An ability's check",
    "A `check` effect rolls the system's die plus what it names in `with`, and passes on its `difficulty` or more. "
    "The down fail without a roll. With `half`, whoever passes takes half of the damage in `fail`, and nothing else "
    "of it.")  # fmt: skip
G32 = Rule("G32", "ours", "Effects",
    "An ability's effects happen in order, each for all of its targets before the next, and each `if` is judged "
    "as its effect comes up. An area's damage and healing are rolled once. If the owner goes down midway, it makes "
    "no more attacks and gains nothing more, and the rest still lands. "
    "Where `use` leaves a choice, or its target has fallen or got away, the owner answers `choose {name, target}`. "
    "`ask_gm` waits for the GM's `pass`.")  # fmt: skip
G33 = Rule("G33", "ours", "Damage by type",
    "Each type in a blow has its additions made, and is then halved and doubled. Conditions halve it once at most, "
    "and double it once at most. Armor then comes off the whole blow, and temporary health is lost first. New "
    "temporary health counts only if it is more. It lasts until a rest that restores health, as does a change to "
    "a gauge's most.")  # fmt: skip
G34 = Rule("G34", "ours", "Being moved",
    "A push or a pull goes straight from or to the owner, and stops at a wall or a creature. Where an ability "
    "lets somebody walk or teleport, its owner answers `go {at}`, or `pass`. A teleport needs a vacant tile that "
    "the owner sees. Only a walk sets off reactions, and it spends none of the turn's movement.")  # fmt: skip
G35 = Rule("G35", "ours", "Summoning",
    "The summoned appear on the vacant tiles nearest to the one aimed at, on their summoner's side, and are played "
    "by whoever plays the summoner. They take their turns right after it. They vanish when their time is up, and "
    "do not go on to the next encounter.")  # fmt: skip
G36 = Rule("G36", "ours", "Fog",
    "Under fog, the party and any other side with a player know only the tiles that they have had a clear line to, "
    "with the walls, doors and windows that bound them. They remember those, and the things, bodies and zones on "
    "them, as last seen. Only trying a door tells that it is locked, and the try is paid for. A path may lead into "
    "the unexplored, and stops at the first obstacle as in G9. Nothing else can be aimed there.")  # fmt: skip
G37 = Rule("G37", "ours", "Revealing and covering",
    "The GM may reveal or cover tiles, or a room: all that can be walked to with every door closed. Revealing shows "
    "no creature, and what is in sight cannot be covered. An undo takes back what was explored.")  # fmt: skip
G38 = Rule("G38", "ours", "Exploring",
    "After the GM's `explore` there is no turn order: anybody declares at any time, unless a prompt is open. Nothing "
    "is paid from pools, but other gauges, uses and items are spent. A move covers up to 100 ft. Each declaration "
    "counts as one turn of its declarer's, so what lasts for turns runs down as they act, and `end_turn` lets one "
    "pass. What lasts for this round ends when its bearer next acts, and a number of rounds that the GM gave counts "
    "from the next fight. Anybody may ready an action, which waits until they next declare. You can attack those who "
    "have not noticed you. Once an enemy in sight is awake, an attack needs the GM to start the fight. "
    "Anybody can `ask_to_rest`, and the GM grants their side a short rest, a full one, or none.")  # fmt: skip
G39 = Rule("G39", "ours", "Waiting groups",
    "Foes without a player wait in groups, out of the turn order: by their sheet's `group`, or else by room. A group "
    "wakes when one of it sees the party, is attacked or hurt, or fires a readied action; when a fight starts with "
    "one of it in the party's sight; and at the GM's `wake`. In a fight it then rolls initiative and joins (G10). "
    "Where all foes share a room and no group is named, `start` straight after setting up has nobody "
    "wait.")  # fmt: skip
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
G43 = Rule("G43", "ours", "Lights",
    "A light reaches every tile that has a clear line to it within its radius. A thing with a `light` shines from "
    "`light {item}` until `put_out {item}`, wherever it is carried or dropped, and needs no hand. Each costs as much "
    "as a door, and nothing before round one. Whoever bears a condition with a `light` shines too. Your side knows "
    "only the standing lights that it sees or, under fog, remembers, and what the others light.")  # fmt: skip
G44 = Rule("G44", "ours", "Stopping a mover",
    "While exploring, a move stops on the step that brings an enemy into sight, or sets off a readied action or a "
    "trap. That then resolves, and the GM decides whether a fight starts. In a fight, a move stops on the step that "
    "brings a waiting enemy into sight and wakes it.")  # fmt: skip
G45 = Rule("G45", "ours", "One fight after another",
    "`explore` ends a fight. With it end surprise, all that is timed by turns or rounds, and the conditions, zones "
    "and summons that abilities brought about, unless a condition is `lasting`. Uses for the encounter come back. "
    "Wounds stay, and so does what the GM put on without a limit. Foes who no longer see the party wait again. "
    "`start` begins the next at round one, with full pools, and initiative is rolled again unless a sheet gives it. "
    "Its `surprised` names a side to surprise (G21).")  # fmt: skip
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
    "nothing to them. Its attack has to reach the victim's guard, with the game's choice of defense. `disarm` is a "
    "check by somebody next to a known trap, and missing by more than a quarter of the die sets it off.")  # fmt: skip
G49 = Rule("G49", "ours", "Changing the map",
    "The GM can add and remove walls, windows, doors, solid tiles and difficult ground at any time. Whoever is left "
    "without floor goes to the nearest vacant tile, which sets nothing off. Under fog, a side learns of the change "
    "when it sees the place.")  # fmt: skip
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
G55 = Rule("G55", "ours", "Following a leader",
    "After `follow {target}`, each move that your leader makes while exploring is followed by one of yours, in the "
    "same entry. Followers go in file, the nearest first, in the steps of the one ahead. Such a move counts as your "
    "turn, sets things off, and is stopped as any other is (G44). You stay where you are while you cannot move, or "
    "would lose something that you have readied. You go around known traps, or else stay behind. You stop following "
    "by a move of your own, or `follow` with no target. A fight only suspends it. The GM's `lead {target}` has a "
    "whole side follow.")  # fmt: skip
G56 = Rule("G56", "ours", "No map",
    "With `map = false`, the table's word on where things are is trusted. Whoever is not hidden is seen and in range, "
    "and whatever lies on the ground is in reach. No step names a tile or a path. All costs what it does on a "
    "map. You may try to hide while no enemy is close to you. There are no doors, traps, chests, darkness or "
    "fog.")  # fmt: skip
G57 = Rule("G57", "ours", "Moving with no map",
    "A `move` costs what it always does, and the table counts its feet. It may list whose reach it `leaves` and "
    "`enters`, which sets off all that such a step would. To list somebody in both is to pass by. It leaves every "
    "zone but those that it lists in `zones`. A push, a pull or a teleport is told, for a hand to move the "
    "miniature. To an ability that asks, a move is as long as your speed, and straight if it enters a "
    "reach.")  # fmt: skip
G58 = Rule("G58", "ours", "Being close",
    "With no map, you are close to one on whom you have used something that reaches 10 ft or less, or whose reach "
    "you have entered, and to your allies who are close to the same enemy. That ends when either leaves the other's "
    "reach, or is pushed, pulled or teleported, and the GM can change it with `closeness`. A reaction, hold, aura or "
    "filter that reaches less than 30 ft takes in only those who are close, and any other takes in "
    "everybody.")  # fmt: skip
G59 = Rule("G59", "ours", "Areas with no map",
    "An area catches the `targets` that it lists, and a zone lies under them. One around you that lists nobody "
    "catches those who are close to you. One that nobody aims catches its target and, unless it is a cone or a line, "
    "those who are close to that one. Nobody can list a hidden enemy, so the GM alone is reminded of each, to rule "
    "on.")  # fmt: skip
G60 = Rule("G60", "ours", "Interjecting",
    "With no map, you may `interject` a reaction that you were not offered, and say whom it is `at`. If the GM allows "
    "it, play goes back to the latest step that would have set it off had you been close enough, whatever your "
    "standing orders. You pay for it there, and all that followed is played again with the same dice, as far as it "
    "still fits. If no recent step would have, it happens now: the other leaves or enters your reach, or your readied "
    "action fires.")  # fmt: skip
G61 = Rule("G61", "ours", "What just happened",
    "With no map, the GM may say what has `happened`: that somebody comes into sight, leaves or enters the reach of "
    "others, or attacks or casts a spell outside the rules. That one is revealed and pays nothing, and it sets off all "
    "that such a step would, in the usual order. The readied actions that the GM lists come after.")  # fmt: skip

GM = Rule("GM", "ours", "The GM's hand", "The GM may change anything, at any time. Every such ruling is logged.")
