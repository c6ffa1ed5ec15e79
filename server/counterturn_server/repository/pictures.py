"""A table's pictures. The log names each by its digest, and the store holds it beside the log."""

import re
from collections.abc import Mapping
from functools import partial

import msgspec

from counterturn_server.ops.workers import FILES
from counterturn_server.stores.contract import Store

INDEX = "pictures"

_NAMED = re.compile(rb'"(?:digest|picture)":"([0-9a-f]{64})"')
_STRETCH = 2**20
_LONGEST_NAMING = len(b'"picture":""') + 64


def _digests_in(encoded: bytes) -> list[str]:
    """It searches a stretch at a time, since a search holds Python's lock."""
    starts = range(0, len(encoded), _STRETCH)
    found = (digest for at in starts for digest in _NAMED.findall(encoded, at, at + _STRETCH + _LONGEST_NAMING))
    return [digest.decode() for digest in dict.fromkeys(found)]


def record_of(digest: str) -> str:
    return f"picture:{digest}"


class PictureStore:
    """This stores one table's pictures by digest, with an index of their sizes."""

    def __init__(self, store: Store, table: str) -> None:
        self._store = store
        self.table = table

    async def keep(self, pictures: Mapping[str, bytes]) -> None:
        """Stores pictures. The index is written first, so that none is ever stored without being counted."""
        if pictures:
            await self._store.put(self.table, INDEX, msgspec.json.encode(await self._sizes(pictures)))
        for digest, webp in pictures.items():
            await self._store.put(self.table, record_of(digest), webp)

    async def size(self, adding: Mapping[str, bytes] | None = None) -> int:
        """The bytes that it holds, or would hold."""
        return sum((await self._sizes(adding or {})).values())

    async def get(self, digest: str) -> bytes | None:
        return await self._store.get(self.table, record_of(digest))

    async def named_in(self, encoded: bytes) -> dict[str, bytes]:
        """The pictures that some JSON names, such as a log or what one seat was shown."""
        digests = await FILES.run(self.table, partial(_digests_in, encoded))
        return {digest: webp for digest in digests if (webp := await self.get(digest))}

    async def _sizes(self, adding: Mapping[str, bytes]) -> dict[str, int]:
        kept = msgspec.json.decode(await self._store.get(self.table, INDEX) or b"{}", type=dict[str, int])
        return kept | {digest: len(webp) for digest, webp in adding.items()}
