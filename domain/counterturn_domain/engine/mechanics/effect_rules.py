"""The rules for what an ability's effects do."""

from counterturn_domain.engine.rule import Rule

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
