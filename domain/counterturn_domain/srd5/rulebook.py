"""The rules of `srd5` for turns, moving and attacks. Its page in docs/ is written from these."""

from counterturn_domain.engine.rule import Rule

S1 = Rule("S1", "game", "Initiative", "Roll a d20 and add your Dexterity modifier. Ties go as in G10.")
S2 = Rule("S2", "game", "Surprise",
    "The `surprised` lose their first turn, and take no reaction until their place in the order has gone "
    "by.")  # fmt: skip
S3 = Rule("S3", "game", "Your turn",
    "You have one `action`, one `bonus_action` and one `reaction`. All come back as your turn starts, and leftovers "
    "are lost. Only a rule or a feature gives you something to spend the bonus action on. The reaction can be spent "
    "on anybody's turn, your own included.")  # fmt: skip
S4 = Rule("S4", "game", "Moving",
    "You have `speed` feet a turn to `move {path}` with, before, between and after your actions. A tile costs 5 ft "
    "more for each of these: difficult ground, crawling while prone, and squeezing. `drop_prone` is free. `stand` "
    "costs half your speed, and cannot be done with a speed of 0.")  # fmt: skip
S5 = Rule("S5", "both", "Handling things",
    "One thing a turn is free: `draw {weapon, hand}`, `sheathe {hand}`, picking something up, handing it over, or "
    "a door. Each further one costs your action. `drop` is always free. Using an item costs an action, and so does "
    "searching.")  # fmt: skip
S6 = Rule("S6", "game", "Attacks",
    "`attack {target, weapon}` costs your action, and hits if a d20 and its bonus reach the target's AC. That is the "
    "sheet's `ac`. Without one it is that of the armor, or 10, with as much Dexterity as the armor allows, and 2 for "
    "a shield.")  # fmt: skip
S7 = Rule("S7", "both", "Weapons",
    "An attack adds your proficiency, and both it and its damage add Strength, or Dexterity for a ranged weapon, or "
    "the better of the two for one with `finesse`. A weapon with `to_hit` adds that alone. A `versatile` weapon "
    "deals its larger damage whenever your other hand is empty, and a two-handed one needs that hand. A natural "
    "weapon needs no drawing. `weapon = \"unarmed\"` deals 1 and your Strength modifier. One who has no weapon "
    "attacks with the first of its abilities that is a single attack, and reaches.")  # fmt: skip
S8 = Rule("S8", "game", "Critical hits",
    "A 20 on the die hits whatever the AC, and all the dice of its damage are rolled twice; modifiers count once. So "
    "does a 19 with the trait `improved_critical`. Any hit from within 5 ft is critical if its target is paralyzed or "
    "unconscious. A 1 always misses.")  # fmt: skip
S9 = Rule("S9", "both", "Advantage",
    "With advantage you keep the better of two d20s, and with disadvantage the worse. Any number of each cancel out "
    "to one die. You have advantage on a target that cannot see you, because you were hidden or are in the dark. "
    "Attacking gives you away, hit or miss.")  # fmt: skip
S10 = Rule("S10", "both", "Cover",
    "Half cover adds 2 to AC and to Dexterity saves, and three-quarters cover 5. Only the best counts. On a map, a "
    "creature that stands on the line between the two gives half. So do walls that hide one or two corners of the "
    "target's tile from the attacker's best corner, and more give three-quarters. The GM has the last word, with the "
    "conditions `half_cover`, `three_quarters_cover` and `no_cover`. Under `cover_from_map = false` only those "
    "count.")  # fmt: skip
S11 = Rule("S11", "both", "Reach and range",
    "A melee weapon reaches as far as its `range`. A shot has disadvantage beyond its `range`, and cannot go beyond "
    "`long_range`; with no map, say `far = true`. With `thrown = true`, a weapon that can be thrown makes a ranged "
    "attack with its usual modifier, and lands at the target's feet. Any ranged attack has disadvantage while an "
    "enemy within 5 ft sees you and can act.")  # fmt: skip
S12 = Rule("S12", "game", "More attacks",
    "One action on your turn gives as many attacks as your sheet's `attacks`, and you may move between them. A "
    "`loading` weapon makes only one of them. After attacking with a light melee weapon, you may spend your bonus "
    "action on an `off_hand_attack` with a light one in the other hand. Its damage adds your modifier only if that "
    "is negative, or with the trait `two_weapon_fighting`.")  # fmt: skip
S13 = Rule("S13", "game", "Dash and Disengage",
    "Each costs an action. `dash` adds your speed to this turn's feet. After `disengage`, your moves set off no "
    "opportunity attack this turn. With `bonus = true`, the trait `cunning_action` makes either a bonus action, and "
    "`nimble_escape` does so for `disengage`.")  # fmt: skip
S14 = Rule("S14", "game", "Dodge",
    "`dodge` costs an action. Until your next turn starts, attackers whom you see have disadvantage, and your "
    "Dexterity saves have advantage. It ends if you cannot act, or your speed falls to 0.")  # fmt: skip
S15 = Rule("S15", "game", "Help",
    "`help {target}` costs an action, and names an enemy within 5 ft. The first attack on it by an ally, before your "
    "next turn starts, has advantage.")  # fmt: skip
S16 = Rule("S16", "both", "Hide",
    "`try_to_hide` costs an action, or with `bonus = true` and either trait of S13, a bonus action. It is a Stealth "
    "check, which any enemy with a line to you beats by a higher passive Perception: 10 and its bonus "
    "(G42).")  # fmt: skip
S17 = Rule("S17", "both", "Ready",
    "`ready {when, then}` spends your action and ends your turn. It holds one action, or a move of up to your speed, "
    "until your next turn starts. Each time that its trigger (C27) has run its course, you are asked whether to "
    "`fire` it, for your reaction, or to keep waiting. A readied attack is a single one.")  # fmt: skip
S18 = Rule("S18", "both", "Grappling and shoving",
    "`grapple {target}` and `shove {target, how}` each take the place of one attack, on somebody within 5 ft who is "
    "at most one size larger. Your Athletics has to beat the better of its Athletics and Acrobatics, unless it "
    "cannot act. A shove knocks it `prone`, or is a `push` of 5 ft. A grapple needs a free hand, and leaves it no "
    "speed. You drag it as you move, at half speed unless it is two sizes smaller. The hold ends if you `release` it, "
    "cannot act, or are parted. `escape` costs an action, and is the same contest the other way, or a check against "
    "the difficulty of a hold with a tag such as `escape_dc_13`.")  # fmt: skip
S19 = Rule("S19", "both", "Squeezing",
    "`squeeze {at}` is free, and has you fill one tile less a side, from a corner of your space. Steps cost 5 ft "
    "more, your attacks and Dexterity saves have disadvantage, and attacks on you have advantage. It lasts until you "
    "`unsqueeze`, or end a turn where there is room.")  # fmt: skip
S20 = Rule("S20", "both", "Opportunity attacks",
    "When an enemy whom you see is about to step out of your reach, you are asked whether to spend your reaction on "
    "one melee attack, which comes before the step. It is made with a weapon that is in your hand or natural, or with "
    "an ability that is a single melee attack for an action. With none of those, it is unarmed. Being pushed, dragged "
    "or teleported sets off none.")  # fmt: skip
