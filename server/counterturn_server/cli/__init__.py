"""The `counterturn` command. Each subcommand imports what it needs when it runs, so that the others start fast."""

import io
import sys
from pathlib import Path

import click

from counterturn_server.cli.store_location import StoreLocation, default_folder

PORT = 8000
LOCAL = f"http://127.0.0.1:{PORT}"

_server = click.option("--server", metavar="URL", default=LOCAL, show_default=True, help="The server to ask.")
_data = click.option(
    "--data",
    "folder",
    type=Path,
    metavar="DIR",
    default=default_folder,
    help="Where the host key and the embedded store are kept.",
)
_redis = click.option("--redis", metavar="URL", help="Tables are kept in this Redis, in place of the embedded store.")
_lax = click.option(
    "--accept-data-loss", "lax", is_flag=True, help="Use a Redis whose settings could lose what it acknowledged."
)
_overwrite = click.option("--overwrite", is_flag=True, help="Write over a file that has the same name.")


class _ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)


@click.group("counterturn", cls=_ServeByDefault, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="counterturn", prog_name="counterturn")
def main() -> None:
    """A referee for tabletop combat in which people act inside each other's turns.

    With no command, it serves.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every console can spell every name. Windows's can, but a pipe or a file there gets an old code page.
        sys.stdout.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="backslashreplace")


@main.command()
@click.option("--port", type=click.IntRange(0, 65535), metavar="PORT", default=PORT, show_default=True)
@click.option("--lan", is_flag=True, help="Let phones on this network join.")
@click.option("--host", metavar="ADDRESS", help="The address to listen on.  [default: 127.0.0.1]")
@click.option("--public-url", metavar="URL", help="Where players reach the server, behind a tunnel or proxy.")
@_data
@_redis
@_lax
@click.option("--restored", is_flag=True, help="The store's own files were put back: replace all its dice keys.")
@click.option("--no-browser", is_flag=True, help="Do not open the GM's link.")
def serve(
    port: int,
    lan: bool,
    host: str | None,
    public_url: str | None,
    folder: Path,
    redis: str | None,
    lax: bool,
    restored: bool,
    no_browser: bool,
) -> None:
    """Host tables, and print the GM's link."""
    from counterturn_server.cli import serving

    serving.serve(
        serving.Settings(port, lan, host, public_url, StoreLocation(folder, redis, lax), restored, not no_browser)
    )


@main.command()
@click.option(
    "--server", metavar="URL", default=LOCAL, show_default=True, help="The address that the link starts with."
)
@_data
def link(server: str, folder: Path) -> None:
    """Print the GM's link, which holds the host key."""
    from counterturn_server.cli import remote_commands

    remote_commands.print_link(server, folder)


@main.command()
@click.argument("file", type=Path, default=Path())
@_data
@_redis
@_overwrite
def backup(file: Path, folder: Path, redis: str | None, overwrite: bool) -> None:
    """Copy all tables and the library to one file, even during play.

    If FILE is a folder, or is not given, the file is named after the date and time.
    """
    from counterturn_server.cli import backing_up

    backing_up.back_up(StoreLocation(folder, redis, lax=True), file, overwrite=overwrite)


@main.command()
@click.argument("file", type=Path)
@_data
@_redis
@_lax
@click.option("--table", "only", metavar="ID", multiple=True, help="Restore only this table, or `library`. Repeatable.")
@click.option("--replace", is_flag=True, help="Also put back what has changed since the backup was made.")
def restore(file: Path, folder: Path, redis: str | None, lax: bool, only: tuple[str, ...], replace: bool) -> None:
    """Put a backup's tables and library into either kind of store."""
    from counterturn_server.cli import backing_up

    backing_up.restore(StoreLocation(folder, redis, lax), file, only, replace=replace)


@main.command()
@click.argument("file", type=Path)
@click.option("--json", "as_json", is_flag=True, help="Print the state at the start and after each step.")
@click.option("--as", "viewer", metavar="ID", help="Show only what this combatant's player, or `spectator`, is sent.")
@click.option("--log", type=Path, metavar="FILE", help="Write the encounter's log here.")
@click.option("--server", metavar="URL", help="Play on this running server. The table stays.")
def play(file: Path, as_json: bool, viewer: str | None, log: Path | None, server: str | None) -> None:
    """Play the script of an encounter file, and narrate it."""
    from counterturn_server.cli import playing

    playing.play(file, as_json=as_json, viewer=viewer, log=log, server=server)


@main.command()
@click.argument("file", type=Path)
@click.option("--rules", metavar="NAME", help="The rule system of a roster.  [default: the one that suits its columns]")
@click.option("--json", "as_json", is_flag=True, help="Print one object.")
def inspect(file: Path, rules: str | None, as_json: bool) -> None:
    """Read an encounter, a map or a roster, and say what was understood."""
    from counterturn_server.cli import inspecting

    inspecting.inspect(file, rules=rules, as_json=as_json)


@main.command()
@click.option("--json", "as_json", is_flag=True, help="Print a list of objects.")
@_server
def tables(as_json: bool, server: str) -> None:
    """List a server's tables, newest first."""
    from counterturn_server.cli import remote_commands

    remote_commands.list_tables(server, as_json=as_json)


@main.command()
@click.argument("table")
@click.option("--all", "whole", is_flag=True, help="Print the logs of all its encounters, to move the table whole.")
@click.option("--html", is_flag=True, help="Print one page that replays one seat's view, with no server.")
@click.option("--as", "viewer", metavar="ID", help="With --html: a combatant, `gm`, or by default `spectator`.")
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write to this file. A shell's > may change the bytes.")
@_overwrite
@_server
def export(
    table: str, whole: bool, html: bool, viewer: str | None, output: Path | None, overwrite: bool, server: str
) -> None:
    """Print the log of a table's current encounter."""
    from counterturn_server.cli import remote_commands

    remote_commands.export(server, table, output, whole=whole, html=html, viewer=viewer, overwrite=overwrite)


@main.command("import")
@click.argument("log", type=Path)
@_server
def import_(log: Path, server: str) -> None:
    """Bring an exported table onto a server."""
    from counterturn_server.cli import remote_commands

    remote_commands.import_log(server, log)


@main.command()
@click.argument("log", type=Path)
@click.option("--receipts", type=Path, metavar="FILE", help="Also hold it against what a player's client kept.")
@click.option("--later-encounters", is_flag=True, help="The receipts go on into the table's next encounter.")
def verify(log: Path, receipts: Path | None, later_encounters: bool) -> None:
    """Check a log's hash chain and dice, and decide every command again."""
    from counterturn_server.cli import auditing

    auditing.verify(log, receipts, later_encounters=later_encounters)


@main.command()
@click.argument("log", type=Path)
@click.option("--at", type=int, metavar="N", help="Stop after this entry.")
@click.option("--json", "as_json", is_flag=True, help="Print the state, as one line of `play --json`.")
@click.option("--as", "viewer", metavar="ID", help="Show only what this combatant's player, or `spectator`, knew.")
def replay(log: Path, at: int | None, as_json: bool, viewer: str | None) -> None:
    """Narrate a log, or print any moment of it."""
    from counterturn_server.cli import auditing

    auditing.replay(log, at, as_json=as_json, viewer=viewer)


@main.command()
@click.argument("file", type=Path)
@click.option("--fights", type=click.IntRange(1), metavar="N", default=1000, show_default=True)
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same fights.")
@click.option("--json", "as_json", is_flag=True, help="Print one object.")
def simulate(file: Path, fights: int, seed: int | None, as_json: bool) -> None:
    """Let bots fight an encounter many times, and chart how it goes."""
    from counterturn_server.cli import simulating

    simulating.simulate(file, fights, seed, as_json)
