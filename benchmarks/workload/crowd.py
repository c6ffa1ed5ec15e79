"""A large map with many walls and combatants, and walks on it."""

import json
from collections.abc import Collection
from random import Random

from benchmarks.workload.encounters import PARTY, foes

SIDE = 100
STEPS = 4
_RUN = 5
"""Walls come in straight runs of so many segments, each a tile long."""

Tile = tuple[int, int]


class Crowd:
    """The party stands in the middle and acts first. The foes are everywhere else."""

    def __init__(self, rules: str, combatants: int, walls: int) -> None:
        self._random = random = Random(1)
        self._walls: dict[tuple[int, int, int, int], None] = {}
        while len(self._walls) < walls:
            x, y = random.randrange(1, SIDE - _RUN), random.randrange(1, SIDE - _RUN)
            dx, dy = random.choice(((1, 0), (0, 1)))
            for n in range(min(_RUN, walls - len(self._walls))):
                self._walls[x + n * dx, y + n * dy, x + (n + 1) * dx, y + (n + 1) * dy] = None
        self.party = PARTY[rules]
        sheets = [
            {"id": who, "template": who, "at": (44 + 3 * n, 48 + 2 * (n % 3)), "initiative": 30 - n}
            for n, who in enumerate(self.party)
        ]
        spots = random.sample([(x, y) for x in range(1, SIDE, 3) for y in range(1, SIDE, 3)], combatants - len(sheets))
        sheets += [
            {"id": f"foe_{n}", "template": random.choice(foes(rules)), "at": at, "initiative": 1}
            for n, at in enumerate(spots)
        ]
        plan = {"width": SIDE, "height": SIDE, "walls": list(self._walls)}
        self.text = json.dumps({"rules": rules, "map": plan, "combatants": sheets})

    def walk(self, start: Tile, taken: Collection[Tile], trodden: Collection[Tile]) -> list[Tile]:
        """Straight ahead, through no wall, and to a tile that is not `trodden`. Empty if there is no such way."""
        x, y = start
        for dx, dy in self._random.sample(((1, 0), (0, 1), (-1, 0), (0, -1)), 4):
            path = [(x + n * dx, y + n * dy) for n in range(1, STEPS + 1)]
            steps = zip((start, *path), path, strict=False)
            if path[-1] not in trodden and all(self._open(*step) and step[1] not in taken for step in steps):
                return path
        return []

    def _open(self, start: Tile, end: Tile) -> bool:
        x, y = max(start, end)
        edge = (x, y, x, y + 1) if start[1] == end[1] else (x, y, x + 1, y)
        return edge not in self._walls and min(end) >= 0 and max(end) < SIDE
