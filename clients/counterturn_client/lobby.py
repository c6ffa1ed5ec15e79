"""Calls the HTTP API that makes, lists and exports tables."""

import re
from contextlib import suppress
from typing import Self, TypeVar
from urllib.parse import quote

import httpx
import msgspec

from counterturn_client.errors import ServerError
from counterturn_projections.wire.lobby import Admission, Example, Hosted, Listed, Problem, Source, Welcome, Wish

Answer = TypeVar("Answer")

_PAGE = re.compile(r"(/t/[\w-]+(/replay)?|/prepare)?/*$")


def server_url(text: str) -> httpx.URL:
    """A server's address, with any path that it is under. A link to a page will do, and its secret is left out."""
    with suppress(httpx.InvalidURL):
        url = httpx.URL(text)
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            return httpx.URL(scheme=url.scheme, netloc=url.netloc, path=_PAGE.sub("", url.path))
    raise ValueError("A server's address looks like http://HOST:PORT")


class Lobby:
    """A lobby is a connection to a server's HTTP API. Use it with `async with`."""

    def __init__(self, server: str, key: str) -> None:
        """`key` is the host key. For `log` and `next_encounter`, the secret of the table's GM will do.

        `welcome` and `sit_down` take the open invitation's secret, and no other.
        """
        self._url = server_url(server)
        self._http = httpx.AsyncClient(
            base_url=self._url,
            headers={"Authorization": f"Bearer {key}"},
            timeout=60,
            trust_env=self._url.scheme == "https",  # Over plain HTTP, a proxy would read the key.
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def examples(self) -> list[Example]:
        return self._read(await self._request("GET", "examples"), list[Example])

    async def tables(self) -> list[Listed]:
        return self._read(await self._request("GET", "tables"), list[Listed])

    async def open_table(self, source: Source) -> Hosted:
        return self._read(await self._request("POST", "tables", source=source), Hosted)

    async def reopen(self, table: str) -> Hosted:
        return self._read(await self._request("POST", "tables", table, "reopen"), Hosted)

    async def next_encounter(self, table: str, source: Source) -> Listed:
        return self._read(await self._request("POST", "tables", table, "encounters", source=source), Listed)

    async def archive(self, table: str, *, archived: bool = True) -> Listed:
        return self._read(await self._request("PUT" if archived else "DELETE", "tables", table, "archived"), Listed)

    async def delete(self, table: str) -> None:
        await self._request("DELETE", "tables", table)

    async def welcome(self, table: str) -> Welcome:
        return self._read(await self._request("GET", "tables", table, "invitation"), Welcome)

    async def sit_down(self, table: str, wish: Wish) -> Admission:
        body = msgspec.json.encode(wish)
        return self._read(await self._request("POST", "tables", table, "invitation", content=body), Admission)

    async def log(self, table: str, *, whole: bool = False) -> bytes:
        """The current encounter's log, or the `whole` table's logs, one after another."""
        return await self._request("GET", "tables", table, "log", query={"all": "true"} if whole else None)

    async def import_log(self, log: bytes) -> Listed:
        return self._read(await self._request("POST", "import", content=log), Listed)

    async def replay_page(self, table: str, viewer: str) -> bytes:
        return await self._request("GET", "tables", table, "replay.html", query={"as": viewer})

    async def _request(
        self,
        method: str,
        *path: str,
        source: Source | None = None,
        content: bytes | None = None,
        query: dict[str, str] | None = None,
    ) -> bytes:
        address = "/api/" + "/".join(quote(part, safe="") for part in path)
        body = content if source is None else msgspec.json.encode(source)
        try:
            answer = await self._http.request(method, address, params=query, content=body)
        except httpx.HTTPError as error:
            raise ServerError(f"Cannot reach {self._url}: {str(error) or 'it does not answer'}.") from error
        if not answer.is_success:
            raise ServerError(self._read(answer.content, Problem).text)
        return answer.content

    def _read(self, body: bytes, shape: type[Answer]) -> Answer:
        try:
            return msgspec.json.decode(body, type=shape)
        except msgspec.DecodeError:
            raise ServerError(f"What answers at {self._url} is not a Counterturn server.") from None
