"""`counterturn link`, `tables`, `export` and `import`, which talk to a running server."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import click
import httpx
import msgspec

from counterturn_client import Lobby, ServerError, server_url
from counterturn_server.cli.auditing import read_file
from counterturn_server.cli.host_key import VARIABLE, find_key, gm_link, key_from_environment, key_from_folder
from counterturn_server.cli.output import new_file
from counterturn_server.cli.store_location import default_folder
from counterturn_server.cli.terminal import BadInput, Failure, escape_controls
from counterturn_server.web.addresses import is_loopback

Answer = TypeVar("Answer")


def print_link(server: str, folder: Path) -> None:
    origin = str(_url(server))
    if (key := find_key(folder)) is None:
        raise Failure(f"There is no host key in {folder}. Give the same --data or {VARIABLE} as the server has.")
    click.echo(gm_link(origin, key))


def list_tables(server: str, *, as_json: bool) -> None:
    tables = _ask(server, Lobby.tables)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(tables)))
    elif not tables:
        click.echo("There are no tables yet.")
    else:
        width = max(len(table.rules) for table in tables)
        for table in tables:
            click.echo(escape_controls(f"{table.id}  {table.created}  {table.rules:{width}}  {table.title}"))


def export(
    server: str, table: str, output: Path | None, *, whole: bool, html: bool, viewer: str | None, overwrite: bool
) -> None:
    if (html and whole) or (viewer and not html):
        raise BadInput("--as goes with --html, and --all does not.")
    if html:
        content = _ask(server, lambda lobby: lobby.replay_page(table, viewer or "spectator"))
    else:
        content = _ask(server, lambda lobby: lobby.log(table, whole=whole))
    if output is None or output == Path("-"):
        click.echo(content, nl=False)
    else:
        with new_file(output, overwrite=overwrite) as file:
            file.write(content)


def import_log(server: str, log: Path) -> None:
    content = read_file(log)
    listed = _ask(server, lambda lobby: lobby.import_log(content))
    click.echo(escape_controls(f"{listed.id}  {listed.title}"))


def lobby_at(server: str) -> Lobby:
    """A client for a server's lobby. The host key in the data folder is only ever sent to this machine."""
    url, key = _url(server), key_from_environment()
    if key is None and is_loopback(url.host):
        with suppress(OSError):
            key = key_from_folder(default_folder())
    if key is None:
        raise Failure(f"Set {VARIABLE} to the server's host key: what follows #host= in the GM's link.")
    return Lobby(server, key)


@contextmanager
def server_error_as_failure() -> Iterator[None]:
    try:
        yield
    except ServerError as error:
        raise Failure(str(error)) from None


def _url(server: str) -> httpx.URL:
    try:
        return server_url(server)
    except ValueError as error:
        raise BadInput(str(error)) from None


def _ask(server: str, question: Callable[[Lobby], Awaitable[Answer]]) -> Answer:
    async def ask() -> Answer:
        async with lobby_at(server) as lobby:
            return await question(lobby)

    with server_error_as_failure():
        return asyncio.run(ask())
