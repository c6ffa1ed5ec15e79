"""python -m benchmarks.parts.rebuild FILE TABLE EVENTS: prints the CPU seconds that loading a whole log takes."""

import asyncio
import sys
import time
from pathlib import Path

from counterturn_server.repository.tables import TableRepository
from counterturn_server.stores.sqlite import SqliteStore


async def main(file: Path, table: str, events: int) -> None:
    store = SqliteStore(file)
    began = time.process_time()
    log = await TableRepository(store, table).load(whole=True)
    print(time.process_time() - began)
    await store.aclose()
    assert sum(len(entry.events) for entry in log.entries) >= events


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3])))
