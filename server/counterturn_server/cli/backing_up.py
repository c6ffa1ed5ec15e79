"""`counterturn backup` and `restore`. They work on the store itself, whether or not a server is running."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import aclosing, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from counterturn_server.backups import restoring
from counterturn_server.backups.file import Backup, BadBackup, Part, write_backup
from counterturn_server.backups.restoring import RestoreOutcome
from counterturn_server.cli.output import new_file
from counterturn_server.cli.store_location import StoreLocation, using_folder
from counterturn_server.cli.terminal import BadInput, Failure, escape_controls
from counterturn_server.preparing.library import LIBRARY
from counterturn_server.stores.contract import Store, StoreUnavailable

Answer = TypeVar("Answer")

_WHICH_STORE = "Give the same --data or --redis as the server has."
_AFTERWARDS = (
    "Each restored table gets new dice keys. Its seats and links are as they were when the backup was made, "
    "so check them for anybody who was removed since.\n"
    "The host key is not in a backup. If this server has another, the GM reopens each table from the GM's link."
)


def back_up(location: StoreLocation, path: Path, *, overwrite: bool) -> None:
    with using_folder(location.folder):
        if location.redis is None and not location.database.exists():
            raise Failure(f"There is no {location.database} to back up. {_WHICH_STORE}")
    if path.is_dir():
        path /= f"counterturn-{_now()}.zip"
    if location.redis is None and path.resolve() == location.database.resolve():
        raise BadInput(f"{path} is the store itself. Choose another name for its backup.")

    async def write(store: Store) -> tuple[Part, ...]:
        if not (tables := await store.tables()):
            raise Failure(f"That store has no tables and no library, so nothing was written. {_WHICH_STORE}")
        with new_file(path, overwrite=overwrite) as file:
            return await write_backup(store, tables, file)

    click.echo(escape_controls(f"Backed up {_counted(_with_store(location, write))} from {location.name} to {path}."))


def restore(location: StoreLocation, path: Path, only: Sequence[str], *, replace: bool) -> None:
    with _opened(path) as backup:
        parts = [part for part in backup.index.parts if not only or part.id in only]
        if unknown := [id for id in only if id not in (part.id for part in parts)]:
            available = ", ".join(f"{part.id} ({part.title})" for part in backup.index.parts)
            raise BadInput(f"{path} has no table {unknown[0]}. It has {available}.")
        click.echo(
            escape_controls(
                f"From the backup of {backup.index.made.astimezone():%Y-%m-%d %H:%M}, into {location.name}:"
            )
        )

        async def restore_parts(store: Store) -> list[RestoreOutcome]:
            await store.check_durability()
            outcomes, width = [], max(len(outcome.value) for outcome in RestoreOutcome)
            for part in parts:
                back_up_first = partial(_back_up_before_replacing, location, store, part) if replace else None
                outcomes.append(await restoring.restore(store, part.id, backup.contents(part), back_up_first))
                click.echo(escape_controls(f"{outcomes[-1].value:{width}}  {part.id}  {part.title}"))
            return outcomes

        outcomes = list(zip(parts, _with_store(location, restore_parts), strict=True))
    if any(
        part.id != LIBRARY and outcome not in (RestoreOutcome.SAME, RestoreOutcome.LEFT) for part, outcome in outcomes
    ):
        click.echo(_AFTERWARDS)
    if not_restored := [part for part, outcome in outcomes if outcome is RestoreOutcome.LEFT]:
        raise Failure(
            f"Not restored, since what is here has changes that the backup lacks: {_counted(not_restored)}. "
            "To put the backup in their place, add --replace, with --table ID for only some."
        )


async def _back_up_before_replacing(location: StoreLocation, store: Store, part: Part) -> None:
    location.make_folder()
    path = location.folder / f"replaced-{_now()}-{secrets.token_hex(3)}.zip"
    with new_file(path) as file:
        await write_backup(store, [part.id], file)
    click.echo(escape_controls(f"{part.title}, as it is now, is backed up to {path}"))


@contextmanager
def _opened(path: Path) -> Iterator[Backup]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        try:
            backup = Backup(file)
        except BadBackup as fault:
            raise BadInput(f"Nothing was restored: {path} {fault}.") from None
        yield backup


def _with_store(location: StoreLocation, work: Callable[[Store], Awaitable[Answer]]) -> Answer:
    async def run() -> Answer:
        async with aclosing(location.open()) as store:
            return await work(store)

    try:
        return asyncio.run(run())
    except StoreUnavailable as error:
        raise Failure(str(error)) from None


def _counted(parts: Sequence[Part]) -> str:
    """Such as "3 tables and the library"."""
    tables = sum(part.id != LIBRARY for part in parts)
    words = [f"{tables} table{'s' * (tables != 1)}"] if tables else []
    return " and ".join(words + ["the library"] * (tables < len(parts)))


def _now() -> str:
    return f"{datetime.now().astimezone():%Y-%m-%d-%H%M%S}"
