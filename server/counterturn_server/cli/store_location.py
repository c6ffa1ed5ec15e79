"""The store that `--data` and `--redis` name."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from counterturn_server.cli.terminal import Failure
from counterturn_server.stores.contract import Store


def default_folder() -> Path:
    return platformdirs.user_data_path("counterturn", appauthor=False)


@dataclass(frozen=True)
class StoreLocation:
    """This says where the tables are kept, and opens that store."""

    folder: Path
    """The data folder. It holds the host key, and without `redis`, the tables."""
    redis: str | None
    lax: bool = False
    """Whether to use a Redis that could lose data."""

    @property
    def database(self) -> Path:
        return self.folder / "tables.sqlite"

    @property
    def name(self) -> str:
        """The store, for the host to see that it is the right one. A URL may hold a password, so it is left out."""
        return str(self.database) if self.redis is None else "Redis"

    def open(self) -> Store:
        if self.redis is None:
            from counterturn_server.stores.sqlite import SqliteStore

            self.make_folder()
            return SqliteStore(self.database)
        from counterturn_server.stores.redis import RedisStore

        return RedisStore(self.redis, lax=self.lax)

    def make_folder(self) -> None:
        with using_folder(self.folder):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def using_folder(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(f"Cannot use the data folder {folder}: {error.strerror}. Pick another with --data.") from None
