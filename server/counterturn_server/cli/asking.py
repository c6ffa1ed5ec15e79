"""`counterturn tables`, `export` and `import`, and the way to a running server."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import click
import msgspec

from counterturn_client import Lobby, ServerError, server_url
from counterturn_server.cli.auditing import read_log
from counterturn_server.cli.host_key import VARIABLE, default_folder, given_key, kept_key
from counterturn_server.cli.terminal import BadInput, Failure, inert
from counterturn_server.web.addresses import is_loopback

Answer = TypeVar("Answer")


def list_tables(server: str, *, as_json: bool) -> None:
    tables = _ask(server, Lobby.tables)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(tables)))
    elif not tables:
        click.echo("There are no tables yet.")
    else:
        width = max(len(table.rules) for table in tables)
        for table in tables:
            click.echo(inert(f"{table.id}  {table.created}  {table.rules:{width}}  {table.title}"))


def export(server: str, table: str, *, whole: bool, html: bool, viewer: str | None) -> None:
    if (html and whole) or (viewer and not html):
        raise BadInput("--as goes with --html, and --all does not.")
    if html:
        click.echo(_ask(server, lambda lobby: lobby.replay_page(table, viewer or "spectator")), nl=False)
    else:
        click.echo(_ask(server, lambda lobby: lobby.log(table, whole=whole)), nl=False)


def import_log(server: str, log: Path) -> None:
    content = read_log(log)
    listed = _ask(server, lambda lobby: lobby.import_log(content))
    click.echo(inert(f"{listed.id}  {listed.title}"))


def lobby_at(server: str) -> Lobby:
    """The key that this machine keeps is sent to this machine alone."""
    try:
        url = server_url(server)
    except ValueError as error:
        raise BadInput(str(error)) from None
    key = given_key()
    if key is None and is_loopback(url.host):
        with suppress(OSError):
            key = kept_key(default_folder())
    if key is None:
        raise Failure(f"Set {VARIABLE} to the server's host key: what follows #host= in the link that it printed.")
    return Lobby(server, key)


@contextmanager
def reporting() -> Iterator[None]:
    try:
        yield
    except ServerError as error:
        raise Failure(str(error)) from None


def _ask(server: str, question: Callable[[Lobby], Awaitable[Answer]]) -> Answer:
    async def ask() -> Answer:
        async with lobby_at(server) as lobby:
            return await question(lobby)

    with reporting():
        return asyncio.run(ask())
