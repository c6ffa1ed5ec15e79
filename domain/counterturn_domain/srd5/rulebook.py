"""The rules of `srd5` for turns, moving and attacks. Its page in docs/ is written from these."""

from counterturn_domain.engine.rule import Rule

S1 = Rule("S1", "game", "Initiative", "Roll a d20 and add your Dexterity modifier.")
S3 = Rule("S3", "game", "Your turn", "You have an action, a bonus action and a reaction.")
S4 = Rule("S4", "game", "Moving", "You have `speed` feet on your turn.")
S6 = Rule("S6", "game", "Attacks", "An attack hits if a d20 and its bonus reach the target's AC.")
