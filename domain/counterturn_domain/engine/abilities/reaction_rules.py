"""The rules for abilities that something sets off."""

from counterturn_domain.engine.rule import Rule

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
