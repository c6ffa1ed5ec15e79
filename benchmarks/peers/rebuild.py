"""python rebuild.py FILE EVENTS: prints the CPU seconds that `eventsourcing` takes to rebuild the peers' game.

The events are written to the SQLite file first, if it is new.
"""

import sys
import time
from pathlib import Path
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

GAME = UUID(int=1)


class Game(Aggregate):
    def __init__(self) -> None:
        common = {"facing": 0, "size": 1, "color": "#a0b0c0", "alive": True, "hp": 30, "ac": 15, "stamina": 1000}
        self.tokens = {n: {"id": n, "name": f"token-{n}", "owner": n % 6, "x": n, "y": n, **common} for n in range(20)}

    @staticmethod
    def create_id() -> UUID:
        return GAME

    @event("Moved")
    def move(self, token: int, x: int, y: int, facing: int, stamina: int) -> None:
        self.tokens[token].update(x=x, y=y, facing=facing, stamina=stamina)

    @event("Damaged")
    def damage(self, token: int, amount: int) -> None:
        self.tokens[token]["hp"] -= amount


def played(events: int) -> Game:
    game = Game()
    for n in range(events - 1):
        if n % 3:
            game.move(n % 20, n % 60, n * 7 % 60, n % 8, n % 1000)
        else:
            game.damage(n % 20, n % 7)
    return game


def main(file: Path, events: int) -> None:
    new = not file.exists()
    application = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(file)})
    if new:
        application.save(played(events))
    began = time.process_time()
    game = application.repository.get(GAME)
    print(time.process_time() - began)
    assert game.version == events


main(Path(sys.argv[1]), int(sys.argv[2]))
