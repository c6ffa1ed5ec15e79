"""The rules for using a spell, an ability or an item, in any system."""

from counterturn_domain.engine.rule import Rule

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
