"""The rules of readied actions. They belong to `counter-actions`, and `action-points` borrows them (A30)."""

from counterturn_domain.engine.rule import Rule

C26 = Rule("C26", "both", "Readying",
    "`ready {when, then}` sets aside the full cost of anything that your turn allows, and ends your turn. Nothing "
    "that takes a full turn can be readied. Whatever it uses up must be at hand now, and is spent when it fires. The "
    "target is checked then, and the same weapon must still be in the hand. A move is 1 action, out of your unspent "
    "movement. `run`, `fast_walk` and `disengage` take a `path`, which is walked straight after, and a charge without "
    "one takes the shortest. The GM prices a `custom` action as it is readied; if it is refused, your turn goes "
    "on.")  # fmt: skip
C27 = Rule("C27", "ours", "Triggers",
    "`when.kind` is one of: `appears`, stepping into your sight; `enters`, stepping onto one of `when.tiles`; "
    "`in_reach`, stepping into your main hand's range; `attacks`, declaring anything with an attack die; `casts`, "
    "any `cast`; `other`, whatever `when.text` says, as the GM judges. `when.who` narrows it from `anyone` to "
    "`enemies` or one id; any id is taken, since a refusal would tell who is not there (G9). You are never your own "
    "trigger.")  # fmt: skip
C28 = Rule("C28", "both", "No holding back",
    "The first match fires it, friend or foe, and nobody is asked. It is aimed at whoever set it off, unless "
    "`then` has a target of its own. When the GM fires one that has none, the GM names who that is.")  # fmt: skip
C29 = Rule("C29", "ours", "Firing",
    "A trigger uses up all the readied actions that it matches, at once, including any that then fizzle. To fire "
    "is to declare, and others may react to it. One that fizzles at once reveals nobody. A readied move goes as far "
    "as it still can. Nothing fires on its owner's own turn.")  # fmt: skip
C30 = Rule("C30", "both", "Waiting",
    "When the pool refills, a waiting action is paid for again. Unfired, it lapses as your next turn starts and "
    "its cost comes back. Under `readied_until = \"round_end\"` it lapses when the round ends.")  # fmt: skip
