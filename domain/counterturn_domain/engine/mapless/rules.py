"""The common rules for playing with no map."""

from counterturn_domain.engine.rule import Rule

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
    "those who are close to that one.")  # fmt: skip
