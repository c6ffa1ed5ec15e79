"""The common rules for exploring, and for one fight after another."""

from counterturn_domain.engine.rule import Rule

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
