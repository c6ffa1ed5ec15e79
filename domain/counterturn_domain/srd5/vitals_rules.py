"""The rules of `srd5` for saves, damage, conditions, spells, dying, rests and monsters."""

from counterturn_domain.engine.rule import Rule

S21 = Rule(
    "S21",
    "game",
    "Checks and saves",
    "Roll a d20 and add the bonus in your `saves` or `skills`, or else the score's modifier. You succeed on the DC or "
    "more, and a 1 or a 20 counts only as its number.",
)
S22 = Rule(
    "S22",
    "game",
    "Resistance, vulnerability and immunity",
    "Each type of damage is worked out by itself: additions and a save's half first, then resistance halves it, "
    "rounded down, and then vulnerability doubles it. Each counts once, however many things give it. Immunity leaves "
    "none. A defense against nonmagical attacks does nothing against a spell or a `magical` weapon, and some yield to "
    "`silver` or `adamantine`.",
)
S23 = Rule(
    "S23",
    "both",
    "Temporary hit points",
    "They are lost first, and do not add up: you keep the larger amount. They get nobody up from 0, and a long rest "
    "ends them.",
)
S24 = Rule(
    "S24",
    "game",
    "Conditions",
    "Each does what its card says, and counts once. The incapacitated take no action or reaction, and let go of whom "
    "they grapple. The paralyzed, petrified, stunned and unconscious fail Strength and Dexterity saves with no roll. "
    "The charmed cannot target their charmer, and the frightened cannot move closer to what they fear.",
)
S25 = Rule(
    "S25",
    "game",
    "Exhaustion",
    "Its levels add up: disadvantage on ability checks at 1, half speed at 2, disadvantage on attacks and saves at 3, "
    "half your most hit points at 4, no speed at 5, and death at 6.",
)
S26 = Rule(
    "S26",
    "both",
    "Spell slots",
    "A spell takes a slot of its level or higher: the lowest that you have, unless you name a `rank`. It is then of "
    "the slot's level. The slot is spent even if the spell is countered. An innate spell takes one of its uses for "
    "the day instead, at its own level.",
)
S27 = Rule("S27", "game", "Cantrips", "A cantrip takes no slot, and grows as you reach levels 5, 11 and 17.")
S28 = Rule(
    "S28",
    "game",
    "Casting time",
    "A spell takes your action, your bonus action or your reaction, which you can use on your own turn too. In a turn "
    "in which you cast one as a bonus action, any other, before or after it, has to be a cantrip that takes an action.",
)
S29 = Rule(
    "S29",
    "game",
    "Concentration",
    "It ends as you start to cast another spell that needs it, when you are incapacitated, or when you choose. Each "
    "time you take damage, you keep it only on a Constitution save against 10, or half of the damage if that is more.",
)
S30 = Rule(
    "S30",
    "game",
    "A readied spell",
    "Only a spell that takes an action can be readied. It is cast at once, for all to see: its slot is spent, and it "
    "can be countered then, but not when it is let go. Holding it takes concentration.",
)
S31 = Rule(
    "S31",
    "both",
    "Areas",
    "A sphere or a cylinder is a `burst`, and a cube a `square`; cones and lines start from the caster. The damage is "
    "rolled once, and each creature saves by itself. Cover from the point of origin adds to a Dexterity save.",
)
S32 = Rule(
    "S32",
    "both",
    "Dropping to 0",
    "A `hero`, and anybody in the party who was not summoned, falls unconscious and is dying. Any other dies. You die "
    "outright if the damage that is left over reaches your most hit points. Any healing wakes you, prone.",
)
S33 = Rule(
    "S33",
    "game",
    "Death saves",
    "While you are dying, your turn starts with a d20 against 10. Three successes make you stable, and three failures "
    "kill you. A 1 is two failures, and on a 20 you have 1 hit point and take your turn. Damage at 0 is a failure, or "
    "two from a critical hit.",
)
S34 = Rule(
    "S34",
    "game",
    "Stabilizing",
    "With an action and a DC 10 Medicine check, or a healer's kit and no check, you make a dying creature within 5 ft "
    "stable. It stays unconscious and makes no death saves, until it takes damage.",
)
S35 = Rule(
    "S35",
    "both",
    "Knocking out",
    "A creature that your melee attack drops to 0 can be left unconscious and stable. Set your standing order "
    "`knock_out` to `ask` or `always` for that.",
)
S36 = Rule(
    "S36",
    "game",
    "A short rest",
    "You may spend hit dice, one at a time: each heals its roll plus your Constitution modifier. What can be used so "
    "often between rests comes back.",
)
S37 = Rule(
    "S37",
    "game",
    "A long rest",
    "If you start it with at least 1 hit point, you regain all your hit points, slots and uses, and half of your hit "
    "dice (at least one), and lose a level of exhaustion.",
)
S38 = Rule(
    "S38",
    "game",
    "Multiattack and recharge",
    "A multiattack makes all of its attacks for one action. An action with a recharge is spent once used, and comes "
    "back on a high enough d6 as its owner's turn starts, or after a rest.",
)
S39 = Rule(
    "S39",
    "game",
    "Legendary actions",
    "As another creature's turn ends, a legendary one may take one of these, at its cost. It regains them as its own "
    "turn starts, and takes none while it is incapacitated or surprised.",
)
S40 = Rule(
    "S40",
    "game",
    "Legendary resistance",
    "So many times a day, a legendary creature that fails a save may succeed instead. It is no reaction, and serves "
    "even for a save that fails with no roll.",
)
S41 = Rule(
    "S41",
    "both",
    "Corrosion and withering",
    "The condition `corroding` takes 1 from the AC of the armor that its bearer wears, for good, and destroys armor "
    "that would give 10. What has been drained from your most hit points as you become `withered` stays lost until "
    "that is lifted, and no rest brings it back.",
)
S42 = Rule(
    "S42",
    "game",
    "Slowed",
    "Under a condition with the tag `action_or_bonus`, spending your action loses you your bonus action, and the "
    "other way round.",
)
S43 = Rule(
    "S43",
    "game",
    "A pool of hit points",
    "A spell such as Sleep rolls its `hit_point_pool`. From the fewest hit points up, each creature in its area is "
    "affected if what is left covers it, and takes that much from the pool. Any that is down, or immune to the spell's "
    "condition, is passed over.",
)
