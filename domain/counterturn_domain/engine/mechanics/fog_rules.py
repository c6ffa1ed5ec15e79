"""The rules of the fog."""

from counterturn_domain.engine.rule import Rule

G36 = Rule("G36", "ours", "Fog",
    "Under fog, the party and any other side with a player know only the tiles that they have had a clear line to, "
    "with the walls, doors and windows that bound them. They remember those, and the things, bodies and zones on "
    "them, as last seen. Only trying a door tells that it is locked, and the try is paid for. A path may lead into "
    "the unexplored, and stops at the first obstacle as in G9. Nothing else can be aimed there.")  # fmt: skip
G37 = Rule("G37", "ours", "Revealing and covering",
    "The GM may reveal or cover tiles, or a room: all that can be walked to with every door closed. Revealing shows "
    "no creature, and what is in sight cannot be covered. An undo takes back what was explored.")  # fmt: skip
