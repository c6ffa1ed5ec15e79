"""The common rules by which the table tells of what the screen could not see, with no map."""

from counterturn_domain.engine.rule import Rule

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
