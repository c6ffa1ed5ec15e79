"""Writing a file that a command was asked for."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

from counterturn_server.cli.terminal import BadInput


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[IO[bytes]]:
    """A file that only its owner can read. It gets its name once it is whole, so a failure harms no earlier one."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"Cannot write {path}: it is not a file.")
        if path.exists() and path.stat().st_size and not overwrite:
            raise BadInput(f"{path} exists already. Choose another name, or add --overwrite.")
        target = path.resolve()
        file = NamedTemporaryFile(dir=target.parent, prefix=".counterturn-", delete=False)  # noqa: SIM115
        try:
            with file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            Path(file.name).replace(target)
        finally:
            Path(file.name).unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None
