"""`counterturn serve`: opens the store, runs a node on it, and prints the GM's link."""

import asyncio
import errno
import os
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import click
import httpx
import structlog

from counterturn_server.cli.host_key import find_key, gm_link, how_to_get_link, make_key
from counterturn_server.cli.store_location import StoreLocation
from counterturn_server.cli.terminal import BadInput, Failure
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.setups import starter_content
from counterturn_server.live.registry import TableRegistry
from counterturn_server.ops.gc_tuning import tune_gc
from counterturn_server.ops.logging_setup import start_logging
from counterturn_server.stores.contract import Store, StoreMisconfigured, StoreUnavailable
from counterturn_server.systems import BROKEN, SYSTEMS, why_unavailable
from counterturn_server.web.addresses import Addresses, http_origin, is_loopback
from counterturn_server.web.admission import AdmissionControl
from counterturn_server.web.app import application
from counterturn_server.web.lan import default_gateways, likeliest_first, own_interfaces
from counterturn_server.web.listening import listen, new_event_loop
from counterturn_server.web.node import Node
from counterturn_server.web.proxies import OWN_PATHS

logger = structlog.get_logger()

STARTING_SECONDS = 30
"""How long a node waits for a store that is unavailable when it starts."""
CLOSING_SECONDS = 1
"""How long closing waits for the store. Nothing acknowledged is at stake: each sender has been answered or cut off."""


@dataclass(frozen=True)
class Settings:
    """These are the options of `counterturn serve`."""

    port: int
    lan: bool
    host: str | None
    public_url: str | None
    location: StoreLocation
    restored: bool
    browser: bool


def serve(settings: Settings) -> None:
    start_logging()
    _warn_of_broken_systems()
    public = _public_url(settings.public_url) if settings.public_url else None
    with _listen(settings) as listener, suppress(KeyboardInterrupt):
        lan = _lan_origins(listener) if settings.lan and not public else ()
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            try:
                runner.run(_run_node(settings, listener, Addresses(public, lan)))
            except StoreUnavailable as error:
                raise Failure(str(error)) from None


def _warn_of_broken_systems() -> None:
    for rules in BROKEN:
        logger.warning("rules unavailable", cause=why_unavailable(rules))
    for system in SYSTEMS.values():
        try:
            starter_content(system)
        except UnusableFile as fault:
            logger.warning("rules unavailable", cause=str(fault))


async def _run_node(settings: Settings, listener: socket.socket, addresses: Addresses) -> None:
    location = settings.location
    async with _using(location.open()) as store:
        # Only once the store answers, since a key that is made by a start which then fails would never be shown.
        known_key = find_key(location.folder)
        host_key = known_key or make_key(location)
        registry, admission = TableRegistry(store, host_key), AdmissionControl()
        if settings.restored:
            await store.reindex()
            await registry.discard_dice_keys()
        async with registry.following():
            node = Node(application(registry, host_key, addresses, admission), admission)
            tune_gc()
            _announce(settings, listener, addresses, host_key, new_key=not known_key)
            await node.serve([listener])


@asynccontextmanager
async def _using(store: Store) -> AsyncIterator[Store]:
    try:
        await _wait_for(store)
        yield store
    finally:
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                await store.aclose()


async def _wait_for(store: Store) -> None:
    deadline, warned = time.monotonic() + STARTING_SECONDS, False
    while True:
        try:
            return await store.check_durability()
        except StoreUnavailable as error:
            if isinstance(error, StoreMisconfigured) or time.monotonic() > deadline:
                raise
            if not warned:
                logger.warning("waiting for the store", seconds=STARTING_SECONDS, cause=str(error))
            warned = True
        await asyncio.sleep(0.1)


def _public_url(url: str) -> str:
    """A URL as a browser writes it, in lower case and without a default port, and with no slash at its end."""
    with suppress(httpx.InvalidURL):
        parsed = httpx.URL(url)
        path = parsed.raw_path.decode().rstrip("/")
        if (first := path[1:].partition("/")[0]) in OWN_PATHS:
            raise BadInput(f"The server uses /{first} itself. Give --public-url another path, such as /counterturn")
        if parsed.scheme in ("http", "https") and parsed.host and not parsed.fragment and "?" not in path:
            return f"{parsed.scheme}://{parsed.netloc.decode()}{path}"
    raise BadInput("--public-url takes an address such as https://table.example.org or https://example.org/table")


def _listen(settings: Settings) -> socket.socket:
    host = settings.host or ("0.0.0.0" if settings.lan else "127.0.0.1")
    try:
        return listen(host, settings.port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(f"Port {settings.port} is in use. Stop what is on it, or pick another with --port.") from None
        # Windows sets whole ranges of ports aside for Hyper-V, and says only that access is forbidden.
        advice = " Pick another port with --port." if isinstance(error, PermissionError) else ""
        raise Failure(f"Cannot listen on {host}, port {settings.port}: {error.strerror}.{advice}") from None


def _lan_origins(listener: socket.socket) -> tuple[str, ...]:
    bound, port = listener.getsockname()[:2]
    found = likeliest_first(own_interfaces(), default_gateways()) if bound == "0.0.0.0" else [bound]
    if not found or is_loopback(bound):
        raise Failure("--lan found no network address to give to phones. Connect to one, or give --public-url.")
    return tuple(http_origin(address, port) for address in found)


def _announce(
    settings: Settings, listener: socket.socket, addresses: Addresses, host_key: str, *, new_key: bool
) -> None:
    """Prints how to join.

    Output other than to a terminal may be kept and read by others, so only a `new_key` is put in it.
    """
    bound, port = listener.getsockname()[:2]
    logger.info("listening", host=bound, port=port, store="sqlite" if settings.location.redis is None else "redis")
    own_origin = http_origin({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound), port)
    if addresses.public or addresses.lan:
        best, *others = (addresses.public,) if addresses.public else addresses.lan
        click.echo(f"Players' links will start with {best}")
        if others:
            click.echo(f"If phones cannot open those, pick another address beside the QR code: {', '.join(others)}")
    elif is_loopback(bound):
        click.echo("Only this machine can join. For phones on your network, start with --lan.")
    if not new_key and not sys.stdout.isatty():
        click.echo(f"The GM's link is kept out of logs. {how_to_get_link(own_origin, settings.location.folder)}")
        return
    link = gm_link(own_origin, host_key)
    click.echo(f"The GM's link, to keep to yourself: {link}")
    if settings.browser and sys.stdout.isatty() and _has_desktop():
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def _has_desktop() -> bool:
    """Whether there is a desktop. Without one, `webbrowser` would take the terminal over with a text browser."""
    return sys.platform in ("darwin", "win32") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
