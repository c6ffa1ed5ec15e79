"""A table that a test plays with set dice from outside the browser, for pages to look at."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from counterturn_client import Client, Lobby
from counterturn_projections.wire.lobby import Source
from tests.browser.browsers import LAPTOP
from tests.support.served_table import take


def _run(work):
    with ThreadPoolExecutor() as thread:  # Playwright's loop runs in this one.
        return thread.submit(asyncio.run, work).result()


class Scripted:
    def __init__(self, browsers, encounter, syntax="toml"):
        async def opened():
            async with Lobby(browsers.server.url, browsers.server.host_key) as lobby:
                return await lobby.open_table(Source(text=encounter, format=syntax))

        self._browsers, self._hosted = browsers, _run(opened())

    def take(self, by, do, faces=None, **fields):
        self._as_gm(lambda gm: take(gm, by, {"do": do, **fields}, faces=faces))

    def link(self, *combatants, query="", **invite):
        return self._link(self._as_gm(lambda gm: gm.invite(*combatants, **invite)).secret, query)

    def gm(self, device=LAPTOP, query=""):
        return self._browsers.join(self._link(self._hosted.secret, query), device)

    def _link(self, secret, query):
        return f"{self._browsers.url}/t/{self._hosted.id}{query}#{secret}"

    def _as_gm(self, deed):
        async def connected():
            async with Client(self._browsers.server.url, self._hosted.id, self._hosted.secret) as gm:
                return await deed(gm)

        return _run(connected())
